import { existsSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  bash,
  HANG,
  LOOK,
  play,
  resultOf,
  structured,
  taskFor,
  workflow,
  write,
} from "../../scripts/support/cast.ts";
import { commitFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { flushed, storedLog } from "../support/e2e/disk.ts";
import { sharedStage } from "../support/e2e/stage.ts";
import { labelled, setLevel, valueIn } from "../support/e2e/workflows.ts";
import { needsBash } from "../support/windows.ts";

const stage = sharedStage({ outsideTemp: true });
const schema = { type: "object", properties: { saw: { type: "string" } }, required: ["saw"] };
const CALL = [workflow(`return agent("${taskFor("a")}", args)`, { schema, access: "copy", effort: "max" })];

test.for(["Stop", "kill -9"])(
  "after %s an agent goes on in its copy, with its patch, its schema, its effort and the provider's cache",
  async (how, context) => {
    needsBash(context);
    const workspace = join((await stage()).dsh.workspace, how.replace(" ", ""));
    commitFiles(workspace, { "a.txt": "a\n" });
    const lines = [
      [write("first.txt", "before the break\n")],
      HANG,
      [bash("cat first.txt | tee second.txt"), write(join(workspace, "outside.txt"))],
    ];
    const scene = await stage(
      play([CALL, CALL], ({ results }) => lines.shift() ?? [structured({ saw: results[0].trim() })]),
      { workspace },
    );
    const { dsh, session } = scene;
    await setLevel(scene);
    await dsh.prompt(session, scene.goal);
    await until("the second request", () => scene.members.length === 2);
    if (how === "Stop") await dsh.cancel(session);
    else {
      await flushed(dsh, session);
      await dsh.restart("SIGKILL");
    }
    await scene.idle();

    const last = await scene.say("Go on.");

    const [, before, after] = scene.members;
    const { run, members } = await dsh.view(session, RUN_KEY);
    expect(after.wire.slice(0, before.wire.length)).toBe(before.wire);
    expect(after.last).toContain("made anew, without the ignored files");
    expect(scene.members.map(({ effort }) => effort)).toEqual(Array(4).fill("max"));
    expect(valueIn(last)).toEqual({ saw: "before the break" });
    expect(members).toMatchObject([{ continued: true, changed: { files: ["first.txt", "second.txt"] } }]);
    expect(readFileSync(join(run.folder, members[0].patch), "utf8")).toContain("+before the break");
    expect(["first.txt", "outside.txt"].filter((name) => existsSync(join(workspace, name)))).toEqual([]);
    expect(scene.roots).toHaveLength(3);
    await flushed(dsh, session);
    expect(storedLog(dsh, session)).not.toContain("subagent-settled");
  },
);

test("an agent whose session has been deleted starts afresh", async () => {
  const call = [labelled(["a"])];
  const lines = [LOOK, HANG];
  const scene = await stage(play([call, call], () => lines.shift()));
  const { dsh, session } = scene;
  await setLevel(scene);
  await dsh.prompt(session, scene.goal);
  await until("the second request", () => scene.members.length === 2);
  await scene.reaches({ a: "running" });
  await flushed(dsh, session);
  await dsh.restart("SIGKILL");
  rmSync(globSync(join(dsh.home, "sessions", "**", scene.members[0].sessionId))[0], { recursive: true });

  const last = await scene.say("Go on.");

  expect(scene.members.map(({ step }) => step)).toEqual([0, 1, 0]);
  expect(valueIn(last)).toEqual([resultOf("a")]);
});
