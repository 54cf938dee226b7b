import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import pinned from "../../compat/package.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };
import { CURRENT_DSH } from "../../scripts/support/hosts.ts";

const OLDEST = pinned.dependencies["@deepseek-ai/dsh"];

test("engines.dsh is a lower bound at the oldest version that is tested", () => {
  expect(manifest.engines.dsh).toBe(`>=${OLDEST}`);
});

test("the docs count as run exactly the versions that the tests run on", () => {
  const page = readFileSync(new URL("../../docs/contributing/hosts.md", import.meta.url), "utf8");
  const run = [...page.matchAll(/^\| `(\S+)` +\| Run /gm)].map(([, version]) => version);

  expect(run).toEqual([CURRENT_DSH, OLDEST]);
});

test("the plugin is compiled against the pinned version", () => {
  const harness = Object.entries(manifest.devDependencies).filter(([name]) =>
    name.startsWith("@deepseek-ai/dsh-"),
  );

  expect(new Set(harness.map(([, version]) => version))).toEqual(new Set([OLDEST]));
});
