import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { judge } from "../../src/host/fix/judge.ts";
import { FIX_PRESENTER } from "../../src/host/fix/presenter.ts";
import { Progress } from "../../src/host/fix/progress.ts";
import { readFixRequest } from "../../src/host/fix/request.ts";

test.each([
  ["", { ids: [], task: "", depth: "high" }],
  ["them all, please!", { ids: [], task: "" }],
  ["K7M2P4，ｔ３ｆ９ｇ９ and `k7m2p4`.", { ids: ["k7m2p4", "t3f9g9"], task: "" }],
  ["k7m2p", { ids: ["k7m2p"], task: "" }],
  ["k7m2p4 but keep the API", { ids: ["k7m2p4"], task: "k7m2p4 but keep the API" }],
  ["utf8 names are cut", { ids: [], task: "utf8 names are cut" }],
  ["总价为负", { ids: [], task: "总价为负" }],
  ["—test ‘npm test -- --run’ --depth=ULTRA", { test: "npm test -- --run", depth: "ultra", task: "" }],
  ["--test pytest the total is negative", { test: "pytest", task: "the total is negative" }],
  [
    { ids: "k7m2p4, t3f9g9", test: null },
    { ids: ["k7m2p4", "t3f9g9"], test: undefined },
  ],
  ['{"task": "it is slow"}', { task: "it is slow" }],
  [["k7m2p4"], { ids: ["k7m2p4"] }],
])("the arguments %j", (args, request) => {
  expect(readFixRequest(args, null)).toMatchObject(request);
});

test.each([
  ["--test npm test", 'as in --test "npm …"'],
  ["--base main", 'The fix has no option "--base". Its options are --test, --depth.'],
  ["--test", "The fix's --test needs a value."],
  [{ findings: [] }, 'The fix has no field "findings"'],
  [{ ids: [7] }, "The fix's ids must be text."],
])("the arguments %j are refused", (args, why) => {
  expect(() => readFixRequest(args, null)).toThrow(why);
});

/** A real time limit is ten minutes, so here the commands say how they end: as they are named, if there is a patch. */
function judging() {
  const folder = mkdtempSync(join(tmpdir(), "fix-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const runs = [];
  async function exec(command, { patches }) {
    runs.push([command, ...patches].join(" "));
    const timedOut = command === "always slow" || (command === "slow" && patches.length > 0);
    return { type: "ran", exitCode: timedOut ? null : 0, timedOut, output: "" };
  }
  const open = () => ({
    scope: { exec },
    change: {},
    baselines: new Map(),
    progress: new Progress(folder, expect.unreachable),
    patches: { testsIn: async () => [] },
    proofs: { run: async () => ({ result: "proof timed out", output: "" }) },
  });
  return { open, runs };
}

test("a command that times out proves nothing either way", async () => {
  const fix = judging().open();
  const job = { finding: {}, proof: { command: "proof" } };
  expect(await judge(fix, "p", [job], [])).toMatchObject({ reason: "timed out", command: "proof" });
  expect(await judge(fix, "p", [], ["slow"])).toMatchObject({ reason: "timed out", command: "slow" });
  expect(await judge(fix, "p", [], ["always slow"])).toBeUndefined();
  expect(fix.baselines.get("always slow")).toBe("timedOut");
});

test("the tests run once with no patch, also for patches side by side and after a resume", async () => {
  const { open, runs } = judging();
  for (const fix of [open(), open()])
    await Promise.all(["p", "q"].map((patch) => judge(fix, patch, [], ["t"])));
  expect(runs.toSorted((a, b) => a.localeCompare(b))).toEqual(["t", "t p", "t q"]);
});

const valueWith = (item) => ({
  fixed: [],
  unproven: [],
  failed: [item],
  patch: null,
  tests: { result: "none", changed: [] },
});

test("a claim and an output stay text in the report and on standard output", () => {
  const item = { id: "k7m2p4", claim: "a\n# b ::error::c", reason: "tests fail", output: "```\n# d" };
  const { section } = FIX_PRESENTER.present(valueWith(item), "zh");
  expect(section()).toBe(
    "## 失败\n\n### k7m2p4\n\na # b ::error::c\n\n备注：它的补丁导致项目测试失败。\n\n````text\n```\n# d\n````",
  );
  expect(FIX_PRESENTER.linesOf([valueWith(item)], undefined, "en")).toEqual([
    "failed k7m2p4 - a # b ::error::c (its patch breaks the project's tests)",
    "Fix: 0 fixed, 0 unproven, 1 failed.",
    "There is no judged patch to apply.",
  ]);
});

test("a fix with a patch says if there was no test command", () => {
  const value = {
    ...valueWith({ id: "a", claim: "b" }),
    fixed: [{ id: "c", claim: "d", patch: "c.patch" }],
    patch: "fix.patch",
  };
  expect(FIX_PRESENTER.linesOf([value], undefined, "en").join()).toContain("there was no test command");
});

test.each([null, { fixed: [] }, valueWith("text"), valueWith({ id: "a", claim: "b", output: 7 })])(
  "%j is no fix",
  (value) => {
    expect(FIX_PRESENTER.present(value, "en")).toBeUndefined();
  },
);
