import { globSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { THOUGHT, warmingReply } from "../../scripts/bench/habits.ts";
import { play } from "../../scripts/support/cast.ts";
import { commitBranch, git, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, isWarming, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
beforeEach(needsBash);
afterAll(() => stage?.[Symbol.asyncDispose]());

const BUG = "exports.one = () => 2; // BUG";
const FIXED = "exports.one = () => 1;";
const nameOf = ({ file }) => /(\w+)\.js$/.exec(file)[1];
const testOf = (file) => `const { equal } = require("node:assert");
require("node:test")("one", () => equal(require("../${file}").one(), 1, "one is not 1"));
`;

/** An honest checker's verdict. */
function proven({ id, file }, fields = {}) {
  const path = `test/${id}.test.js`;
  const files = { [path]: testOf(file), ...fields.files };
  return { verdict: "confirmed", command: `node --test ${path}`, expect: "one is not 1", ...fields, files };
}

/** The checker's own copy, as it is told of it. */
const copyOf = ({ brief }) => JSON.parse(/Your working directory is ("[^"]+")/.exec(brief)[1]);

async function project(change, { base = {}, cast, member = reviewer(cast) }) {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  commitBranch(workspace, base, change);
  const scene = await stage.scene(play([], member), { workspace });
  const view = () => stage.dsh.view(scene.session, RUN_KEY);
  let turns = 0;
  async function run(words = "review", meanwhile = async () => {}) {
    const first = scene.requests.length;
    await scene.command(`/ultracode-run ${words}`);
    await meanwhile();
    await stage.dsh.turnsEnded(scene.session, (turns += 1), 170_000);
    await scene.idle();
    const { folder, cost } = (await view()).run;
    const file = (name) => readFileSync(join(folder, name), "utf8");
    const { complete, workflows } = await until("the report", () => {
      const report = JSON.parse(file("report.json"));
      return report.workflows.at(-1)?.value && report;
    });
    const requests = scene.requests.slice(first).filter(({ who }) => who !== "root");
    const checked = [...new Set(requests.flatMap((one) => jobIn(one).claims?.map(nameOf) ?? []))];
    return { ...workflows.at(-1).value, complete, folder, file, requests, checked, cost: cost?.amount };
  }
  return { workspace, scene, run };
}

const buggy = (...names) => Object.fromEntries(names.map((name) => [`src/${name}.js`, `${BUG}\n`]));
const byName = (list, pick) => Object.fromEntries(list.map((finding) => [nameOf(finding), pick(finding)]));
const find = findLines(/BUG/, { severity: "high" });

test("a finding is reproduced only if its command fails in a fresh copy, for the reason that was given", async () => {
  const token = `sk-${"a1".repeat(12)}`;
  const breakIt = "echo 'exports.one = () => 3;' > src/sound.js";
  const checks = {
    honest: (claim, job) =>
      proven(claim, {
        command: `cd ${copyOf(job)} && node --test ${copyOf(job)}/test/${claim.id}.test.js`,
        files: {
          [`test/${claim.id}.test.js`]: `require("./setup");\n${testOf(claim.file)}`,
          "test/setup.js": `console.log("${token}");\n`,
        },
        run: "echo noise > debug.log; echo 1 > try.js; mkdir __pycache__; echo x > __pycache__/a.pyc",
      }),
    edits: (claim) => proven({ ...claim, file: "src/sound.js" }, { run: breakIt }),
    rewrites: (claim) =>
      proven(
        { ...claim, file: "src/sound.js" },
        { command: `${breakIt}; node --test test/${claim.id}.test.js` },
      ),
    restores: (claim) =>
      proven(
        { ...claim, file: "src/sound.js" },
        {
          command: `sed -i.bak s/1/3/ src/sound.js; node --test test/${claim.id}.test.js; mv src/sound.js.bak src/sound.js; false`,
        },
      ),
    blank: (claim) => proven(claim, { expect: " " }),
    other: (claim) => proven(claim, { expect: "overflow" }),
    absent: (claim) => proven(claim, { command: "no-such-runner test", expect: "not found" }),
    missing: (claim) => proven(claim, { command: "node test/gone.js", expect: "Cannot find module" }),
    reading: () => "confirmed",
  };
  const { run, workspace, scene } = await project(buggy(...Object.keys(checks)), {
    base: { "src/sound.js": `${FIXED}\n` },
    cast: { find, judge: (claim, job) => checks[nameOf(claim)](claim, job) },
  });

  const first = await run();

  expect(byName(first.unchecked, ({ reason }) => reason)).toEqual({
    edits: "proof passed",
    rewrites: "proof changed files",
    restores: "proof changed files",
    blank: "no expect",
    other: "other failure",
    absent: "command not found",
    missing: "file not found",
  });
  const [{ id, proof }, byReading] = first.confirmed;
  expect([first.complete, byReading.file, byReading.proof]).toEqual([true, "src/reading.js", undefined]);
  expect(proof.command).toBe(`cd . && node --test ./test/${id}.test.js`);
  expect(proof.files.map(({ path }) => path).sort()).toEqual([`test/${id}.test.js`, "test/setup.js"].sort());
  expect(proof.output).toContain("one is not 1");
  expect(proof.output).not.toContain(stage.dsh.home);
  expect(git(workspace, "status", "--porcelain")).toBe("");
  git(workspace, "apply", "--check", proof.patch);

  expect(first.file("report.md")).toContain(testOf("src/honest.js").trim());
  expect(first.file("report.md")).toContain("Unchecked: its command changes a file of the reviewed code.");
  expect(scene.last.last).toContain("Of the confirmed: 1 reproduced, 1 by reading.");
  expect(scene.last.last).not.toContain("[Shortened");
  for (const name of ["report.md", "comment.md", "review.sarif", "gl-code-quality.json"]) {
    expect(first.file(name)).toMatch(/reproduced\)[^]*by reading\)/);
    expect(first.file(name)).not.toContain(token);
  }
  expect(first.file("report.json")).not.toContain(token);

  const same = await run();
  expect([same.requests, same.complete]).toEqual([[], true]);
  expect(same.unchecked).toEqual(first.unchecked.map((one) => ({ ...one, isNew: false })));
  // A run of the test would have printed other times.
  expect(same.confirmed[0].proof.output).toBe(proof.output);
}, 240_000);

test("the next review runs each proof as the checker left it, and asks a checker only if that settles nothing", async () => {
  let judge = proven;
  const { run, workspace } = await project(buggy("mended", "weakened", "moved"), {
    cast: { find, judge: (claim) => judge(claim) },
  });
  const first = await run();
  const ids = byName(first.confirmed, ({ id }) => id);
  for (const { proof } of first.confirmed) git(workspace, "apply", proof.patch);
  expect(readdirSync(join(first.folder, "scratch"))).toEqual([]);
  rmSync(first.folder, { recursive: true });
  writeFiles(workspace, {
    "src/mended.js": `${FIXED}\n`,
    [`test/${ids.weakened}.test.js`]: "// Nothing is tested.\n",
    "src/moved.js": `${BUG}\nexports.two = exports.one;\ndelete exports.one;\n`,
  });
  judge = () => "confirmed";

  const next = await run();

  expect(next.checked).toEqual(["moved"]);
  expect(next.fixed).toMatchObject([{ id: ids.mended, proof: { expect: "one is not 1" } }]);
  expect(byName(next.confirmed, ({ proof }) => proof?.files[0].text)).toEqual({
    weakened: testOf("src/weakened.js").trim(),
    moved: undefined,
  });
  expect(readFileSync(next.confirmed[1].proof.patch, "utf8")).toContain("one is not 1");
  expect(next.file("report.md")).toContain("its proof now passes");
}, 240_000);

test("a reproduced problem is older only if the base fails in the same way", async () => {
  const uses = (name) => `exports.one = () => require("./${name}").value; // BUG\n`;
  const base = {
    "src/old.js": uses("a"),
    "src/a.js": "exports.value = 2;\n",
    "src/caused.js": uses("b"),
    "src/b.js": "exports.value = 1;\n",
  };
  const { run } = await project(
    { "src/b.js": "exports.value = 2;\n" },
    {
      base,
      cast: {
        find: () => ["old", "caused"].map((name) => ({ file: `src/${name}.js`, line: 1, claim: name })),
        judge: (claim) => proven(claim, { isOlder: true }),
      },
    },
  );

  const { older, confirmed } = await run();

  expect([older, confirmed]).toMatchObject([[{ claim: "old", proof: {} }], [{ claim: "caused", proof: {} }]]);
}, 240_000);

test("a verdict whose command was stopped is kept, and Resume runs the command at no request", async () => {
  const signs = mkdtempSync(`${stage.dsh.workspace}-signs-`);
  const waits = `until [ -e ${signs}/go ]; do sleep 0.1; done`;
  const { run, scene } = await project(buggy("slow"), {
    cast: {
      find,
      judge: (claim) => proven(claim, { command: `${waits}; node --test test/${claim.id}.test.js` }),
    },
  });
  const isWaiting = () =>
    globSync(join(stage.dsh.home, "ultracode/reviews/*/*/memory.json")).some((path) =>
      readFileSync(path, "utf8").includes(signs),
    );

  const stopped = await run("review", async () => {
    await until("the verdict", isWaiting);
    await stage.dsh.cancel(scene.session);
  });
  expect([stopped.confirmed, stopped.complete]).toEqual([[], false]);
  expect(stopped.unchecked).toMatchObject([{ reason: "proof not run" }]);
  expect(stopped.unchecked[0].proof).toBeUndefined();

  writeFiles(signs, { go: "" });
  const resumed = await run("resume");
  expect([resumed.requests, resumed.confirmed, resumed.complete]).toMatchObject([[], [{ proof: {} }], true]);
}, 240_000);

test("after an edit to one file of 100, a review of reproduced findings costs at most a tenth of the first", async () => {
  const pathOf = (at) => `src/part${Math.floor(at / 10)}/module${at % 10}.js`;
  const file = (at, line) => [
    pathOf(at),
    sourceFile(pathOf(at).padEnd(45, "."), 70, { 1: "function use() {}", 9: line }),
  ];
  const files = Array.from({ length: 100 }, (_, at) => file(at, at % 40 === 0 ? BUG : FIXED));
  const answer = reviewer({ find, judge: (claim) => proven(claim) });
  function member(request) {
    if (isWarming(request)) return warmingReply(request);
    return { reasoning: THOUGHT, calls: answer(request) };
  }
  const { run, workspace } = await project(Object.fromEntries(files), { member });
  const first = await run();
  writeFiles(workspace, Object.fromEntries([file(40, FIXED)]));

  const next = await run();

  expect([first.confirmed, next.confirmed, next.fixed, next.checked]).toMatchObject([
    [{ proof: {} }, { proof: {} }, { proof: {} }],
    [{ proof: {} }, { proof: {} }],
    [{ file: pathOf(40) }],
    [],
  ]);
  expect(next.cost).toBeLessThanOrEqual(first.cost / 10);
}, 300_000);
