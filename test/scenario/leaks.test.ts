import { expect, test } from "vitest";
import { leftovers } from "../../scripts/bench/leaks.ts";

test("fifty runs of both modes leave no tree, worker, timer, listener or copy once their sessions are closed", async () => {
  expect(await leftovers()).toEqual({ trees: 0, workers: 0, timers: 0, listeners: 0, copies: 0 });
}, 180_000);
