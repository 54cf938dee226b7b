import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { bash, HANG, names, play, resultOf, taskFor, workflow } from "../../scripts/support/cast.ts";
import { commitFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { flushed } from "../support/e2e/disk.ts";
import { sharedStage } from "../support/e2e/stage.ts";
import { setLevel, valueIn } from "../support/e2e/workflows.ts";
import { needsBash } from "../support/windows.ts";

const stage = sharedStage({ outsideTemp: true });
beforeEach(needsBash);

/** Begins a workflow in a repository of its own. After the break, the model runs the same script again. */
async function begin(name, script, member) {
  const workspace = join((await stage()).dsh.workspace, name);
  commitFiles(workspace, { "notes.txt": "" });
  const scene = await stage(play([[workflow(script)], [workflow(script)]], member), { workspace });
  await setLevel(scene);
  await scene.dsh.prompt(scene.session, scene.goal);
  return { scene, workspace };
}

test("a kill during a long command that has written a file costs no finished agent, and doubles no line", async () => {
  const script = [...names(4), "slow"].map((name) => `await agent("${taskFor(name)}");`).join("\n");
  const { scene, workspace } = await begin("append", script, ({ who, step }) => {
    if (who !== "slow") return step === 0 ? [bash(`echo ${who} >> notes.txt`)] : undefined;
    return scene.of("slow").length === 1 ? [bash("echo x > cache.bin; sleep 20")] : undefined;
  });
  await until("the command's file", () => existsSync(join(workspace, "cache.bin")));
  await flushed(scene.dsh, scene.session);
  await scene.dsh.restart("SIGKILL");
  await scene.idle();

  const last = await scene.say("Go on.");

  expect(last.last).toContain("4 results");
  expect(readFileSync(join(workspace, "notes.txt"), "utf8")).toBe("c1\nc2\nc3\nc4\n");
});

test("an agent that shows as done is not run again, although a kill came before its patch", async () => {
  const script = `return agent.settled("${taskFor("a")}", { access: "copy" })`;
  const slowToPatch = bash("echo edited > notes.txt; head -c 30000000 /dev/urandom > noise.bin");
  const { scene } = await begin("copy", script, ({ step }) => [[slowToPatch], resultOf("a")][step] ?? HANG);
  const { dsh, session } = scene;
  const view = () => dsh.view(session, RUN_KEY);
  const row = await until("done", async () => (await view()).members.find(({ state }) => state === "done"));
  await dsh.restart("SIGKILL");
  expect(row.nextPatch).toBeDefined();
  await scene.idle();

  const result = valueIn(await scene.say("Go on."));

  expect(scene.members).toHaveLength(2);
  expect(result).toMatchObject({ value: resultOf("a"), reused: true });
  expect(readFileSync(result.patch, "latin1")).toContain("+edited");
});
