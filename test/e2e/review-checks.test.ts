import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commitBranch, sourceFile } from "../../scripts/support/repository.ts";
import { jobIn, reviewScript } from "../../scripts/support/reviewer.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
afterAll(() => stage?.[Symbol.asyncDispose]());

/** Reviews a branch that changes lines 10 to 13 of `a.js`, and adds a file of two lines. */
async function review(castFor, options = "") {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  const changed = sourceFile("a", 40, {
    10: "free(x);",
    11: "// teh end",
    12: "run(input);",
    13: "free(x);",
  });
  commitBranch(
    workspace,
    { "a.js": sourceFile("a", 40) },
    { "a.js": changed, "two.js": "one();\r\ntwo();\r\n" },
  );
  const scene = await stage.scene(reviewScript(castFor(workspace), undefined, options), { workspace });
  await scene.command("/ultracode high Review this branch.");
  await stage.dsh.turnsEnded(scene.session, 1, 170_000);
  await scene.idle();
  const { run } = await stage.dsh.view(scene.session, RUN_KEY);
  const { complete, workflows } = JSON.parse(readFileSync(join(run.folder, "report.json"), "utf8"));
  const checkers = scene.members.filter((request) => jobIn(request).role === "checker");
  return { ...workflows[0].value, complete, checkers };
}

const said = (list) =>
  list.map(({ file = "-", line = "-", severity, claim }) => `${file}:${line} ${severity} ${claim}`);

test("each claim is judged on its own at its true place, by a checker with no web", async (context) => {
  needsBash(context);
  const findings = (workspace) => [
    { file: "b/a.js", line: 30, quote: "11 +// teh end", severity: "non-blocking", claim: "true" },
    { file: "a.js", line: 12, severity: "critical", claim: "false" },
    { file: "a.js", line: 10, quote: "free(x)", claim: "freed twice" },
    { file: join(workspace, "a.js"), line: 14, quote: "free(x)", claim: "freed twice" },
    { file: "two.js", line: 40, claim: "past the end" },
    { file: "../elsewhere.js", line: 1, severity: "high", claim: "outside" },
    { file: "a.js", line: 30, claim: "predates" },
  ];
  const judge = ({ claim }) => (claim === "false" ? "refuted" : { verdict: "confirmed", isOlder: true });
  const result = await review((workspace) => ({ find: () => findings(workspace), judge }));

  expect(said(result.confirmed)).toEqual([
    "-:- high outside",
    "a.js:10 medium freed twice",
    "a.js:13 medium freed twice",
    "two.js:- medium past the end",
    "a.js:11 low true",
  ]);
  expect(result.confirmed.flatMap(({ droppedPlace }) => droppedPlace ?? [])).toEqual([
    "../elsewhere.js:1",
    "two.js:40",
  ]);
  expect([said(result.refuted), said(result.older)]).toEqual([
    ["a.js:12 critical false"],
    ["a.js:30 medium predates"],
  ]);
  expect(result.checkers.map(({ tools }) => tools)).toEqual([
    ["bash", "edit", "glob", "grep", "read", "write", "structured_output"],
  ]);
  expect(result.complete).toBe(true);
});

test("a critical claim of round 2 is checked, although a typo beside it is confirmed", async () => {
  const typo = { file: "a.js", line: 11, severity: "low", claim: "typo" };
  const breach = { file: "a.js", line: 13, severity: "critical", claim: "breach" };
  const find = ({ round }) => (round === 1 ? [typo] : [breach]);
  const { confirmed, checkers } = await review(() => ({ find }), "--depth ultra --angle bugs");

  expect(said(confirmed)).toEqual(["a.js:13 critical breach", "a.js:11 low typo"]);
  expect(jobIn(checkers[1]).known).toMatchObject([{ knownId: confirmed[1].id, status: "confirmed" }]);
});

test("a checker whose copy cannot be made gets the shell, and the run is complete", async (context) => {
  needsBash(context);
  // A checker's copy is made from the finders' snapshot, which is here left with no repository.
  function find({ brief }) {
    const snapshot = JSON.parse(/Your working directory is ("[^"]+")/.exec(brief)[1]);
    expect(snapshot.startsWith(stage.dsh.home)).toBe(true);
    rmSync(join(snapshot, ".git"), { recursive: true, force: true });
    return [{ file: "a.js", line: 10, claim: "freed twice" }];
  }
  const { confirmed, complete } = await review(() => ({ find }));

  expect([confirmed, complete]).toMatchObject([[{ check: { access: "shell" } }], true]);
});
