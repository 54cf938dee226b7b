import { expect, test } from "vitest";
import { readRequest, readScope } from "../../src/host/review/request.ts";

const typed = (args) => readRequest(args, { isTyped: true });
const scripted = (args, level?) => readRequest(args, { isTyped: false, level });

test("with no arguments the review has no scope, and the depth of the level", () => {
  const plain = { task: "", scope: { paths: [] }, depth: "high", fresh: false, preview: false };
  for (const args of [undefined, null, "", "  ", {}]) expect(scripted(args)).toEqual(plain);
  expect(scripted("", "ultra").depth).toBe("ultra");
  expect(scripted("--depth High", "ultra").depth).toBe("high");
});

test("a line has every option, before, between and after its words", () => {
  const line = `--base origin/main look at --path src --path='my docs' the cart --depth=ultra --angle "money: rounding" --angle tax --fresh --preview --fail-on HIGH --out out\\ dir`;
  expect(typed(line)).toEqual({
    task: "look at the cart",
    scope: { base: "origin/main", paths: ["src", "my docs"] },
    angles: ["money: rounding", "tax"],
    depth: "ultra",
    fresh: true,
    preview: true,
    failOn: "high",
    out: "out dir",
  });
});

test.each([
  `don't trust the user's input`,
  `the "new cart" — all of it – and rm -rf, a - b, -1 or x--`,
  "'tis the users' code",
  "first line\n\n  second line",
  "审查支付模块——重点是退款",
  "{ not JSON }",
  "42",
])("%j stays words", (words) => {
  expect(typed(words)).toMatchObject({ task: words, scope: { paths: [] } });
  expect(typed(`--all ${words}`)).toMatchObject({ task: words, scope: { all: true } });
});

test("an apostrophe does not hide an option, and after a lone -- nothing is one", () => {
  expect(typed("it's --fail-on high that's wanted")).toMatchObject({
    task: "it's that's wanted",
    failOn: "high",
  });
  expect(typed("--uncommitted -- the --force and --all flags")).toMatchObject({
    task: "the --force and --all flags",
    scope: { uncommitted: true },
  });
  expect(typed(`--angle "the --all flag"`)).toMatchObject({
    angles: ["the --all flag"],
    scope: { paths: [] },
  });
});

test.each([
  "—base main",
  "–base main",
  "-base main",
  "－－ｂａｓｅ\u3000main",
  "--BASE=main",
  "--base＝main",
  "\uFEFF--base “main”\r\n",
  "--base ‘main’",
  "--base `main`",
  "--base 「main」",
  "看看这个--base main",
  "--base main --base main",
])("%j is --base main", (line) => {
  expect(typed(line).scope).toEqual({ base: "main", paths: [] });
});

test("an object is read as models write it, also as JSON text, and its task has no options", () => {
  const args = {
    task: "the --all flag",
    base: "",
    commit: null,
    all: false,
    uncommitted: "true",
    paths: "src",
    angles: [{ name: "a", focus: "b" }],
  };
  for (const given of [args, JSON.stringify(args)])
    expect(scripted(given)).toMatchObject({
      task: "the --all flag",
      scope: { uncommitted: true, paths: ["src"] },
      angles: ["a: b"],
    });
  expect(readScope({ commit: " a..b ", paths: ["x", "x", ""], other: 1 })).toEqual({
    commit: "a..b",
    paths: ["x"],
  });
});

test.each([
  ["the cart --fail-om high", 'no option "--fail-om"'],
  ["--constructor", 'no option "--constructor"'],
  ["--base", "--base needs a value"],
  ["--base --all", "--base needs a value"],
  ['--fail-on ""', "--fail-on needs a value"],
  ["--all=no", "--all takes no value"],
  ['--angle "money and tax', "quote after --angle is not closed"],
  ["--base a --base b", "--base only once"],
  ["--base a --all", "--base and --all each say what to review"],
  ["--uncommitted --commit a", "--uncommitted and --commit each"],
  ["--depth max", '"high" or "ultra", not "max"'],
  ["--fail-on severe", '"low", not "severe"'],
  [{ branch: "main" }, 'no field "branch"'],
  [{ base: 1 }, "base must be text"],
  [{ paths: [{}] }, "paths must be text"],
  [["a"], "takes a line of text"],
])("%j is refused with its cause", (args, cause) => {
  expect(() => typed(args)).toThrow(cause);
});

test.each(["--fail-on high", "--out x", { failOn: "high" }, '{"out":"x"}'])(
  "a script cannot give %j",
  (args) => {
    expect(() => scripted(args)).toThrow("not from a script");
  },
);
