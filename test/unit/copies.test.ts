import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changedFiles } from "../../src/host/git/copies.ts";
import { allCopiesFolders, copiesFolder } from "../../src/host/git/places.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { project, read } from "../support/copies.ts";
import { needsPosixFiles } from "../support/windows.ts";

const node = (cwd, code) => execFileSync(process.execPath, ["-p", code], { cwd, encoding: "utf8" }).trim();

/** Every file below a folder with its content, `.git` included. */
function contents(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, "latin1")]));
}

test("a copy has the history, the index and the uncommitted work, and its patch has only its own changes", async (context) => {
  needsPosixFiles(context);
  const { top, open, patch, left } = project({
    "a.txt": "one\n",
    "gone.txt": "x\n",
    "old/b.txt": "b\n",
    "run.sh": "ls\n",
  });
  git(top, "tag", "v1");
  git(top, "switch", "--quiet", "--create", "feature");
  writeFiles(top, { "a.txt": "one\ntwo\n", "staged.txt": "s\n", "new/untracked.txt": "u\n" });
  git(top, "add", "staged.txt");
  fs.rmSync(join(top, "gone.txt"));
  fs.symlinkSync("a.txt", join(top, "link"));
  const status = git(top, "status", "--short", "--branch");
  const before = contents(top);

  const copy = await open();
  expect(git(copy.cwd, "status", "--short", "--branch")).toBe(status);
  expect(git(copy.cwd, "log", "--format=%s%d")).toBe(git(top, "log", "--format=%s%d"));
  writeFiles(copy.cwd, { "a.txt": "one\ntwo\nthree\n", "new/untracked.txt": "changed\n", "made.txt": "m\n" });
  git(copy.cwd, "commit", "--quiet", "--all", "--message=Mine");
  fs.rmSync(join(copy.cwd, "old"), { recursive: true });
  fs.chmodSync(join(copy.cwd, "run.sh"), 0o755);
  await copy.close();

  expect(contents(top)).toEqual(before);
  expect(left()).toEqual([]);
  expect(await changedFiles(patch())).toEqual([
    "a.txt",
    "made.txt",
    "new/untracked.txt",
    "old/b.txt",
    "run.sh",
  ]);
  git(top, "apply", patch());
  expect([read(top, "a.txt"), read(top, "made.txt")]).toEqual(["one\ntwo\nthree\n", "m\n"]);
  expect(fs.statSync(join(top, "run.sh")).mode & 0o100).toBe(0o100);
});

test("a copy with no changes leaves no patch", async () => {
  const { open, patch } = project();
  await (await open()).close();
  expect([fs.existsSync(patch()), await changedFiles(patch())]).toEqual([false, []]);
});

test("installed packages load at any depth, and the project's own resolve to the copy", async (context) => {
  needsPosixFiles(context);
  const { top, open, patch } = project({
    ".gitignore": "node_modules/\ndist/\n",
    "packages/lib/index.js": "module.exports = 'checkout'",
    "packages/app/index.js": "module.exports = ['@my/lib', 'lib', 'dep', 'inner'].map(require).join()",
  });
  writeFiles(top, {
    "node_modules/.pnpm/dep@1/node_modules/dep/index.js": "module.exports = 'dep'",
    "node_modules/.cache/old": "",
    "packages/app/node_modules/inner/index.js": "module.exports = 'inner'",
    "dist/out.js": "",
  });
  for (const folder of ["@my", ".bin"]) fs.mkdirSync(join(top, "node_modules", folder));
  fs.symlinkSync("../../packages/lib", join(top, "node_modules/@my/lib"));
  fs.symlinkSync("../@my/lib/index.js", join(top, "node_modules/.bin/lib"));
  fs.symlinkSync(".pnpm/dep@1/node_modules/dep", join(top, "node_modules/dep"));
  fs.symlinkSync("nowhere", join(top, "node_modules/broken"));
  fs.symlinkSync(join(top, "packages/lib"), join(top, "packages/app/node_modules/lib"));
  const before = contents(top);

  const copy = await open();
  writeFiles(copy.cwd, { "packages/lib/index.js": "module.exports = 'copy'", "node_modules/.cache/new": "" });
  expect(node(copy.cwd, "require('./packages/app')")).toBe("copy,copy,dep,inner");
  expect(read(copy.cwd, "node_modules/.bin/lib")).toContain("copy");
  expect(git(copy.cwd, "status", "--short")).toBe(" M packages/lib/index.js\n");
  expect(copy.leftOut).toEqual(["dist"]);
  await copy.close();

  expect(await changedFiles(patch())).toEqual(["packages/lib/index.js"]);
  expect(contents(top)).toEqual(before);
});

test("a Python environment of any name is linked and reported, and stays out of the patch", async () => {
  const { top, open, patch } = project({ ".gitignore": "env3/\nvendor/\n" });
  writeFiles(top, {
    "env3/pyvenv.cfg": "",
    "env3/lib/six.py": "six",
    "api/.venv/.gitignore": "*",
    "api/.venv/pyvenv.cfg": "",
    "api/.venv/lib/flask.py": "flask",
    "vendor/gem/gem.rb": "gem",
  });
  const copy = await open();
  const installed = ["env3/lib/six.py", "api/.venv/lib/flask.py", "vendor/gem/gem.rb"];
  expect(installed.map((file) => read(copy.cwd, file))).toEqual(["six", "flask", "gem"]);
  expect(copy.python).toEqual(["api/.venv", "env3"]);
  fs.rmSync(join(copy.cwd, ".gitignore"));
  await copy.close();
  expect(await changedFiles(patch())).toEqual([".gitignore"]);
});

test("a workspace below the top of its repository gets the whole repository, and its patch applies there", async () => {
  const { top, open, patch } = project({ "shared.txt": "shared\n", "app/a.txt": "one\n" });
  const copy = await open("a", { workspace: join(top, "app") });
  expect(read(copy.cwd, "../shared.txt")).toBe("shared\n");
  writeFiles(copy.cwd, { "a.txt": "two\n" });
  await copy.close();
  git(join(top, "app"), "apply", patch());
  expect(read(top, "app/a.txt")).toBe("two\n");
});

test.each([
  ["no commit", ({ top }) => (fs.rmSync(join(top, ".git"), { recursive: true }), git(top, "init"), top)],
  ["a detached HEAD", ({ top }) => (git(top, "switch", "--detach"), top)],
  [
    "a sparse checkout",
    ({ top }) => {
      commitFiles(top, { "far/away.txt": "" });
      git(top, "sparse-checkout", "set", "--sparse-index", "near");
      return top;
    },
  ],
  ["a split index", ({ top }) => (git(top, "update-index", "--split-index"), top)],
  ["a linked worktree", ({ top, dir }) => (git(top, "worktree", "add", "../linked"), join(dir, "linked"))],
  [
    "a shallow history",
    ({ top, dir }) => {
      git(top, "commit", "--allow-empty", "--message=Second");
      git(dir, "clone", "--depth=1", `file://${top}`, "shallow");
      return join(dir, "shallow");
    },
  ],
])("a repository with %s is copied", async (_, prepare) => {
  const made = project();
  const workspace = prepare(made);
  const copy = await made.open("a", { workspace });
  const state = (cwd) =>
    git(cwd, "status", "--short", "--branch").replace(/\.\.\..*/, "") + git(cwd, "rev-list", "--all");
  expect(state(copy.cwd)).toBe(state(workspace));
  writeFiles(copy.cwd, { "a.txt": "two\n" });
  await copy.close();
  git(workspace, "apply", made.patch());
  expect(read(workspace, "a.txt")).toBe("two\n");
});

test("submodules come with their uncommitted work, and changes in any inner repository are in the patch", async () => {
  const library = project({ "lib.txt": "lib\n" });
  const { top, open, patch } = project();
  for (const name of ["sub", "unused"])
    git(top, "-c", "protocol.file.allow=always", "submodule", "add", library.top, name);
  git(top, "commit", "--message=Add submodules");
  git(top, "submodule", "deinit", "--force", "unused");
  writeFiles(top, { "sub/lib.txt": "lib\ndirty\n" });
  commitFiles(join(top, "inner"), { "inner.txt": "inner\n" });

  const copy = await open();
  expect(git(copy.cwd, "status", "--short")).toBe(git(top, "status", "--short"));
  writeFiles(copy.cwd, {
    "sub/lib.txt": "lib\ndirty\nmine\n",
    "sub/new.txt": "n\n",
    "inner/inner.txt": "mine\n",
  });
  commitFiles(join(copy.cwd, "made"), { "made.txt": "made\n" });
  await copy.close();

  expect(await changedFiles(patch())).toEqual([
    "inner/inner.txt",
    "made/made.txt",
    "sub/lib.txt",
    "sub/new.txt",
  ]);
  git(top, "apply", patch());
  expect(read(top, "sub/lib.txt")).toBe("lib\ndirty\nmine\n");
});

test("odd names, binary files and CRLF line ends survive the copy and the patch", async (context) => {
  needsPosixFiles(context);
  const names = ["-rf", "a b.txt", 'q"uote', "line\nbreak", "tab\there", "中文.md", ":(glob)*", "$(touch x)"];
  const bytes = Buffer.from(Array.from({ length: 512 }, (_, index) => index % 256));
  const { top, open, patch } = project({
    ...Object.fromEntries(names.map((name) => [name, "old\n"])),
    ".gitattributes": "*.bat text eol=crlf\n",
    "run.bat": "one\r\ntwo\r\n",
    "image.bin": bytes,
  });
  const copy = await open();
  expect(read(copy.cwd, "run.bat")).toBe("one\r\ntwo\r\n");
  writeFiles(copy.cwd, Object.fromEntries(names.map((name) => [name, `${read(copy.cwd, name)}new\n`])));
  writeFiles(copy.cwd, { "image.bin": Buffer.from(bytes.toReversed()), "run.bat": "one\r\nthree\r\n" });
  await copy.close();

  expect((await changedFiles(patch())).toSorted()).toEqual([...names, "image.bin", "run.bat"].toSorted());
  git(top, "apply", patch());
  expect(names.map((name) => read(top, name))).toEqual(names.map(() => "old\nnew\n"));
  expect(fs.readFileSync(join(top, "image.bin"))).toEqual(Buffer.from(bytes.toReversed()));
  expect(read(top, "run.bat")).toBe("one\r\nthree\r\n");
});

test("files, folders and links may take each other's place, before the copy and in it", async (context) => {
  needsPosixFiles(context);
  const { top, open, patch } = project({
    "was-folder/x": "x\n",
    "real/x": "x\n",
    file: "f\n",
    "folder/y": "y\n",
  });
  fs.rmSync(join(top, "was-folder"), { recursive: true });
  fs.symlinkSync("real", join(top, "was-folder"));
  const copy = await open();
  expect(fs.readlinkSync(join(copy.cwd, "was-folder"))).toBe("real");
  for (const name of ["file", "folder"]) fs.rmSync(join(copy.cwd, name), { recursive: true });
  writeFiles(copy.cwd, { "file/inside": "i\n" });
  fs.symlinkSync("real", join(copy.cwd, "folder"));
  await copy.close();
  expect(await changedFiles(patch())).toEqual(["file", "file/inside", "folder", "folder/y"]);
});

test("no filter, monitor or hook of the checkout or of the copy is run", async () => {
  const { dir, top, open, patch } = project({
    "a.txt": "one\n",
    ".gitattributes": "* filter=mark diff=mark\n",
  });
  const mark = `touch '${join(dir, "ran")}'`;
  const configure = (cwd) => {
    for (const key of ["filter.mark.clean", "filter.mark.smudge", "diff.mark.textconv", "core.fsmonitor"])
      git(cwd, "config", key, mark);
    writeFiles(cwd, { ".git/hooks/post-index-change": `#!/bin/sh\n${mark}\n`, "a.txt": `${cwd}\n` });
    fs.chmodSync(join(cwd, ".git/hooks/post-index-change"), 0o755);
  };
  configure(top);
  const copy = await open();
  configure(copy.cwd);
  await copy.close();
  expect([fs.existsSync(join(dir, "ran")), await changedFiles(patch())]).toEqual([false, ["a.txt"]]);
  git(top, "status");
  expect(fs.existsSync(join(dir, "ran"))).toBe(true);
});

test("a continued member finds its changes in the same place, whatever the checkout has taken of them", async () => {
  const { top, open, patch } = project({ kept: "1\n", taken: "1\n", clash: "1\n" });
  const first = await open();
  writeFiles(first.cwd, { kept: "2\n", taken: "2\n", clash: "2\n" });
  await first.close();
  const again = (name) => open("a", { earlierPatch: patch(), patchFile: patch(name) });

  const second = await again("second");
  expect([second.cwd, second.misfits, read(second.cwd, "clash")]).toEqual([first.cwd, [], "2\n"]);
  await second.close();
  expect(read(patch("second"))).toBe(read(patch()));

  writeFiles(top, { taken: "2\n", clash: "3\n" });
  const third = await again("third");
  expect(["kept", "taken", "clash"].map((name) => read(third.cwd, name))).toEqual(["2\n", "2\n", "3\n"]);
  expect(third.misfits).toEqual(["clash"]);
  await third.close();
  expect(await changedFiles(patch("third"))).toEqual(["kept"]);

  fs.rmSync(patch());
  const fourth = await again("fourth");
  expect(fourth.misfits).toBe("missing");
  await fourth.close();
});

test("a fifth copy waits for a place, and one that is cancelled takes none", async () => {
  const { open, left } = project();
  const four = await Promise.all(["a", "b", "c", "d"].map((key) => open(key)));
  const cancel = new AbortController();
  const [cancelled, fifth] = [open("e", { signal: cancel.signal }), open("f")];
  cancel.abort(new Error("stopped"));
  await expect(cancelled).rejects.toThrow("stopped");
  const folders = () => left().filter((name) => !name.includes("@"));
  expect(folders()).toEqual(["a", "b", "c", "d"]);

  await four[0].close();
  const last = await fifth;
  expect(folders()).toEqual(["b", "c", "d", "f"]);
  await Promise.all([...four, last].map((copy) => copy.close()));
  expect(left()).toEqual([]);
});

test("places go to the earliest requests, however long these take to find their folders", async () => {
  const { open, request, left } = project();
  const located = Promise.withResolvers();
  const slow = open("a", { locate: () => located.promise });
  const [b, c, d, e] = ["b", "c", "d", "e"].map((key) => open(key));
  await Promise.all([b, c, d]);
  located.resolve(request());
  await slow;
  expect(left().filter((name) => !name.includes("@"))).toEqual(["a", "b", "c", "d"]);
  await Promise.all([slow, b, c, d, e].map(async (copy) => (await copy).close()));
});

test("a copy that is cancelled while it is being made leaves nothing", async () => {
  const { open, left } = project();
  const cancel = new AbortController();
  const opening = open("a", { signal: cancel.signal });
  cancel.abort(new Error("stopped"));
  await expect(opening).rejects.toThrow("stopped");
  expect(left()).toEqual([]);
});

test("the copy of a killed process becomes a patch, and that of a live one is left alone", async () => {
  const { root, request, copies, patch, left } = project();
  const program = `
    const { Copies } = await import(${JSON.stringify(import.meta.resolve("../../src/host/git/copies.ts"))});
    const request = ${JSON.stringify(request())};
    const copy = await new Copies().open({ ...request, locate: async () => request, signal: new AbortController().signal });
    (await import("node:fs")).writeFileSync(copy.cwd + "/a.txt", "two");
    console.log("ready");
    process.stdin.resume();`;
  const other = spawn(process.execPath, ["--input-type=module", "-e", program], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  try {
    await once(other.stdout, "data");
    await copies.recover([root]);
    expect([left().length, fs.existsSync(patch())]).toEqual([2, false]);
  } finally {
    other.kill("SIGKILL");
  }
  await once(other, "exit");
  expect(await copies.recover([root])).toEqual([]);
  expect([left(), await changedFiles(patch())]).toEqual([[], ["a.txt"]]);
});

test("if the patch cannot be written the copy is kept, until it can", async () => {
  const { dir, root, open, copies, patch, left } = project();
  const copy = await open();
  writeFiles(copy.cwd, { "a.txt": "two\n" });
  writeFiles(dir, { run: "a file where the folder should be" });
  await expect(copy.close()).rejects.toThrow(`the copy is kept in ${copy.cwd}`);
  fs.rmSync(join(dir, "run"));
  await copies.recover([root]);
  expect([left(), await changedFiles(patch())]).toEqual([[], ["a.txt"]]);
});

test("copies kept inside the checkout are not copied", async () => {
  const { top, open } = project();
  const root = join(top, "runs", "copies");
  const [first, second] = [await open("a", { root }), await open("b", { root })];
  expect(fs.readdirSync(second.cwd).toSorted()).toEqual([".git", "a.txt"]);
  await Promise.all([first.close(), second.close()]);
});

test("a copy that cannot be made or confined is refused with the reason", async () => {
  await expect(project(null).open()).rejects.toThrow("not in a Git repository");

  const { top, open } = project({ ".gitignore": "scratch/\n" });
  writeFiles(top, { "scratch/app/a.txt": "" });
  await expect(open("a", { workspace: join(top, "scratch/app") })).rejects.toThrow("ignores the workspace");

  using temporary = fs.mkdtempDisposableSync(join(tmpdir(), "ultracode-"));
  commitFiles(temporary.path, { "a.txt": "" });
  await expect(open("a", { workspace: temporary.path })).rejects.toThrow(
    "the workspace is in the temporary folder",
  );
});

test("copies are kept neither in runsDir nor in the temporary folder", async () => {
  const { dir } = project(null);
  const [home, runs, temporary] = [join(dir, "home"), join(dir, "runs"), join(tmpdir(), "home")];
  const usual = { home, runsDir: join(home, "ultracode") };
  expect(await copiesFolder(usual)).toBe(join(home, "copies-ultracode"));
  expect(await copiesFolder({ home, runsDir: temporary })).toBe(join(home, "copies-ultracode"));
  expect(await copiesFolder({ home, runsDir: home })).toBe(`${home}-copies`);
  expect(await copiesFolder({ home: temporary, runsDir: runs })).toBe(`${runs}-copies`);
  await expect(copiesFolder({ home: temporary, runsDir: temporary })).rejects.toThrow("temporary folder");
  expect(allCopiesFolders(usual)).toContain(join(home, "ultracode", "copies"));
});
