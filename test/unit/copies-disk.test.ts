import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { statfs } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { changedFiles, Copies } from "../../src/host/git/copies.ts";
import { project, read } from "../support/copies.ts";
import { needsPosixFiles } from "../support/windows.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, statfs: vi.fn(real.statfs) };
});
vi.mock("node:os", async (original) => {
  const real = await original();
  return { ...real, hostname: vi.fn(real.hostname) };
});
const { platform } = process;
const pretendPlatform = (value) => Object.defineProperty(process, "platform", { value });
afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllEnvs();
  pretendPlatform(platform);
});

const MB = 1024 * 1024;
const lines = (changed = {}) => Array.from({ length: 20 }, (_, row) => `${changed[row] ?? row}\n`).join("");

/** The bytes below a folder, without hard links. */
function sizeOf(folder) {
  const sizes = fs.readdirSync(folder, { recursive: true }).map((name) => {
    const stats = fs.lstatSync(join(folder, name), { throwIfNoEntry: false });
    return stats?.isFile() && stats.nlink === 1 ? stats.size : 0;
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

const diskOf = (root, bytes) =>
  statfs.mockImplementation(async () => ({ bsize: 1, blocks: bytes, bavail: bytes - sizeOf(root) }));

function amendAndPrune(top, files) {
  writeFiles(top, files);
  git(top, "commit", "--all", "--amend", "--message=Amended");
  git(top, "reflog", "expire", "--expire=now", "--all");
  git(top, "gc", "--prune=now");
}

test("large files, tracked or not, are in a copy once, and a change to one still makes a patch", async () => {
  const { top, root, open, patch } = project({ "tracked.bin": randomBytes(2 * MB) });
  writeFiles(top, { "untracked.bin": randomBytes(3 * MB) });
  const copy = await open();
  expect(sizeOf(root)).toBeLessThan(5.1 * MB);
  for (const name of ["tracked.bin", "untracked.bin"]) fs.appendFileSync(join(copy.cwd, name), "more");
  await copy.close();
  git(top, "apply", patch());
  for (const name of ["tracked.bin", "untracked.bin"]) expect(read(top, name).endsWith("more")).toBe(true);
});

test("a patch fits uncommitted work that has been edited in the checkout meanwhile", async () => {
  const { top, open, patch } = project({ "a.txt": lines() });
  writeFiles(top, { "a.txt": lines({ 10: "dirty" }) });
  const copy = await open();
  writeFiles(copy.cwd, { "a.txt": lines({ 0: "member", 10: "dirty" }) });
  writeFiles(top, { "a.txt": lines({ 10: "dirty", 19: "person" }) });
  await copy.close();
  git(top, "apply", patch());
  expect(read(top, "a.txt")).toBe(lines({ 0: "member", 10: "dirty", 19: "person" }));
});

test("if both sides change a large untracked file, the patch has the member's text and overwrites nothing", async () => {
  const { top, open, patch } = project();
  const text = "line\n".repeat(MB / 4);
  writeFiles(top, { "data.txt": text });
  const copy = await open();
  writeFiles(copy.cwd, { "data.txt": `member\n${text}`, "a.txt": "two\n" });
  writeFiles(top, { "data.txt": `${text}person\n` });
  await copy.close();
  expect(read(patch()).includes("+member\n")).toBe(true);
  expect(() => git(top, "apply", patch())).toThrow("data.txt");
  git(top, "apply", "--exclude=data.txt", patch());
  expect(read(top, "a.txt")).toBe("two\n");
});

test("four copies take turns on a disk with room for one, and leave no patch if none is wanted", async () => {
  const { dir, top, root, open, left } = project();
  writeFiles(top, { "big.bin": Buffer.alloc(10 * MB) });
  diskOf(root, 40 * MB);
  const sizes = await Promise.all(
    ["a", "b", "c", "d"].map(async (key) => {
      const copy = await open(key, { patchFile: undefined });
      writeFiles(copy.cwd, { "scratch.js": "try()" });
      const size = fs.globSync("*/files/*/big.bin", { cwd: root }).length;
      await copy.close();
      return size;
    }),
  );
  expect([sizes, left(), fs.existsSync(join(dir, "run"))]).toEqual([[1, 1, 1, 1], [], false]);
});

test("a copy that does not fit is refused, and one that waits for room can be cancelled", async () => {
  const { top, root, open, left } = project();
  writeFiles(top, { "big.bin": Buffer.alloc(10 * MB) });
  diskOf(root, 30 * MB);
  await expect(open()).rejects.toThrow(/needs 35 MB in .* and 30 MB are free/);
  expect(left()).toEqual([]);

  diskOf(root, 40 * MB);
  const first = await open();
  const cancel = new AbortController();
  const second = open("b", { signal: cancel.signal });
  await vi.waitUntil(() => statfs.mock.calls.length === 3 && left().length === 2, { timeout: 20_000 });
  cancel.abort(new Error("stopped"));
  await expect(second).rejects.toThrow("stopped");
  await first.close();
  expect(left()).toEqual([]);
});

test.each(["loose", "packed"])("a copy and its patch outlast the pruning of %s objects", async (kind) => {
  const { top, open, patch } = project({ "a.txt": lines() });
  if (kind === "packed") git(top, "gc");
  const copy = await open();
  writeFiles(copy.cwd, { "a.txt": lines({ 0: "member" }) });
  amendAndPrune(top, { "a.txt": lines({ 19: "person" }) });
  expect(git(copy.cwd, "diff", "HEAD")).toContain("+member");
  await copy.close();
  git(top, "apply", patch());
  expect(read(top, "a.txt")).toBe(lines({ 0: "member", 19: "person" }));
});

test("core.ignoreStat hides no edit", async () => {
  const { dir, open, patch } = project();
  writeFiles(dir, { gitconfig: "[core]\nignoreStat = true\n" });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(dir, "gitconfig"));
  const copy = await open();
  writeFiles(copy.cwd, { "a.txt": "two\n" });
  await copy.close();
  expect(await changedFiles(patch())).toEqual(["a.txt"]);
});

test.each([(top) => join(top, ".git", "private"), () => ".git/private"])(
  "what the repository's own core.excludesFile ignores is in no copy and no patch",
  async (pathIn) => {
    const { top, open, patch } = project();
    writeFiles(top, { ".git/private": "*.secret\n", "old.secret": "key" });
    git(top, "config", "core.excludesFile", pathIn(top));
    const copy = await open();
    writeFiles(copy.cwd, { "new.secret": "key", "a.txt": "two\n" });
    expect(fs.existsSync(join(copy.cwd, "old.secret"))).toBe(false);
    await copy.close();
    expect(await changedFiles(patch())).toEqual(["a.txt"]);
  },
);

test("a patch applies through the checkout's filters, which run only confined, and the member can go on", async (context) => {
  needsPosixFiles(context);
  // The filters fail unless the stand-in for the sandbox has started them, without the API key.
  const confine = async (argv) => ["env", "CONFINED=yes", ...argv];
  vi.stubEnv("DEEPSEEK_API_KEY", "key");
  const { top, open, patch } = project({ ".gitattributes": "*.r filter=rot\n*.s filter=strip\n" }, confine);
  const filters = {
    "rot.clean": "tr a-zA-Z n-za-mN-ZA-M",
    "rot.smudge": "tr a-zA-Z n-za-mN-ZA-M",
    "strip.clean": "sed /output/d",
  };
  const configure = (prefix) => {
    for (const [key, command] of Object.entries(filters))
      git(top, "config", `filter.${key}`, prefix + command);
  };
  configure("");
  commitFiles(top, { "edit.r": "old\n", "gone.r": "gone\n", "book.s": "code\noutput\n" });
  configure('test "$CONFINED$DEEPSEEK_API_KEY" = yes && ');
  const edits = { "edit.r": "new\n", "made.r": "made\n", "book.s": "more\noutput\n", "plain.txt": "plain\n" };
  const held = (folder) => Object.fromEntries(Object.keys(edits).map((name) => [name, read(folder, name)]));

  const copy = await open();
  writeFiles(copy.cwd, edits);
  fs.rmSync(join(copy.cwd, "gone.r"));
  await copy.close();
  const again = await open("a", { earlierPatch: patch(), patchFile: patch("again") });
  expect([again.misfits, held(again.cwd)]).toEqual([[], edits]);
  await again.close();

  configure("");
  git(top, "apply", patch("again"));
  expect([held(top), fs.existsSync(join(top, "gone.r"))]).toEqual([edits, false]);
});

test("the copy of a blobless clone fetches what it lacks, and cannot push", async () => {
  const { dir, top, open } = project();
  commitFiles(top, { "a.txt": "two\n" });
  git(top, "config", "uploadpack.allowFilter", "true");
  git(dir, "clone", "--filter=blob:none", `file://${top}`, "blobless");
  const copy = await open("a", { workspace: join(dir, "blobless") });
  expect(git(copy.cwd, "diff", "HEAD~1")).toContain("-one\n+two");
  expect(() => git(copy.cwd, "push", "origin", "HEAD:refs/heads/mine")).toThrow("a-copy-cannot-push");
  await copy.close();
});

test("a copy that version 0.2 left becomes a patch", async () => {
  const { dir, top, copies, patch } = project();
  const root = join(dir, "runs", "copies");
  const [files, tracker] = [join(root, "a", "files", basename(top)), join(root, "a", "tracker")];
  writeFiles(files, { "a.txt": "one\n", "untracked.txt": "u\n" });
  const track = (...args) => git(files, "--git-dir", tracker, "--work-tree", files, ...args);
  track("init");
  writeFiles(tracker, { "objects/info/alternates": `${join(top, ".git", "objects")}\n` });
  track("add", "--all");
  const manifest = { name: basename(top), base: track("write-tree").trim(), linked: [], file: patch() };
  const owner = `a.${process.pid}@${encodeURIComponent(hostname())}`;
  writeFiles(root, { "a/copy.json": JSON.stringify(manifest), [owner]: "" });
  writeFiles(files, { "a.txt": "two\n", "untracked.txt": "mine\n" });

  expect(await copies.recover([join(dir, "copies"), root])).toEqual([]);
  expect([fs.readdirSync(root), await changedFiles(patch())]).toEqual([[], ["a.txt", "untracked.txt"]]);
});

test("a Mac recovers its copies under another host name", async () => {
  const { root, open, patch, left } = project();
  pretendPlatform("darwin");
  hostname.mockReturnValue("at-home.local");
  writeFiles((await open()).cwd, { "a.txt": "two\n" });
  hostname.mockReturnValue("dhcp-17");
  await new Copies().recover([root]);
  expect([left(), await changedFiles(patch())]).toEqual([[], ["a.txt"]]);
});

test("on Windows a continued member gets a new path, and Git takes long paths in a copy", async () => {
  const { open, patch } = project();
  pretendPlatform("win32");
  const first = await open();
  expect(git(first.cwd, "config", "core.longpaths")).toBe("true\n");
  writeFiles(first.cwd, { "a.txt": "two\n" });
  await first.close();
  const second = await open("a", { earlierPatch: patch() });
  expect([second.cwd === first.cwd, read(second.cwd, "a.txt")]).toEqual([false, "two\n"]);
  await second.close();
});
