import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { applyPatches, checkPatches, mergePatches } from "../../src/host/git/apply.ts";
import { findOverlaps } from "../../src/host/git/overlap.ts";
import { keepFiles, patchedFiles, sectionsOf } from "../../src/host/git/stored-patch.ts";
import { project, read } from "../support/copies.ts";
import { needsPosixFiles } from "../support/windows.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, writeFile: vi.fn(real.writeFile) };
});
vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), accessSync: vi.fn(real.accessSync) };
});
afterEach(() => vi.resetAllMocks());

/** Twenty numbered lines, with more lines after some of them. */
const lines = (after = {}, end = "\n") =>
  Array.from({ length: 20 }, (_, row) => [row, ...(after[row] ?? [])].join(end) + end).join("");

/** The patch that a member leaves who writes these files, or does this, in a copy. */
async function patchBy(at, key, work) {
  const copy = await at.open(key);
  if (typeof work === "function") work(copy.top);
  else writeFiles(copy.top, work);
  await copy.close();
  return at.patch(key);
}

const resultsOf = (results) => results.map(({ result }) => result);

/** Every entry of a folder but `.git`, with its mode and content. */
function contentOf(top) {
  const names = fs.readdirSync(top, { recursive: true }).filter((name) => !/^\.git(?![a-z])/.test(name));
  return Object.fromEntries(
    names.map((name) => {
      const [path, stats] = [join(top, name), fs.lstatSync(join(top, name))];
      if (stats.isSymbolicLink()) return [name, `-> ${fs.readlinkSync(path)}`];
      return [name, stats.isFile() ? [stats.mode, fs.readFileSync(path, "latin1")] : "folder"];
    }),
  );
}

test.for(["\n", "\r\n"])(
  "three patches that each add a line to one untracked file all apply, with the line end %j",
  async (end) => {
    const at = project({ ".gitattributes": "* text=auto\n" });
    writeFiles(at.top, { "list.txt": lines({}, end) });
    const patches = [];
    for (const [key, row] of Object.entries({ a: 5, b: 6, c: 7 }))
      patches.push(await patchBy(at, key, { "list.txt": lines({ [row]: [key] }, end) }));
    writeFiles(at.top, { "list.txt": lines({ 9: ["mine"] }, end) });
    const index = fs.readFileSync(join(at.top, ".git", "index"));

    expect(resultsOf(await applyPatches(at.top, patches))).toEqual(["applied", "applied", "applied"]);
    expect(resultsOf(await applyPatches(at.top, patches))).toEqual(["present", "present", "present"]);

    expect(read(at.top, "list.txt")).toBe(lines({ 5: ["a"], 6: ["b"], 7: ["c"], 9: ["mine"] }, end));
    expect(fs.readFileSync(join(at.top, ".git", "index"))).toEqual(index);
    expect(fs.readdirSync(at.top).toSorted()).toEqual([".git", ".gitattributes", "list.txt"]);
    expect(fs.readdirSync(join(at.dir, "run")).filter((name) => name.startsWith("."))).toEqual([]);
  },
);

test("a patch in conflict is left out whole, and counts as present once it is merged by hand", async () => {
  const at = project({ "list.txt": lines() });
  const a = await patchBy(at, "a", { "list.txt": lines({ 19: ["a"] }) });
  const b = await patchBy(at, "b", { "b.txt": "b\n", "list.txt": lines({ 2: ["early"], 19: ["b"] }) });
  const c = await patchBy(at, "c", { "c.txt": "c\n" });

  expect(await applyPatches(at.top, [a, b, at.patch("gone"), c])).toMatchObject([
    { result: "applied", files: ["list.txt"] },
    { result: "conflict", files: ["list.txt"] },
    { result: "missing" },
    { result: "applied" },
  ]);
  expect([read(at.top, "list.txt"), fs.existsSync(join(at.top, "b.txt"))]).toEqual([
    lines({ 19: ["a"] }),
    false,
  ]);

  writeFiles(at.top, { "b.txt": "b\n", "list.txt": lines({ 19: ["a", "b"] }) });
  expect(resultsOf(await checkPatches(at.top, [a, b]))).toEqual(["present", "applied"]);
  writeFiles(at.top, { "list.txt": lines({ 2: ["early"], 10: ["b"], 19: ["a"] }) });
  expect(resultsOf(await checkPatches(at.top, [b]))).toEqual(["conflict"]);
  writeFiles(at.top, { "list.txt": lines({ 2: ["early"], 19: ["a", "b"] }) });
  expect(resultsOf(await checkPatches(at.top, [a, b]))).toEqual(["present", "present"]);
});

test("a member that goes on has its earlier changes, also where the checkout has changed close to them", async () => {
  const at = project({ "list.txt": lines() });
  const earlierPatch = await patchBy(at, "a", { "list.txt": lines({ 5: ["a"] }) });
  writeFiles(at.top, { "list.txt": lines({ 6: ["mine"] }) });

  const copy = await at.open("a", { earlierPatch, patchFile: at.patch("next") });

  expect([copy.misfits, read(copy.top, "list.txt")]).toEqual([[], lines({ 5: ["a"], 6: ["mine"] })]);
  await copy.close();
});

test("a file that is saved while the patch is merged keeps that edit", async () => {
  const at = project();
  const patch = await patchBy(at, "a", { "a.txt": "two\n" });
  const real = writeFile.getMockImplementation();
  writeFile.mockImplementation((path, ...rest) => {
    if (String(path).endsWith("new-0")) writeFiles(at.top, { "a.txt": "one, saved\n" });
    return real(path, ...rest);
  });

  expect(await applyPatches(at.top, [patch])).toMatchObject([{ detail: "a.txt was edited meanwhile" }]);
  expect(read(at.top, "a.txt")).toBe("one, saved\n");
});

const ODD_NAMES = ["a b.txt", "文件.txt", "-x", 'q"uo\\te', "new\nline", "[id].tsx", ":(top)*"];

function mixedProject() {
  const at = project({
    ...Object.fromEntries(ODD_NAMES.map((name) => [name, "old\n"])),
    "image.bin": Buffer.concat([Buffer.alloc(1), randomBytes(5000)]),
    "run.sh": "true\n",
    "private.txt": "one\n",
    "deep/down/gone.txt": "gone\n",
    "to-link": "file\n",
    "to-folder": "file\n",
    "to-file/inner.txt": "inner\n",
  });
  fs.chmodSync(join(at.top, "private.txt"), 0o600);
  return at;
}

function changeEverything(top) {
  for (const name of ["deep", "to-link", "to-folder", "to-file"])
    fs.rmSync(join(top, name), { recursive: true });
  fs.chmodSync(join(top, "run.sh"), 0o755);
  fs.symlinkSync("run.sh", join(top, "to-link"));
  fs.appendFileSync(join(top, "image.bin"), Buffer.from([0, 255]));
  writeFiles(top, {
    ...Object.fromEntries(ODD_NAMES.map((name) => [name, "no line end"])),
    "private.txt": "two\n",
    "to-folder/new/inner.txt": "inner\n",
    "to-file": "file\n",
    empty: "",
  });
}

test.for(["with its base", "as version 0.2 stored it"])(
  "binary files, modes, links, deletions and odd names arrive as the member left them, from a patch %s",
  async (form, context) => {
    needsPosixFiles(context);
    const at = mixedProject();
    let wanted;
    const patch = await patchBy(at, "a", (top) => (changeEverything(top), (wanted = contentOf(top))));
    if (form !== "with its base") fs.rmSync(`${patch}.base`);

    expect(await applyPatches(at.top, [patch, patch])).toMatchObject([
      { result: "applied" },
      { result: "present" },
    ]);
    expect(await checkPatches(at.top, [patch])).toMatchObject([{ result: "present" }]);
    expect(contentOf(at.top)).toEqual(wanted);
  },
);

test("a full disk, a read-only file or a failed rename leaves every file as it was", async (context) => {
  needsPosixFiles(context);
  const at = mixedProject();
  const patch = await patchBy(at, "a", changeEverything);
  const before = contentOf(at.top);
  const failures = [
    [writeFile, "ENOSPC", (path) => String(path).endsWith("new-9")],
    [fs.accessSync, "EACCES", (path) => String(path).endsWith("run.sh")],
    [fs.renameSync, "EPERM", (from, to) => String(from).includes("new-") && String(to).endsWith("文件.txt")],
  ];
  for (const [call, code, fails] of failures) {
    const real = call.getMockImplementation();
    call.mockImplementation((...args) => {
      if (fails(...args)) throw new Error(code);
      return real(...args);
    });

    expect(await applyPatches(at.top, [patch])).toMatchObject([{ result: "failed", detail: code }]);
    expect(contentOf(at.top)).toEqual(before);
    call.mockReset();
  }
});

test("no patch writes outside the checkout, into .git or through a link", async (context) => {
  needsPosixFiles(context);
  const at = project({ "lib/a.txt": "one\n" });
  const outside = join(at.dir, "outside");
  const made = await patchBy(at, "made", { "lib/a.txt": "two\n" });
  writeFiles(outside, { "a.txt": "one\n" });
  fs.rmSync(join(at.top, "lib"), { recursive: true });
  fs.symlinkSync(outside, join(at.top, "lib"));
  const adding = (name, mode = "100644") =>
    `diff --git a/${name} b/${name}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+../outside\n\\ No newline at end of file\n`;
  const texts = [
    ...["../outside/b", ".git/b", "sub/.GIT/b", "lib/b"].map((name) => adding("fine") + adding(name)),
    adding("link", "120000") + adding("link/b"),
    "no patch at all\n",
  ];
  const written = texts.map((text, row) => (fs.writeFileSync(at.patch(row), text), at.patch(row)));
  const before = contentOf(at.top);

  const results = resultsOf(await applyPatches(at.top, [made, ...written]));

  expect(results).toEqual(results.map(() => expect.stringMatching(/conflict|failed/)));
  expect([contentOf(at.top), fs.readdirSync(outside), read(outside, "a.txt")]).toEqual([
    before,
    ["a.txt"],
    "one\n",
  ]);
  expect(fs.existsSync(join(at.top, ".git", "b"))).toBe(false);
});

test("a file with a filter is merged by its bytes, and the filter does not run", async (context) => {
  needsPosixFiles(context);
  const at = project({ "a.txt": "one\n" }, async (argv) => argv);
  const mark = join(at.dir, "ran");
  for (const way of ["clean", "smudge"])
    git(at.top, "config", `filter.rot.${way}`, `touch '${mark}'; tr a-z n-za-m`);
  commitFiles(at.top, { ".gitattributes": "secret.txt filter=rot\n", "secret.txt": "secret\n" });
  const patch = await patchBy(at, "a", { "secret.txt": "secret\nmore\n" });
  fs.rmSync(mark);

  expect(resultsOf(await applyPatches(at.top, [patch]))).toEqual(["applied"]);
  expect([read(at.top, "secret.txt"), fs.existsSync(mark)]).toEqual(["secret\nmore\n", false]);
});

test("a repository with SHA-256 ids takes a binary patch", async () => {
  const at = project(null);
  git(at.top, "init", "--quiet", "--object-format=sha256");
  commitFiles(at.top, { "a.bin": "\0one" });
  await applyPatches(at.top, [await patchBy(at, "a", { "a.bin": "\0two" })]);
  expect(read(at.top, "a.bin")).toBe("\0two");
});

test("patches are merged into one that names what conflicts, and that applies three-way itself", async () => {
  const at = project({ "list.txt": lines(), "old.txt": "old\n" });
  const patches = [
    await patchBy(at, "a", { "list.txt": lines({ 5: ["a"] }), "a.test.js": "test\n" }),
    await patchBy(at, "b", { "list.txt": lines({ 5: ["b"] }), "b.test.js": "test\n" }),
    await patchBy(at, "c", (top) => {
      writeFiles(top, { "list.txt": lines({ 6: ["c"] }) });
      fs.rmSync(join(top, "old.txt"));
    }),
  ];
  const whole = at.patch("whole");

  const results = await mergePatches(at.top, patches, whole);

  expect(results).toMatchObject([
    { result: "applied" },
    { result: "conflict", files: ["list.txt"] },
    { result: "applied" },
  ]);
  expect(git(at.top, "status", "--short")).toBe("");
  expect(await patchedFiles(whole)).toEqual([
    { path: "a.test.js", kind: "added" },
    { path: "list.txt", kind: "modified" },
    { path: "old.txt", kind: "deleted" },
  ]);
  expect(await keepFiles(whole, at.patch("new"), ({ kind }) => kind === "added")).toEqual(["a.test.js"]);
  git(at.top, "apply", at.patch("new"));
  writeFiles(at.top, { "list.txt": lines({ 7: ["mine"] }) });
  expect(await applyPatches(at.top, [whole])).toMatchObject([{ files: ["list.txt", "old.txt"] }]);
  expect(read(at.top, "list.txt")).toBe(lines({ 5: ["a"], 6: ["c"], 7: ["mine"] }));
});

test("two patches overlap exactly if git apply cannot take one after the other", async () => {
  const at = project({ "list.txt": lines() });
  const candidate = async (id, text) => {
    const patch = await patchBy(at, id, { "list.txt": text });
    return { id, patch, sections: await sectionsOf(fs.readFileSync(patch)), isPresent: false };
  };
  const first = await candidate("first", lines().replace("\n8\n", "\neight\n"));
  const others = [];
  for (const row of [4, 5, 10, 11]) others.push(await candidate(`at${row}`, lines({ [row]: ["new"] })));
  git(at.top, "apply", first.patch);
  const isRejected = ({ patch }) => {
    try {
      git(at.top, "apply", "--check", patch);
      return false;
    } catch {
      return true;
    }
  };

  const overlaps = others.map((other) => findOverlaps([first, other]).length > 0);

  expect([overlaps, others.map(isRejected)]).toEqual(Array(2).fill([false, true, true, false]));
  const later = await candidate("later", lines().replace("\n8\n", "\nEight\n"));
  expect(findOverlaps([{ ...first, isPresent: true }, later])).toEqual([]);
});
