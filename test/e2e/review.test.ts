import { globSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bash, failure } from "../../scripts/support/cast.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { jobIn } from "../../scripts/support/review-job.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { claimsOf, neverDry, reviewScript, SEVERITIES, sixteenBugs } from "../support/review.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
  const { workspace } = stage.dsh;
  commitFiles(workspace, { "sum.js": "console.log(1 + 1);\n" });
  git(workspace, "branch", "other");
  writeFiles(workspace, { "sum.js": "console.log(40 + 2);\n" });
});
afterAll(() => stage?.[Symbol.asyncDispose]());

async function review(level, script, options) {
  const scene = await stage.scene(script, options);
  await scene.command(`/ultracode ${level} Review this branch.`);
  await stage.dsh.turnsEnded(scene.session, 1, 170_000);
  await scene.idle();
  const view = await stage.dsh.view(scene.session, RUN_KEY);
  const read = (file) => readFileSync(join(view.run.folder, file), "utf8");
  const { complete, workflows } = JSON.parse(read("report.json"));
  return { ...workflows[0].value, complete, view, scene, report: read("report.md") };
}

test("16 bugs that 8 finders reword in every round are 16 confirmed, by at most 35 agents", async () => {
  const second = { file: "src/part0.js", line: 20, severity: "low", claim: "Another bug on the same line" };
  const find = (finder) => [...sixteenBugs(finder), ...(finder.round === 1 ? [second] : [])];
  const { confirmed, unchecked, complete, view, report } = await review("ultra", reviewScript({ find }));

  expect([confirmed.length, unchecked, complete]).toEqual([16, [], true]);
  expect(view.members.length).toBeLessThanOrEqual(35);
  expect(report).toContain(second.claim);
  expect(report).toMatch(/## Confirmed[^]*### 1\. Critical: `src\/part0\.js:\d+`[^]*private copy/);
  expect(view.findings.counts).toEqual({ confirmed: 16, refuted: 0, unchecked: 0 });
  expect(view.members.map(({ id }) => id)).toContain(view.findings.items[0].checkedBy);
});

test("with finders that never run dry, the default limits leave room to check the findings and the completeness", async () => {
  const { find, reported } = neverDry(20, 5);
  // With no repository there is no copy, and the refuters step down to the shell.
  const workspace = mkdtempSync(`${stage.dsh.workspace}-plain-`);
  const { confirmed, unchecked, scene, view } = await review("ultra", reviewScript({ find }), { workspace });
  const ranks = confirmed.map(({ severity }) => SEVERITIES.indexOf(severity));
  const firstRefuter = view.members.find(({ phase }) => phase === "Refute");
  const firstChecked = confirmed.filter(({ check }) => check.agent === firstRefuter.id);

  expect(new Set(claimsOf([...confirmed, ...unchecked]))).toEqual(new Set(reported));
  expect(confirmed.length).toBeGreaterThan(reported.length * 0.9);
  expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
  expect(firstChecked.map(({ severity }) => severity)).toEqual(Array(6).fill("critical"));
  expect(confirmed[0].check.access).toBe("shell");
  expect(scene.members.filter((request) => jobIn(request).role === "completeness")).toHaveLength(1);
});

test("a failed finder or refuter is no clean result, and a review changes nothing in the checkout", async (context) => {
  needsBash(context);
  const { workspace } = stage.dsh;
  const state = () =>
    ["status --short --branch", "diff", "for-each-ref"].map((line) => git(workspace, ...line.split(" ")));
  const before = state();
  const careless = bash(
    `git diff; node sum.js; echo x > sum.js; echo x > ${workspace}/new.js; git checkout -f other`,
  );
  const find = ({ angle }) =>
    angle.startsWith("security") ? null : ["sum.js", "b.js"].map((file) => ({ file, line: 1, claim: file }));
  const script = reviewScript({ find }, (request) =>
    request.step === 0
      ? [careless]
      : jobIn(request).candidates?.[0].id === "b.js:1"
        ? failure(400)
        : undefined,
  );
  const { confirmed, refuted, unchecked, complete, scene, view } = await review("high", script);

  expect([claimsOf(confirmed), refuted, complete]).toEqual([["sum.js"], [], false]);
  expect(unchecked).toMatchObject([
    { claim: "b.js", reason: "agent failed" },
    { angle: expect.stringContaining("security"), reason: "agent failed" },
  ]);
  const outputs = scene.members.filter(({ step }) => step === 1);
  expect(outputs.find((request) => jobIn(request).role === "finder").last).toContain("+console.log(40 + 2);");
  expect(outputs.find((request) => jobIn(request).role === "refuter").last).toMatch(/^42$/m);
  expect(globSync("patches/*", { cwd: view.run.folder })).toEqual([]);
  expect(state()).toEqual(before);
});
