import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { names, play, resultsIn, taskFor } from "../../scripts/support/cast.ts";
import { keyOf } from "../../src/host/workflow/history.ts";
import { stored } from "../support/fixtures.ts";
import { boot } from "../support/scenario/dsh.ts";

const NAME = "format-2/stopped-workflow";
const STORED_WORKSPACE = "/tmp/stored/project";

/** Version 0.2 ran three agents in an empty workspace, and was stopped when two had finished. */
async function stoppedWorkflow() {
  const top = mkdtempSync(join(tmpdir(), "stored-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const [{ meta, events }] = stored(NAME);
  const [cwd, runsDir] = [join(top, "project"), join(top, "runs")];
  const folder = join(runsDir, meta.id, "1");
  mkdirSync(cwd);
  cpSync(new URL(`../fixtures/${NAME}`, import.meta.url), folder, { recursive: true });

  // A call's key holds the workspace's path, so the keys are made again in the way that version 0.2 made them.
  const keyIn = (workspace, name) => keyOf([taskFor(name), {}, {}, [workspace, false]]);
  let journal = readFileSync(join(folder, "resume/1.jsonl"), "utf8");
  for (const name of names(2)) {
    expect(journal).toContain(keyIn(STORED_WORKSPACE, name));
    journal = journal.replace(keyIn(STORED_WORKSPACE, name), keyIn(cwd, name));
  }
  writeFileSync(join(folder, "resume/1.jsonl"), journal);

  const moved = JSON.stringify(events).replaceAll("/tmp/stored", top.replaceAll("\\", "/"));
  const before = async ({ sessionPersistence }) => {
    await sessionPersistence.create({ ...meta, cwd });
    await sessionPersistence.append(meta.id, JSON.parse(moved));
  };
  return Object.assign(await boot(play(), { before, resume: meta.id, config: { runsDir } }), { cwd });
}

test("a workflow that version 0.2 left is resumed, and its results are reused", async () => {
  await using dsh = await stoppedWorkflow();

  await dsh.command("/ultracode-run resume");
  await dsh.rest();

  expect(dsh.model.members.map(({ who }) => who)).toEqual(["c3"]);
  expect([...new Set(resultsIn(dsh.model.roots.at(-1)))]).toEqual(names(3));
  expect(dsh.view("ultracodeRun").complete).toBe(true);
});

test("after a change its results are reused only if the person says so", async () => {
  await using dsh = await stoppedWorkflow();
  writeFileSync(join(dsh.cwd, "new.txt"), "");

  expect((await dsh.command("/ultracode-run resume")).text).toMatch(/new\.txt[^]*resume keep/);
  await dsh.command("/ultracode-run resume keep");
  await dsh.rest();

  expect(dsh.model.members.map(({ who }) => who)).toEqual(["c3"]);
});

test("its results are not taken for those of another model", async () => {
  await using dsh = await stoppedWorkflow();
  dsh.selection.current = { provider: "scripted", model: "large" };

  await dsh.command("/ultracode-run resume");
  await dsh.rest();

  expect(dsh.view("ultracodeRun").members.filter(({ reused }) => reused)).toEqual([]);
});
