import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { afterAll, describe, expect, test } from "vitest";
import { failure, HANG, names, play, resultOf, workflow, write } from "../../scripts/support/cast.ts";
import { commitFiles, writeFiles } from "../../scripts/support/repository.ts";
import { flushed } from "../support/e2e/disk.ts";
import { sharedStage } from "../support/e2e/stage.ts";
import { callIn, FAN_OUT, labelled, newFolder, setLevel, valueIn } from "../support/e2e/workflows.ts";

const ALL = names(5);
const [FINISHED, UNFINISHED] = [ALL.slice(0, 3), ALL.slice(3)];

const start = sharedStage();
const startLimited = sharedStage({ config: { maxWorkflowAgents: FINISHED.length } });
const projects = newFolder(tmpdir());
afterAll(() => rmSync(projects, { recursive: true }));

const RETRIES = {
  "the same call": labelled(ALL),
  "a shuffled call": labelled(ALL.toReversed()),
  "an edited script": labelled(
    ALL,
    `phase("Again");\n${FAN_OUT.replace("{ label }", "{ label: label + '!' }")}`,
  ),
  "resume: true": workflow("return workflow({ resume: true })"),
};
const BREAKS = ["Stop", "a failure", "a limit", "kill -9"] as const;

/** Plays a workflow up to its break, with three of its five agents finished. */
async function brokenOff(
  how: (typeof BREAKS)[number],
  { preset = "standard", hasGit = false, writes = false } = {},
) {
  const workspace = newFolder(projects);
  (hasGit ? commitFiles : writeFiles)(workspace, { "a.txt": "a", ".gitignore": "ignored.txt" });
  let isBroken = true;
  const script = play([callIn(preset, labelled(ALL))], ({ who, step }) => {
    if (writes && isBroken && step === 0) return [write(`${who}.txt`)];
    if (isBroken && UNFINISHED.includes(who)) return how === "a failure" ? failure(400) : HANG;
  });
  const scene = await (how === "a limit" ? startLimited : start)(script, { preset, workspace });
  await setLevel(scene);

  if (how === "a failure" || how === "a limit") await scene.say();
  else {
    await scene.dsh.prompt(scene.session, scene.goal);
    await scene.reaches(Object.fromEntries(FINISHED.map((name) => [name, "done"])));
    await expect.poll(() => scene.members.length, { timeout: 60_000 }).toBe(ALL.length * (writes ? 2 : 1));
    if (how === "Stop") await scene.dsh.cancel(scene.session);
    else {
      await flushed(scene.dsh, scene.session);
      await scene.dsh.restart("SIGKILL");
    }
    await scene.idle();
  }
  isBroken = false;

  /** Makes a further call, and tells which agents it started. */
  async function again(call = RETRIES["the same call"]) {
    const before = scene.members.length;
    scene.next(callIn(preset, call), "done");
    const last = await scene.say("Go on.");
    return {
      last,
      started: scene.members
        .slice(before)
        .map(({ who }) => who)
        .sort(),
    };
  }
  return { scene, workspace, again };
}

describe.for(BREAKS)("after %s", (how) => {
  // Each way to break off meets each way to go on, half of them in a Git repository.
  test.for(
    Object.keys(RETRIES).map((retry, index) => [retry, (index + BREAKS.indexOf(how)) % 2 === 0] as const),
  )("%s starts only the agents that had not finished (Git: %s)", async ([retry, hasGit]) => {
    const { again } = await brokenOff(how, { hasGit });

    const { last, started } = await again(RETRIES[retry]);

    expect(started).toEqual(UNFINISHED);
    expect(valueIn(last).sort()).toEqual(ALL.map(resultOf));
    expect(last.last).toContain("3 results were reused");
  });
});

test.for([
  ["Stop", true, "a.txt"],
  ["kill -9", true, "b.txt"],
  ["a failure", false, "new/b.txt"],
] as const)(
  "after %s and a change of a file, nothing is reused (Git: %s, %s)",
  async ([how, hasGit, file]) => {
    const { again, workspace } = await brokenOff(how, { hasGit });
    writeFiles(workspace, { [file]: "b" });

    const { last, started } = await again();

    expect(started).toEqual(ALL);
    expect(last.last).toContain(`files have changed since (${file})`);
  },
);

test("what the workflow's own agents wrote is no change, and a completed workflow's results are not reused", async () => {
  const { again } = await brokenOff("Stop", { hasGit: true, writes: true });

  expect((await again()).started).toEqual(UNFINISHED);
  expect((await again()).started).toEqual(ALL);
  expect((await again(RETRIES["resume: true"])).last.last).toContain("no incomplete workflow");
});

test.for(["Stop", "kill -9"] as const)("a program's workflow resumes after %s", async (how) => {
  const { again } = await brokenOff(how, { preset: "code" });
  expect((await again(RETRIES["resume: true"])).started).toEqual(UNFINISHED);
});
