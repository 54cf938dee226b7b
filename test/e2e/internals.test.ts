/** Contracts of `src/host/harness/internals/` that no test of a feature pins. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HANG, play, resultOf, spawnAndWait } from "../../scripts/support/cast.ts";
import { flushed, storedLog } from "../support/e2e/disk.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage();

test("a record is stored in the root's log, and reaches no request", async () => {
  const scene = await start(play([spawnAndWait(["a"])]));

  await scene.ultra();
  await scene.say("Thanks.");

  await flushed(scene.dsh, scene.session);
  expect(storedLog(scene.dsh, scene.session)).toContain("run-records-2");
  expect(scene.requests.filter(({ wire }) => /run-records|Run records/.test(wire))).toEqual([]);
});

test("DSH takes our notice in place of its own, and keeps the pointer in its id", async () => {
  const long = `${resultOf("a")} ${"x".repeat(2_000)} end.`;
  const scene = await start(play([spawnAndWait(["a"])], () => long));

  const last = await scene.ultra();

  const read = (await scene.dsh.events(scene.session)).filter(
    ({ type, data }) => type === "user/message" && data.source.kind === "subagent-settled",
  );
  expect(read.map(({ data }) => data.id)).toEqual([expect.stringMatching(/^dsh-ultracode\/result\/1\//)]);
  expect(last.text).toContain(long);
});

test.for([
  ["a mode", "/ultracode high"],
  ["no mode", "/ultracode off"],
])("a turn that is cancelled before the response headers, with %s", async ([mode, command]) => {
  const scene = await start(play([{ ...HANG, holdHeaders: true }]));
  await scene.command(command);
  await scene.dsh.prompt(scene.session, scene.goal);
  await scene.asked("root");

  await scene.dsh.cancel(scene.session);
  await scene.idle();
  await scene.say("Are you there?");

  const ends = (await scene.dsh.events(scene.session)).filter(({ type }) => type === "turn/end");
  // With no mode we leave DSH 0.1.0 its fault, which is to log no end.
  const hasEnd = mode === "a mode" || !scene.dsh.isOld;
  expect(ends.map(({ data }) => data.reason.kind)).toEqual(hasEnd ? ["aborted", "completed"] : ["completed"]);
});

test("only a session with a mode puts a listener in front of the other plugins'", async () => {
  const probe = { id: "listeners", name: new URL("../support/e2e/listeners.ts", import.meta.url).href };
  await using stage = await openStage({ patch: [{ insert: [probe] }] });
  const scene = await stage.scene();
  const added = () => readFileSync(join(stage.dsh.home, "pre-step-listeners"), "utf8").length;
  await scene.say();
  const before = added();

  await scene.say("With no mode.");
  expect(added()).toBe(before);

  await scene.command("/ultracode high");
  await scene.say("With a level.");
  expect(added()).toBeGreaterThan(before);
});
