import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, writeFiles } from "../../scripts/support/repository.ts";
import { sourceFolders } from "../../src/host/git/python.ts";
import { patchedFiles } from "../../src/host/git/stored-patch.ts";
import { project, read } from "../support/copies.ts";
import { play } from "../support/workflow.ts";

async function patchOf(p, key, files, more = {}) {
  const copy = await p.open(key, more);
  writeFiles(copy.top, files);
  await copy.close();
  return p.patch(key);
}
const forCommand = (p, more = {}, commit?) =>
  p.open("x", { patchFile: undefined, command: { listsChanges: true, commit }, ...more });
const pathsIn = async (patch) => (await patchedFiles(patch)).map(({ path }) => path);

test("a command's changes are to the files that its copy had once it was patched", async () => {
  const p = project({ ".gitignore": "*.log\n", a: "a\n", b: "b\n", c: "c\n", d: "d\n" });
  const patches = [await patchOf(p, "one", { a: "patched\n", added: "x\n" })];
  const overlay = Buffer.from(read(await patchOf(p, "two", { proof: "x\n" })));
  const copy = await forCommand(p, { start: { patches, overlay } });
  expect(await copy.changedFiles()).toEqual([]);

  writeFiles(copy.top, { b: "B\n", c: "c\n", added: "y\n", proof: "y\n", new: "", "out.log": "" });
  rmSync(join(copy.top, "d"));

  expect(await copy.changedFiles()).toEqual(["added", "b", "d", "proof"]);
  await copy.close();
  expect(p.left()).toEqual([]);
});

test("a copy of a snapshot can have an earlier commit's files, and its dependencies", async () => {
  const p = project({ ".gitignore": "node_modules\n", a: "base\n" });
  const base = git(p.top, "rev-parse", "HEAD").trim();
  const overlay = Buffer.from(read(await patchOf(p, "one", { proof: "x\n" })));
  writeFiles(p.top, { a: "now\n", b: "now\n", "node_modules/lib/index.js": "lib" });
  const snapshot = await p.open("s", { patchFile: undefined, snapshot: {} });

  const copy = await forCommand(p, { workspace: snapshot.cwd, start: { overlay } }, base);

  expect(["a", "proof", "node_modules/lib/index.js"].map((name) => read(copy.top, name))).toEqual([
    "base\n",
    "x\n",
    "lib",
  ]);
  expect([existsSync(join(copy.top, "b")), await copy.changedFiles()]).toEqual([false, []]);
  writeFiles(copy.top, { a: "edit\n" });
  expect(await copy.changedFiles()).toEqual(["a"]);
  await Promise.all([copy.close(), snapshot.close()]);
});

test("an overlay replaces what is at its paths, and writes through no link", async () => {
  const p = project();
  const overlay = Buffer.from(read(await patchOf(p, "one", { proof: "strict\n", "test/b": "strict\n" })));
  const elsewhere = join(p.dir, "elsewhere");
  mkdirSync(elsewhere);
  symlinkSync(elsewhere, join(p.top, "test"), "junction");
  const patches = [await patchOf(p, "two", { proof: "weak\n" })];

  const copy = await forCommand(p, { start: { patches, overlay } });

  expect([read(copy.top, "proof"), read(copy.top, "test/b")]).toEqual(["strict\n", "strict\n"]);
  expect(readdirSync(elsewhere)).toEqual([]);
  await copy.close();
});

test.each([
  [false, ["a.txt", "own", "start"]],
  [true, ["own", "start"]],
])(
  "with isLeftOutOfPatch %s, a member that goes on leaves a patch of %j",
  async (isLeftOutOfPatch, paths) => {
    const p = project();
    const start = {
      patches: [await patchOf(p, "one", { "a.txt": "two\n", start: "1\n" })],
      isLeftOutOfPatch,
    };
    const earlierPatch = await patchOf(p, "two", { start: "2\n" }, { start });

    const copy = await p.open("three", { start, earlierPatch });
    expect([read(copy.top, "a.txt"), read(copy.top, "start"), copy.misfits]).toEqual(["two\n", "2\n", []]);
    writeFiles(copy.top, { own: "x\n" });
    await copy.close();

    expect(await pathsIn(p.patch("three"))).toEqual(paths);
  },
);

test("a patch that is missing or damaged leaves no copy", async () => {
  const p = project();
  const damaged = join(p.dir, "damaged.patch");
  writeFileSync(damaged, "no patch\n");

  await expect(forCommand(p, { start: { patches: [p.patch("gone")] } })).rejects.toThrow("is missing");
  await expect(forCommand(p, { start: { patches: [damaged] } })).rejects.toThrow(/damaged\.patch/);
  expect(p.left()).toEqual([]);
});

test("bytecode that the project does not ignore enters neither a copy nor a patch", async () => {
  const p = project({ "a.py": "" });
  writeFiles(p.top, { "__pycache__/a.pyc": "stale" });
  const copy = await p.open();
  expect(existsSync(join(copy.top, "__pycache__"))).toBe(false);

  writeFiles(copy.top, { "__pycache__/a.pyc": "new", "a.py": "x\n" });
  await copy.close();

  expect(await pathsIn(p.patch())).toEqual(["a.py"]);
});

test("Python's path has no other project, nothing of the environment, and no `src` that is a package", async () => {
  const p = project({ "src/__init__.py": "", "src/types.py": "", "libs/a/a.py": "" });
  const folders = [join(p.top, "libs/a"), join(p.top, ".venv/src/other"), p.dir];
  writeFiles(p.top, { ".venv/lib/python3.12/site-packages/a.pth": folders.join("\r\n") });

  expect(await sourceFolders({ top: p.top, prefix: "" }, [".venv"])).toEqual([join("libs", "a"), ""]);
});

test.each([
  ["workflow.exec(['ls'])", "needs a command, as a string"],
  ["workflow.exec('ls', { cwd: '/' })", 'has no option "cwd"'],
  ["workflow.exec('ls', { timeoutMs: 'soon' })", "must be a number above 0"],
  ["workflow.exec('ls', { patches: [undefined] })", "An agent that changed nothing has none"],
  ["agent('x', { patches: [{}] })", "must list paths"],
  ["agent('x', { keepsPatch: true })", 'has no option "keepsPatch"'],
])("%s ends the script, also inside parallel", async (call, message) => {
  expect((await play(`return parallel([() => ${call}])`)).error).toContain(message);
});

test("a loop of commands ends at their limit", async () => {
  let ran = 0;
  const exec = async () => ({ exitCode: 1, output: String(++ran), timedOut: false });

  const { error } = await play('while ((await workflow.exec("false")).exitCode);', { exec });

  expect([error, ran]).toEqual([expect.stringContaining("over 1000 times"), 1_000]);
});
