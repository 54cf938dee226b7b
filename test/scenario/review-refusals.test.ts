import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { play } from "../../scripts/support/cast.ts";
import { commitBranch } from "../../scripts/support/repository.ts";
import { reviewer } from "../../scripts/support/reviewer.ts";
import { boot } from "../support/scenario/dsh.ts";

function onBranch(options = {}, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "refusals-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  commitBranch(cwd, files, { "a.js": "a\n" });
  return boot(play([], reviewer()), { ...options, cwd });
}

test("the command itself refuses a bad option, ref or path, and starts no run", async () => {
  await using dsh = await onBranch();
  for (const [words, cause] of [
    ["the cart --bse main", 'no option "--bse"'],
    ["--all --uncommitted", "Give only one of them"],
    ["--base develop the cart", "git fetch origin +develop:refs/remotes/origin/develop"],
    ["--path nowhere", '"nowhere" matches no file'],
  ])
    expect(await dsh.command(`/ultracode-run review ${words}`)).toEqual({
      kind: "error",
      text: expect.stringContaining(cause),
    });
  await dsh.rest();
  expect(dsh.model.requests).toEqual([]);
});

test("the refusal is in the person's language", async () => {
  await using dsh = await onBranch({ config: { language: "zh" } });
  expect((await dsh.command("/ultracode-run review --path 没有")).text).toContain(
    '路径 "没有" 没有匹配到文件',
  );
});

test("a script's review is refused before any agent, and the model is told why", async () => {
  await using dsh = await onBranch({}, { ".dsh/workflows/mine.js": 'return workflow("review", args)' });
  for (const [words, cause] of [
    ["--fail-on high", "not from a script"],
    ["--base develop", "git fetch origin"],
  ]) {
    await dsh.command(`/ultracode-run mine ${words}`);
    await dsh.rest();
    expect(dsh.model.roots.at(-1).last).toContain(cause);
  }
  expect(dsh.model.requests.map(({ who }) => who)).toEqual(["root", "root"]);
});
