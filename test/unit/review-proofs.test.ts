import { expect, test } from "vitest";
import { failureOf, flawOf } from "../../src/host/review/proof/failure.ts";
import { bounded, guessesFor } from "../../src/host/review/proof/files.ts";
import { CopyPaths } from "../../src/host/review/proof/paths.ts";
import { Proofs } from "../../src/host/review/proof/proofs.ts";
import { REVIEW_STRINGS } from "../../src/host/text/review.ts";
import { boardOf, changeOf } from "../support/findings.ts";
import { needsPosixFiles } from "../support/windows.ts";

const TOP = "/home/me/.dsh/copies/abc-s1/files/my project";
const SNAPSHOT = { top: TOP, cwd: TOP };
const ran = (output, fields = {}) => ({
  type: "ran",
  exitCode: 1,
  timedOut: false,
  isFound: false,
  changed: [],
  output,
  ...fields,
});
const newFile = (path, text = "") => ({
  path,
  patch: `diff --git a/${path} b/${path}\n@@ -0,0 +1 @@\n+${text}\n`,
});
const pathsOf = (files) => files.map(({ path }) => path);

test.for([
  ["node t/a.js", "is  negative", "Error: total is negative\r\n", undefined],
  [`node -e 'assert(f(), "is negative")'`, "is negative", "AssertionError: is negative", undefined],
  ["pytest t/a.js", "No such file", "FAILED t/a.js::x - No such file or directory: 'b.json'", undefined],
  ["echo BUG; exit 1", "BUG", "BUG\n", "expect echoed"],
  ["npm run lint", "npm run", "+ npm run lint\nSyntaxError", "expect echoed"],
  [`node -e 'throw Error("BUG"))'`, "BUG", '[eval]:1\nthrow Error("BUG"))\nSyntaxError', "expect echoed"],
  ["node t/a.js", "a.js", "SyntaxError\n at t/a.js:1", "expect echoed"],
  ["npm test", "t/a.js", "FAIL t/a.js", "expect echoed"],
  ["node ./t/gone.js", "gone", "Error: Cannot find module 't/gone.js'", "file not found"],
  [
    "pytest t/gone.py::test_x",
    "ERROR",
    "ERROR: file or directory not found: t/gone.py::test_x",
    "file not found",
  ],
  ["python3 -m pytest", "pytest", "python3: No module named pytest", "command not found"],
  ["jest t/a.js | tail; exit 1", "not found", "bash: line 1: jest: command not found", "command not found"],
])("%s, with %j in %j, has the flaw %s", ([command, wanted, output, flaw]) => {
  const reproduction = { command, expect: wanted, files: [newFile("t/a.js")] };
  expect(flawOf(reproduction, ran(output), (name) => name === "t/a.js")).toBe(flaw);
});

test("a command may change its own files, and no other", () => {
  const reproduction = { command: "make", expect: "wrong", files: [newFile("t/data")] };
  const flawWith = (path) => flawOf(reproduction, ran("wrong", { changed: [path] }), () => true);
  expect([flawWith("t/data"), flawWith("src/a.js")]).toEqual([undefined, "proof changed files"]);
});

test("two failures are the same whatever their times, but not if a runner only quotes the expected words", () => {
  const of = (output) => failureOf({ expect: "is negative" }, output);
  const source = '> assert total(), "is negative"';
  expect(of(`${source}\nE is negative in /tmp/x1 (1.2ms)\n3s`)).toBe(
    of(`${source}\nE is negative in /tmp/yy (14ms)`),
  );
  expect(of(`${source}\nE is negative`)).not.toBe(of(`${source}\nE NameError`));
});

test("a copy's paths leave a command and its output, wherever the command has gone by then", (context) => {
  needsPosixFiles(context);
  const paths = new CopyPaths({ top: TOP, cwd: `${TOP}/app` }, "/home/me/my project/app");
  const copy = TOP.replace("abc-s1", "abc-7");
  const inCommand = (command) => paths.inCommand(command, (path) => !path.includes(".venv"));

  expect(inCommand(`cd "${copy}/app/t" && PYTHONPATH="${copy}/app/src" python '${copy}/app/t/a.py'`)).toBe(
    `cd "./t" && PYTHONPATH="../src" python './a.py'`,
  );
  expect(inCommand('cd "/home/me/my project"; "/home/me/my project/.venv/bin/pytest"')).toBe(
    'cd ".."; "/home/me/my project/.venv/bin/pytest"',
  );
  expect(paths.inOutput(`at (file://${encodeURI(copy)}/lib/a.js:3:1) in ${copy}/app`)).toBe(
    "at (../lib/a.js:3:1) in .",
  );
});

const OFFER = {
  id: "k7m2p4",
  command: "pytest t/test_a.py",
  expect: "wrong",
  others: [{ id: "t3f9g9", command: "pytest -k b" }],
  files: [
    newFile("t/test_a.py", "import helper"),
    newFile("t/helper.py", "open('input.log')"),
    ...["t/input.log", "t/conftest.py", "t/test_t3f9g9.py", "run.log"].map((path) => newFile(path)),
  ],
};

test("the guesses at a proof's files follow the names in its command and its files", () => {
  const { narrow, wide } = guessesFor(OFFER);
  expect(pathsOf(narrow)).toEqual(["t/test_a.py", "t/helper.py", "t/input.log"]);
  expect(pathsOf(wide)).toEqual([...pathsOf(narrow), "t/conftest.py"]);
});

test("of a mass of files, an offer keeps the small ones and those that its claim names", () => {
  const large = (path) => newFile(path, "x ".repeat(600_000));
  const { files } = bounded({
    ...OFFER,
    files: [...OFFER.files, large("build/app"), large("t/k7m2p4.json")],
  });
  expect(pathsOf(files)).toEqual([...pathsOf(OFFER.files), "t/k7m2p4.json"]);
});

test.for([
  ["its own", () => "E wrong", 3],
  ["one that nothing names", (has) => (has("conftest") ? "E wrong" : "assert x, 'wrong'\nE no fixture"), 4],
  ["all", (has) => (has("run.log") ? "E wrong" : "E"), 6],
  ["those that do not break the build", (has) => (has("t3f9g9") ? "build failed" : "E wrong"), 3],
])("a proof carries the files that it needs: %s", async ([, outputWith, count]) => {
  const exec = async (_, { overlay }) => ran(outputWith((name) => overlay.includes(name)));
  const proofs = new Proofs({ exec, workspace: { folder: "/project" } }, { snapshot: SNAPSHOT });
  expect((await proofs.first(OFFER)).proof.files).toHaveLength(count);
});

const CHANGE = changeOf({ "a.js": ["+bad();"] }, { snapshot: SNAPSHOT });
const offers = () => ({ verdict: "confirmed", command: "npm test", expect: "wrong" });

async function checkedWith(result, judge = offers, change = CHANGE) {
  const board = boardOf(change, "", async () => result);
  await board.findings.add([{ file: "a.js", line: 1, claim: "bad" }]);
  await board.check(judge);
  return board;
}

test("a timeout proves nothing, says so in both languages, and is not checked again until the code changes", async () => {
  const { findings } = await checkedWith(ran("wrong", { exitCode: null, timedOut: true }));
  const [{ reason, attempt }] = findings.lists().unchecked;

  expect([reason, attempt.command, findings.unjudged]).toEqual(["proof timed out", "npm test", 0]);
  expect(REVIEW_STRINGS.en.reason(reason)).toContain("proves nothing");
  expect(REVIEW_STRINGS.zh.reason(reason)).toContain("超时");
  for (const hasChanged of [false, true]) {
    const next = boardOf(CHANGE).findings;
    await next.restore(findings.stored(), { hasChanged: () => hasChanged });
    expect([next.lists().unchecked.length, next.waiting().length]).toEqual([1, Number(hasChanged)]);
  }
});

test("where no command can run, a finding is confirmed by reading, and says why", async () => {
  const refused = await checkedWith({ type: "refused", reason: "plan mode is on" });
  const noCopy = await checkedWith(undefined, offers, changeOf({ "a.js": ["+bad();"] }));

  expect(refused.findings.lists().confirmed).toMatchObject([{ noProof: "plan mode is on" }]);
  expect(noCopy.findings.lists().confirmed).toMatchObject([{ noProof: "no copy" }]);
  expect([refused, noCopy].map(({ jobs }) => jobs[0].brief.includes("regression test"))).toEqual([
    true,
    false,
  ]);
});

test.for(["", " N/A ", "none"])("the command %j is none, and nothing is run", async (command) => {
  const { findings } = await checkedWith(ran("", { exitCode: 127 }), () => ({ ...offers(), command }));
  expect(findings.lists().confirmed).toHaveLength(1);
});

test("a proof that could not be run again is not shown, and is run after the next change", async () => {
  let { findings } = await checkedWith(ran("E wrong"));
  async function next(result) {
    const board = boardOf(CHANGE, "", async () => result);
    await board.findings.restore(JSON.parse(JSON.stringify(findings.stored())), { hasChanged: () => true });
    await board.check(() => "confirmed");
    ({ findings } = board);
    const { confirmed, fixed } = findings.lists((_, { command }) => command);
    return [board.jobs.length, confirmed.map(({ proof }) => proof), fixed.length];
  }

  expect(await next(ran("", { timedOut: true }))).toEqual([1, [undefined], 0]);
  expect(await next(ran("E wrong"))).toEqual([0, ["npm test"], 0]);
  expect(await next(ran("", { exitCode: 0 }))).toEqual([0, [], 1]);
});
