import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { AgentTree } from "../../src/host/tree/agent-tree.ts";
import { boot, until } from "../support/scenario/dsh.ts";
import { silence, spawn, wait } from "../../scripts/support/cast.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("fifty runs in a row leave no tree, listener or timer once their sessions are closed", async () => {
  let serial = 0;
  await using dsh = await boot(({ who, news }) => {
    if (who !== "root") return who.startsWith("stopped") ? silence() : "ok";
    const name = news.find((text) => text === "finished" || text === "stopped");
    return name ? [spawn(`${name}${(serial += 1)}`), wait()] : "done";
  });
  const listeners = () => Object.values(dsh.ctx.events._hooks).flat().length;
  const before = listeners();

  const trees = new Set();
  const seen = new WeakSet();
  const { notify } = Object.getOwnPropertyDescriptors(AgentTree.prototype);
  AgentTree.prototype.notify = function (event) {
    if (!seen.has(this)) trees.add(new WeakRef(this));
    seen.add(this);
    notify.value.call(this, event);
  };
  const timers = new Set();
  const start = setTimeout;
  vi.stubGlobal("setTimeout", (...args) => {
    const timer = start(...args);
    if (new Error().stack.split("\n")[2].includes("src/host")) timers.add(timer);
    return timer;
  });

  const useSession = async () => {
    const chat = await dsh.open();
    for (let run = 0; run < 9; run += 1) await chat.ultra("finished");
    await chat.command("/ultra stopped");
    await until(() => dsh.model.inFlight.size === 1 && Object.values(chat.states()).includes("running"));
    expect(chat.view("ultracodeRun").run.number).toBe(10);
    await chat.close();
    await dsh.rest();
  };
  try {
    for (let session = 0; session < 5; session += 1) await useSession();
  } finally {
    vi.unstubAllGlobals();
    Object.defineProperty(AgentTree.prototype, "notify", notify);
  }

  expect([trees.size, timers.size > 50]).toEqual([5, true]);
  await until(() => [...timers].every((timer) => timer._destroyed));
  expect(listeners()).toBe(before);
  // The test's own records of requests and timers reach the trees.
  timers.clear();
  dsh.model.requests.length = 0;
  await until(() => (collectGarbage(), [...trees].every((tree) => tree.deref() === undefined)));
});
