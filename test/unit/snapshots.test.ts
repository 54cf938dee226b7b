import * as fs from "node:fs";
import { statfs } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { Copies } from "../../src/host/git/copies.ts";
import { project, read } from "../support/copies.ts";
import { needsPosixFiles } from "../support/windows.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, statfs: vi.fn(real.statfs) };
});
afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllEnvs();
});

const snapshotOf = ({ open }, commit) => open("s", { patchFile: undefined, snapshot: { commit } });
const copyOf = ({ open }, snapshot, key = "a") =>
  open(key, { patchFile: undefined, workspace: snapshot.cwd });
const head = (top) => git(top, "rev-parse", "HEAD").trim();
function commitAll(top) {
  git(top, "add", "--all");
  git(top, "commit", "--message=More");
}

test("a snapshot takes none of the four places, and leaves nothing", async () => {
  const at = project();
  const copies = await Promise.all(["a", "b", "c", "d"].map((key) => at.open(key)));

  const snapshot = await snapshotOf(at);

  expect(read(snapshot.cwd, "a.txt")).toBe("one\n");
  await Promise.all([snapshot, ...copies].map((copy) => copy.close()));
  expect(at.left()).toEqual([]);
});

test("its copies have the code and the history as they were, whatever the person has done since", async () => {
  const at = project();
  writeFiles(at.top, { "a.txt": "two\n", "new.txt": "untracked\n" });
  const snapshot = await snapshotOf(at);

  git(at.top, "switch", "--orphan", "other", "--discard-changes");
  writeFiles(at.top, { "new.txt": "edited\n" });
  commitAll(at.top);
  git(at.top, "branch", "-D", "main");
  git(at.top, "reflog", "expire", "--expire=now", "--all");
  git(at.top, "gc", "--prune=now");
  const copy = await copyOf(at, snapshot);

  for (const { cwd } of [snapshot, copy]) {
    expect(read(cwd, "new.txt")).toBe("untracked\n");
    expect(git(cwd, "diff", "main")).toContain("-one\n+two");
  }
  await Promise.all([copy.close(), snapshot.close()]);
});

test.for(["working files", "commit"])(
  "a copy of a snapshot of the %s can use the dependencies",
  async (kind, context) => {
    needsPosixFiles(context);
    const at = project({ ".gitignore": "node_modules\n", "packages/own/index.js": "old" });
    writeFiles(at.top, { "node_modules/@scope/lib/index.js": "library" });
    fs.symlinkSync("../packages/own", join(at.top, "node_modules/own"));
    const snapshot = await snapshotOf(at, kind === "commit" ? head(at.top) : undefined);
    const copy = await copyOf(at, snapshot);

    writeFiles(copy.cwd, { "packages/own/index.js": "the checker's" });

    expect(read(copy.cwd, "node_modules/@scope/lib/index.js")).toBe("library");
    expect(read(copy.cwd, "node_modules/own/index.js")).toBe("the checker's");
    expect(read(snapshot.cwd, "node_modules/own/index.js")).toBe("old");
    await Promise.all([copy.close(), snapshot.close()]);
    expect(read(at.top, "node_modules/@scope/lib/index.js")).toBe("library");
  },
);

test("with a commit it has that commit's files and submodules, and no later or uncommitted work", async () => {
  const at = project({ "a.txt": "one\n", "文 档.md": "text\n" });
  commitFiles(join(at.top, "inner"), { "lib.js": "first" });
  commitAll(at.top);
  const commit = head(at.top);
  writeFiles(at.top, { "a.txt": "two\n", "later.txt": "", "inner/lib.js": "second" });
  commitAll(join(at.top, "inner"));
  commitAll(at.top);
  writeFiles(at.top, { "a.txt": "three\n", "untracked.txt": "" });

  const { cwd, close } = await snapshotOf(at, commit);

  expect(fs.readdirSync(cwd).sort()).toEqual([".git", "a.txt", "inner", "文 档.md"]);
  expect([read(cwd, "a.txt"), read(cwd, "inner/lib.js"), head(cwd)]).toEqual(["one\n", "first", commit]);
  expect(git(cwd, "status", "--short")).toBe("");
  expect(read(at.top, "a.txt")).toBe("three\n");
  await close();
});

test("a commit's attributes start no filter, and its links lead no dependency out of the snapshot", async (context) => {
  needsPosixFiles(context);
  const at = project({ ".gitattributes": "*.txt filter=mark\n", "a.txt": "one\n" });
  const [outside, mark, settings] = ["outside", "mark", "gitconfig"].map((name) => join(at.dir, name));
  fs.mkdirSync(outside);
  fs.symlinkSync(outside, join(at.top, "app"));
  commitAll(at.top);
  const commit = head(at.top);
  fs.rmSync(join(at.top, "app"));
  writeFiles(at.top, {
    "app/index.js": "",
    "app/node_modules/lib/index.js": "",
    ".gitignore": "node_modules\n",
  });
  commitAll(at.top);
  fs.writeFileSync(settings, `[filter "mark"]\n\tsmudge = touch ${mark}\n\tclean = touch ${mark}\n`);
  vi.stubEnv("GIT_CONFIG_GLOBAL", settings);

  const { cwd, close } = await snapshotOf(at, commit);

  expect([read(cwd, "a.txt"), fs.existsSync(mark), fs.readdirSync(outside)]).toEqual(["one\n", false, []]);
  await close();
});

test("a copy for which the snapshot leaves no room is refused, and does not wait for ever", async () => {
  const at = project();
  const snapshot = await snapshotOf(at);
  statfs.mockResolvedValue({ bsize: 1, blocks: 1, bavail: 0 });

  await expect(copyOf(at, snapshot)).rejects.toThrow("MB are free");
  await snapshot.close();
  await expect(snapshotOf(at, head(at.top))).rejects.toThrow("MB are free");
  expect(at.left()).toEqual([]);
});

test("the next DSH removes the snapshot of one that was killed", async () => {
  const at = project();
  await snapshotOf(at);

  expect(await new Copies().recover([at.root])).toEqual([]);
  expect(at.left()).toEqual([]);
});
