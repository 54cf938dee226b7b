import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { names, play, resultsIn, taskFor } from "../../scripts/support/cast.ts";
import { findLines, reviewer } from "../../scripts/support/reviewer.ts";
import { keyOf } from "../../src/host/workflow/history.ts";
import { stored } from "../support/fixtures.ts";
import { boot } from "../support/scenario/dsh.ts";

const STORED_WORKSPACE = "/tmp/stored/project";

/** Three agents ran in an empty workspace, and were stopped when two had finished. Version 0.2 stored format 2. */
async function stoppedWorkflow(format = 2, body = "") {
  const fixture = `format-${format}/stopped-workflow`;
  const top = mkdtempSync(join(tmpdir(), "stored-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const sessions = stored(fixture);
  const [{ meta }] = sessions;
  const [cwd, runsDir] = [join(top, "project"), join(top, "runs")];
  const folder = join(runsDir, meta.id, "1");
  mkdirSync(cwd);
  cpSync(new URL(`../fixtures/${fixture}`, import.meta.url), folder, { recursive: true });

  // A call's key holds the workspace's path, so the keys are made again in the way that they were made then.
  const keyIn = (workspace, name) => keyOf([taskFor(name), {}, {}, [workspace, false]]);
  let journal = readFileSync(join(folder, "resume/1.jsonl"), "utf8");
  for (const name of names(format === 2 ? 2 : 3)) {
    expect(journal).toContain(keyIn(STORED_WORKSPACE, name));
    journal = journal.replaceAll(keyIn(STORED_WORKSPACE, name), keyIn(cwd, name));
  }
  if (body) journal = journal.replace(/"body":"(\\.|[^"\\])*"/, `"body":${JSON.stringify(body)}`);
  writeFileSync(join(folder, "resume/1.jsonl"), journal);

  const moved = JSON.stringify(sessions).replaceAll("/tmp/stored", top.replaceAll("\\", "/"));
  const before = async ({ sessionPersistence }) => {
    for (const { meta, events } of JSON.parse(moved)) {
      await sessionPersistence.create({ ...meta, cwd });
      await sessionPersistence.append(meta.id, events);
    }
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

test("a workflow in format 3 keeps its recorded level, reuses its results and continues its stopped agent", async () => {
  await using dsh = await stoppedWorkflow(3);
  expect(await dsh.status()).toContain("Ultracode level: high");

  await dsh.command("/ultracode-run resume");
  await dsh.rest();

  expect(dsh.model.members.map(({ who }) => who)).toEqual(["c3"]);
  expect(dsh.view("ultracodeRun")).toMatchObject({ complete: true, account: { reused: 2 } });
  expect(dsh.row("c3").continued).toBe(true);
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

test.each([2, 3])("a review that was stopped in format %i is resumed as a new one", async (format) => {
  await using dsh = await stoppedWorkflow(format, 'return workflow("review")');
  writeFileSync(join(dsh.cwd, "a.js"), "BUG\n");
  dsh.model.script = play([], reviewer({ find: findLines(/BUG/) }));

  await dsh.command("/ultracode-run resume");
  await dsh.rest();

  expect(dsh.view("ultracodeRun")).toMatchObject({
    complete: true,
    findings: { counts: { confirmed: 1 } },
    account: { reused: 0, notes: [] },
  });
});
