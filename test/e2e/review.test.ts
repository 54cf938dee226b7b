import { globSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bash, names } from "../../scripts/support/cast.ts";
import { commitFiles, git, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { jobIn, reviewScript } from "../../scripts/support/reviewer.ts";
import { RUN_KEY, SEVERITIES } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
afterAll(() => stage?.[Symbol.asyncDispose]());

const newFolder = () => mkdtempSync(`${stage.dsh.workspace}-`);
const sourceFiles = (count, length) =>
  Object.fromEntries(names(count, "src/part").map((name) => [`${name}.js`, sourceFile(name, length)]));

/** Every claim in a list of findings. */
const claimsOf = (list) =>
  list.flatMap((item) => [item, ...(item.otherClaims ?? [])]).flatMap(({ claim }) => claim ?? []);

async function review(level, script, workspace) {
  const scene = await stage.scene(script, { workspace });
  await scene.command(`/ultracode ${level} Review this branch.`);
  await stage.dsh.turnsEnded(scene.session, 1, 170_000);
  await scene.idle();
  const view = await stage.dsh.view(scene.session, RUN_KEY);
  const read = (file) => readFileSync(join(view.run.folder, file), "utf8");
  const { complete, workflows, agents } = JSON.parse(read("report.json"));
  return { ...workflows[0].value, complete, agents, view, scene, report: read("report.md") };
}

test("16 bugs that 6 finders reword in every round are 16 confirmed, by at most 35 agents", async () => {
  const workspace = newFolder();
  commitFiles(workspace, { "README.md": "A shop.\n" });
  writeFiles(workspace, sourceFiles(4, 60));
  const second = { file: "src/part1.js", line: 20, severity: "low", claim: "Another bug on the same line" };
  // Each finder spells the path in its own way, and may miss the line by one.
  const reworded = ({ angle, round, lines }) =>
    lines
      .filter(({ line }) => [20, 30, 40, 50].includes(line))
      .map(({ file, line, quote }, bug) => ({
        file: ["", "./", `${workspace}/`][angle.length % 3] + file,
        line: line + ((angle.length + round) % 3) - 1,
        quote,
        severity: SEVERITIES[bug % 4],
        claim: `Bug ${bug}, as ${angle.split(":")[0]} saw it in round ${round}`,
      }));
  const find = (job) => [...reworded(job), ...(job.round === 1 ? [second] : [])];
  const judge = ({ id, claim }, { claims, known }) => {
    const isSame = (other) => other.claim.split(",")[0] === claim.split(",")[0];
    const sameAs = known.find(isSame)?.knownId ?? claims.find(isSame).id;
    return sameAs === id ? "confirmed" : { verdict: "duplicate", sameAs };
  };
  const { confirmed, unchecked, complete, view, report, scene } = await review(
    "ultra",
    reviewScript({ find, judge }),
    workspace,
  );

  expect([confirmed.length, unchecked, complete]).toEqual([17, [], true]);
  expect(confirmed.filter(({ claim }) => claim.startsWith("Bug"))).toHaveLength(16);
  expect(view.totals.counts.done).toBeLessThanOrEqual(35);
  expect(report).toContain(second.claim);
  expect(report).toMatch(/## Confirmed[^]*### 1\. Critical: `src\/part1\.js:20`[^]*private copy/);
  expect(view.findings.counts).toMatchObject({ confirmed: 17, refuted: 0, unchecked: 0 });
  expect(scene.members.map(({ sessionId }) => sessionId)).toContain(view.findings.items[0].checkedBy);
});

test("with finders that never run dry, the default limits leave room to check the findings and the completeness", async () => {
  // With no repository there is no copy, and the checkers step down to the shell.
  const workspace = newFolder();
  writeFiles(workspace, sourceFiles(5, 200));
  const reported = [];
  const find = ({ lines }) =>
    Array.from({ length: 20 }, () => {
      const n = reported.push(`problem ${reported.length}`) - 1;
      const { file, line } = lines[(n * 37) % lines.length];
      return { file, line, severity: SEVERITIES[(n % 7) % 4], claim: `problem ${n}` };
    });
  const { confirmed, unchecked, scene, agents } = await review("ultra", reviewScript({ find }), workspace);
  const ranks = confirmed.map(({ severity }) => SEVERITIES.indexOf(severity));
  // A checker is named after its first claim.
  const { name } = agents.find((agent) => agent.name.startsWith("check "));
  const firstChecker = confirmed.find(({ id }) => name.includes(id)).check.agent;
  const firstChecked = confirmed.filter(({ check }) => check.agent === firstChecker);

  expect(new Set(claimsOf([...confirmed, ...unchecked]))).toEqual(new Set(reported));
  expect(confirmed.length).toBeGreaterThan(reported.length * 0.9);
  expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
  expect(firstChecked[0].severity).toBe("critical");
  expect(confirmed[0].check.access).toBe("shell");
  expect(scene.members.filter((request) => jobIn(request).role === "completeness")).toHaveLength(1);
});

test("a failed finder or a missing verdict is no clean result, and a review changes nothing in the checkout", async (context) => {
  needsBash(context);
  const workspace = newFolder();
  commitFiles(workspace, { "sum.js": "console.log(1 + 1);\n" });
  git(workspace, "branch", "other");
  writeFiles(workspace, { "sum.js": "console.log(40 + 2);\n", "b.js": "b();\n" });
  const state = () =>
    ["status --short --branch", "diff", "for-each-ref"].map((line) => git(workspace, ...line.split(" ")));
  const before = state();
  const careless = bash(`node sum.js; echo x > sum.js; echo x > ${workspace}/new.js; git checkout -f other`);
  const find = ({ angle }) =>
    angle.startsWith("removals") ? null : ["sum.js", "b.js"].map((file) => ({ file, line: 1, claim: file }));
  const judge = ({ file }) => (file === "b.js" ? undefined : "confirmed");
  const script = reviewScript({ find, judge }, (request) =>
    request.step === 0 && jobIn(request).role !== "warm" ? [careless] : undefined,
  );
  const { confirmed, refuted, unchecked, scope, complete, scene, view } = await review(
    "high",
    script,
    workspace,
  );

  expect([claimsOf(confirmed), refuted, complete]).toEqual([["sum.js"], [], false]);
  expect(unchecked).toMatchObject([{ claim: "b.js", reason: "no verdict" }]);
  expect(scope.files.map(({ status }) => status)).toEqual(["unread", "unread"]);
  expect(scene.members.map(jobIn).find(({ role }) => role === "finder").brief).toContain(
    "+console.log(40 + 2);",
  );
  const outputs = scene.members.filter(({ step }) => step === 1);
  expect(outputs.find((request) => jobIn(request).role === "finder").last).toContain("may not call bash");
  expect(outputs.find((request) => jobIn(request).role === "checker").last).toMatch(/^42$/m);
  expect(globSync("patches/*", { cwd: view.run.folder })).toEqual([]);
  expect(state()).toEqual(before);
});
