/** Settings as people save them, in the profile's patch and in settings.yaml, on a real DSH. */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentsFor, count, failure, HANG, names, play, spawnAndWait } from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";

const row = (lines, id = "ultracode") =>
  `- id: ${id}\n  config:\n${["language: en", ...lines].map((line) => `    ${line}\n`).join("")}`;

/** Restarts DSH on these files. */
async function startWith({ dsh }, patch, homeFiles = {}) {
  await dsh.stop();
  await writeFile(join(dsh.profileDir, "cordis.patch.yml"), patch);
  for (const [name, text] of Object.entries(homeFiles)) await writeFile(join(dsh.home, name), String(text));
  await dsh.start();
}

const save = ({ dsh }, op) => dsh.rpc("settings.mutate", { ns: "ultracode", ops: [op] });

/** The limits that a run really has: its token allowance, and how many of four children it starts. */
async function limitsOf(stage) {
  const scene = await stage.scene(play([spawnAndWait(names(4))]));
  await scene.ultra();
  const { run, members } = await stage.dsh.view(scene.session, RUN_KEY);
  return { tokens: run.maxRunTokens, children: members.length };
}

test("plain values are taken from both files, and a saved change needs no restart and stops no run", async () => {
  await using stage = await openStage();
  await startWith(stage, row(["maxRunTokens: 500_000", "childDenyTools: bash"]), {
    "settings.yaml": '\uFEFFultracode:\r\n  maxTotalSubagents: "2"\r\n',
  });
  expect(await limitsOf(stage)).toEqual({ tokens: 500_000, children: 2 });

  const busy = await stage.scene(play([spawnAndWait(["slow"])], () => HANG));
  await busy.begin();
  await busy.asked("slow");
  await save(stage, { op: "set", path: ["maxRunTokens"], value: "1,000,000" });
  expect(await limitsOf(stage)).toEqual({ tokens: 1_000_000, children: 2 });
  expect(await busy.states()).toEqual({ slow: "running" });
});

test("a bad value and an unknown key let DSH start, start no run, and are named until they are mended", async () => {
  await using stage = await openStage();
  const { dsh } = stage;
  await startWith(stage, row(["maxDepth: 99"]), {
    "settings.yaml": "ultracode:\n  maxRunTokens: 500000\n  max_agent_steps: 5\n",
  });
  const badValue = "maxDepth must be a whole number from 1 to 16, not 99.";
  const badKey = '"max_agent_steps" is not a setting. Write it as maxAgentSteps.';
  await until("the console to name both", () => dsh.log.includes(badValue) && dsh.log.includes(badKey));

  const scene = await stage.scene();
  for (const line of ["/ultra audit the shop", "/ultracode high"]) {
    expect(await dsh.command(scene.session, line)).toEqual({
      kind: "error",
      text: expect.stringContaining(`${badValue} ${badKey}`),
    });
  }
  const status = await scene.command("/ultra status");
  expect([count(status, badValue), count(status, badKey), status.includes("lacks")]).toEqual([1, 1, false]);
  expect(scene.requests).toEqual([]);

  await save(stage, { op: "set", path: ["maxDepth"], value: 2 });
  expect(await scene.command("/ultra status")).not.toContain(badValue);
  await save(stage, { op: "unset", path: ["max_agent_steps"] });
  expect(await limitsOf(stage)).toEqual({ tokens: 500_000, children: 4 });
});

test("a setting that goes bad while Ultra is on keeps the next turn from starting agents", async () => {
  await using stage = await openStage();
  const scene = await stage.scene();
  await scene.ultra();
  await save(stage, { op: "set", path: ["maxRunTokens"], value: "lots" });
  await until("the console to name it", () => stage.dsh.log.includes('not "lots"'));
  scene.next(spawnAndWait(["a"]));
  expect((await scene.say()).text).toContain("maxRunTokens must be a whole number");
  expect(scene.members).toEqual([]);
});

test.each([
  [row(["maxRunTokens: 50000"], "dsh-ultracode"), 'ignores the settings under "dsh-ultracode"'],
  ["- id: ultracode\n  config:\n    maxRunTokens：50000\n", 'the form "key: value"'],
])("settings that DSH would drop without a word are named: %j", async (patch, complaint) => {
  await using stage = await openStage({ env: { LC_ALL: "en_US.UTF-8" } });
  await startWith(stage, patch);
  const { session } = await stage.scene();
  expect(await stage.dsh.command(session, "/ultra audit the shop")).toEqual({
    kind: "error",
    text: expect.stringContaining(complaint),
  });
});

test("limits that the card saved on DSH 0.1.0 hold, also if DSH has already put that file aside", async () => {
  await using stage = await openStage();
  const file = stage.dsh.isOld ? "settings.yaml" : "settings.yaml.imported";
  await startWith(stage, row([]), { [file]: "ultracode:\n  maxRunTokens: 500000\n  maxTotalSubagents: 2\n" });
  expect(await limitsOf(stage)).toEqual({ tokens: 500_000, children: 2 });

  // They are taken over once, so a later edit outlives the next start.
  await save(stage, { op: "set", path: ["maxTotalSubagents"], value: 3 });
  await stage.dsh.restart();
  expect(await limitsOf(stage)).toEqual({ tokens: 500_000, children: 3 });
  const saved = stage.dsh.isOld ? join(stage.dsh.home, file) : join(stage.dsh.profileDir, "cordis.patch.yml");
  expect(await readFile(saved, "utf8")).toContain("maxRunTokens: 500000");
});

test("a childModel that the provider lacks is named in the failure, in both modes", async () => {
  await using stage = await openStage({ config: { childModel: "deepseek-v4-falsh" } });
  const refuse = () => failure(400, "Model Not Exist");
  const ultra = await stage.scene(play([spawnAndWait(["a"])], refuse));
  await ultra.ultra();
  const level = await stage.scene(play([[agentsFor(["Look."])]], refuse));
  await level.command("/ultracode high");
  await level.say();

  for (const scene of [ultra, level]) {
    expect(await scene.command("/ultra status")).toMatch(
      /childModel names was refused: HTTP 400: .*Model Not Exist/,
    );
  }
});
