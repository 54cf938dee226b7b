/** The diff that the page is sent of a patch that Git made. */
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../../scripts/support/repository.ts";
import { viewOfPatch } from "../../src/host/git/diff-view.ts";
import { project } from "../support/copies.ts";

async function viewOf(before, after) {
  const { dir, top } = project(before);
  for (const [path, text] of Object.entries(after))
    if (text === null) rmSync(join(top, path));
    else writeFiles(top, { [path]: text });
  git(top, "add", "--all");
  mkdirSync(join(dir, "run"));
  const patch = join(dir, "run", "a.patch");
  git(top, "diff", "--cached", "--binary", "--no-renames", `--output=${patch}`);
  return viewOfPatch(patch);
}

const rowsOf = ({ lines }) => lines.map(({ kind, number = "", text }) => `${kind} ${number} ${text}`);

test("lines have their numbers, and text that looks like a patch or turns the writing stays a line", async () => {
  const { files } = await viewOf(
    { "订单 a.txt": "一\r\n-- two\r\nthree\r\n", gone: "x\n" },
    { "订单 a.txt": "一\r\n++ \u202Etwo\r\ndiff --git a b\r\nthree", gone: null, empty: "" },
  );
  expect(files.map(({ path, kind, added, removed }) => [path, kind, added, removed])).toEqual([
    ["empty", "added", 0, 0],
    ["gone", "deleted", 0, 1],
    ["订单 a.txt", "modified", 3, 2],
  ]);
  expect(rowsOf(files[2])).toEqual([
    "hunk  @@ -1,3 +1,4 @@",
    "context 1 一",
    "removed 2 -- two",
    "removed 3 three",
    "added 2 ++ \uFFFDtwo",
    "added 3 diff --git a b",
    "added 4 three",
    "note  \\ No newline at end of file",
  ]);
});

test("a binary, huge or very wide patch gives a small answer that says what it leaves out", async () => {
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`z${n}`, "line\n".repeat(100)]));
  const view = await viewOf(undefined, {
    binary: "a\0b",
    huge: "line\n".repeat(500_000),
    minified: "x".repeat(100_000),
    ...many,
  });
  expect(view.files.slice(0, 3)).toMatchObject([
    { isBinary: true, lines: [] },
    { isCut: true, lines: [] },
    { isCut: true, added: 1 },
  ]);
  expect([view.files.length, view.moreFiles, view.files.at(-1).isCut]).toEqual([100, 23, true]);
  expect(view.files.flatMap(({ lines }) => lines)).toHaveLength(2000);
  expect(JSON.stringify(view).length).toBeLessThan(150_000);
});
