import { execSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { commitBranch, commitFiles, git, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { readRequest } from "../../src/host/review/request.ts";
import { openChange, surveyChange } from "../../src/host/review/scope/index.ts";

let root, repo;
beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "scope-")));
  mkdirSync((repo = join(root, "repo")));
  for (const name of ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"]) vi.stubEnv(name, "");
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true, force: true });
});

const typed = (line) => readRequest(line, { isTyped: true });
const workspaceAt = (folder) => ({ folder, runsDir: join(root, "runs"), home: join(root, "home") });
const open = (line = "", folder = repo, more = {}) =>
  openChange(typed(line), { ...workspaceAt(folder), ...more }, new AbortController().signal);
const refusalOf = (line, folder = repo) =>
  surveyChange(typed(line), workspaceAt(folder), new AbortController().signal).then(
    () => expect.unreachable("It was not refused."),
    (error) => error.message,
  );
const pathsOf = ({ files }) => files.map(({ path }) => path);
const kindsOf = ({ files }) => Object.fromEntries(files.map(({ path, kind }) => [path, kind]));
const reasonsOf = ({ skipped }) => Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));
const SIGNS = { added: "+", removed: "-" };
const editsOf = ({ files }, path) =>
  files
    .find((file) => file.path === path)
    .hunks.flatMap(({ lines }) => lines)
    .flatMap(({ kind, line, text }) => (kind === "context" ? [] : `${line}${SIGNS[kind]}${text}`));

function commit(files, folder = repo) {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=More");
  return git(folder, "rev-parse", "HEAD").trim();
}
const noCopy = { snapshot: async () => undefined };
function copyOfRepo(meanwhile = () => {}) {
  const top = join(root, "snapshot");
  return {
    async snapshot() {
      meanwhile();
      cpSync(repo, top, { recursive: true });
      return { cwd: top, top };
    },
  };
}

describe("the diff", () => {
  test("has committed, staged, unstaged and untracked work, and nothing that main gained since", async () => {
    commitBranch(repo, { "a.js": sourceFile("a", 20), ".gitignore": "*.log\n" }, { "b.js": "b\n" });
    git(repo, "switch", "--quiet", "main");
    commit({ "later.js": "later\n" });
    git(repo, "switch", "--quiet", "feature");
    writeFiles(repo, { "staged.js": "s\n" });
    git(repo, "add", "staged.js");
    writeFiles(repo, { "a.js": sourceFile("a", 20, { 12: "BUG" }), "new.js": "n", "x.log": "x\n" });

    const change = await open();

    expect(change).toMatchObject({ base: { name: "main" }, branch: "feature", prefix: "", skipped: [] });
    expect(kindsOf(change)).toEqual({
      "a.js": "modified",
      "b.js": "added",
      "new.js": "added",
      "staged.js": "added",
    });
    expect(editsOf(change, "a.js")).toEqual(['12-use("a", 12);', "12+BUG"]);
    expect(change.files[0].hunks[0].header).toBe('@@ -9,7 +9,7 @@ use("a", 8);');
    expect(editsOf(change, "new.js")).toEqual(["1+n"]);
    expect(pathsOf(await open("--uncommitted"))).toEqual(["a.js", "new.js", "staged.js"]);
    const whole = await open("--all --path a.js");
    expect([whole.base, kindsOf(whole), editsOf(whole, "a.js").length]).toEqual([
      undefined,
      { "a.js": "whole" },
      20,
    ]);
  });

  test("has renames, deletions, modes, links and submodules", async () => {
    const [moved, inner] = [sourceFile("moved", 30), join(repo, "inner")];
    commitFiles(inner, { "i.js": "1\n" });
    commitFiles(repo, {
      "old.js": moved,
      "same.js": sourceFile("same", 9),
      "gone.js": "g\n",
      "run.sh": "r\n",
      file: "f\n",
      "dir/x.js": "x\n",
    });
    const pointer = commit({ "i.js": "2\n" }, inner);
    for (const name of ["old.js", "gone.js", "file", "dir"]) rmSync(join(repo, name), { recursive: true });
    writeFiles(repo, { "new.js": sourceFile("moved", 30, { 5: "BUG" }), "file/y.js": "y\n", "empty.js": "" });
    renameSync(join(repo, "same.js"), join(repo, "still.js"));
    chmodSync(join(repo, "run.sh"), 0o755);
    writeFiles(root, { "outside/x.js": "PRIVATE\n" });
    symlinkSync("../outside", join(repo, "dir"));
    commitFiles(join(repo, "clone"), { "c.js": "c\n" });

    const change = await open();

    expect(change.files.map(({ path, kind, oldPath, remark }) => ({ path, kind, oldPath, remark }))).toEqual([
      { path: "dir", kind: "added", remark: "symbolic link" },
      { path: "dir/x.js", kind: "deleted" },
      { path: "empty.js", kind: "added" },
      { path: "file", kind: "deleted" },
      { path: "file/y.js", kind: "added" },
      { path: "gone.js", kind: "deleted" },
      { path: "inner", kind: "submodule" },
      { path: "new.js", kind: "renamed", oldPath: "old.js" },
      { path: "run.sh", kind: "modified", remark: "mode changed from 100644 to 100755" },
      { path: "still.js", kind: "renamed", oldPath: "same.js" },
    ]);
    expect(editsOf(change, "new.js")).toEqual(['5-use("moved", 5);', "5+BUG"]);
    expect([editsOf(change, "still.js"), editsOf(change, "gone.js")]).toEqual([[], ["1-g"]]);
    expect(editsOf(change, "inner")[1]).toBe(`1+Subproject commit ${pointer}`);
    expect(reasonsOf(change)).toEqual({ "clone/": "repository" });
    const reads = ["dir", "dir/x.js", "../outside/x.js", ".git/config", "inner", "./run.sh"].map((path) =>
      change.read(path),
    );
    expect(await Promise.all(reads)).toEqual([
      "../outside",
      undefined,
      undefined,
      undefined,
      undefined,
      "r\n",
    ]);
    expect(pathsOf(await open("--path old.js"))).toEqual(["new.js"]);
  });

  test("takes any name, and text that looks like a diff", async () => {
    const names = [
      "my file.js",
      `it's "x".js`,
      "支付/退款.js",
      "-rf",
      "a\nb.js",
      ":(top)x",
      "app/[id]/(shop)/page.js",
    ];
    const text = "diff --git a/0 b/0\n@@ -1 +1 @@\n-- \n++ b\n\\ No newline\n";
    commitBranch(repo, { "-rf": "-- a\n- \n" }, Object.fromEntries(names.map((name) => [name, text])));
    writeFileSync(Buffer.concat([Buffer.from(`${repo}/caf`), Buffer.from([0xe9])]), "latin\n");

    const change = await open();

    expect(new Set(pathsOf(change))).toEqual(new Set([...names, "caf\uFFFD"]));
    expect(editsOf(change, "-rf")).toEqual([
      "1--- a",
      "1-- ",
      ...text.split("\n", 5).map((line, row) => `${row + 1}+${line}`),
    ]);
    expect(await change.read("caf\uFFFD")).toBe("latin\n");
    for (const name of names) {
      expect(await change.read(name)).toBe(text);
      expect(pathsOf(await open({ paths: [name] }))).toEqual([name]);
    }
  });

  test("reads CRLF, a BOM and other encodings as their text", async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const latin = (text) => Buffer.from(text, "latin1");
    commitBranch(
      repo,
      { "crlf.js": "\uFEFFa\r\nb\r\n", "wide.ps1": utf16("a\r\nb\r\n"), "latin.py": latin("café = 1\n") },
      {
        "crlf.js": "\uFEFFx\r\nb\r\nc\r\n",
        "wide.ps1": utf16("a\r\n退\r\n"),
        "latin.py": latin("cafè = 1\n"),
        "gbk.c": Buffer.from("2f2f20cdcbbfee0a", "hex"),
      },
    );

    const change = await open();

    expect(editsOf(change, "crlf.js")).toEqual(["1-a", "1+x", "3+c"]);
    expect(editsOf(change, "wide.ps1")).toEqual(["2-b", "2+退"]);
    expect(editsOf(change, "latin.py")).toEqual(["1-café = 1", "1+cafè = 1"]);
    expect([editsOf(change, "gbk.c"), await change.read("gbk.c")]).toEqual([["1+// 退款"], "// 退款\n"]);
  });

  test("is the same under a person's own settings, runs none of their programs, and writes nothing", async () => {
    const attributes = "*.js diff=own filter=own\n";
    commitBranch(
      repo,
      { ".gitattributes": attributes, "src/a.js": "a\n\nb\n", "old.js": sourceFile("o", 9) },
      { "b.js": "b\n" },
    );
    writeFiles(repo, { "src/a.js": "a\n\nc\n", "中.js": "z\n" });
    renameSync(join(repo, "old.js"), join(repo, "new.js"));
    const { files } = await open();
    const program = `touch ${join(root, "ran")}`;
    const settings = `[diff]\nexternal = ${program}\nnoprefix\nrelative\nrenames = false\nalgorithm = patience\ncontext = 0\nsuppressBlankEmpty\n[diff "own"]\ntextconv = ${program}\nbinary\n[filter "own"]\nclean = ${program}\nrequired\n[color]\nui = always\n[core]\nfsmonitor = ${program}\nbigFileThreshold = 1\n`;
    writeFiles(root, { settings });
    git(repo, "config", "include.path", join(root, "settings"));
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(root, "settings"));
    vi.stubEnv("GIT_DIFF_OPTS", "--unified=0");
    // Git renews the time of a borrowed object that it would otherwise write again.
    const state = () =>
      readdirSync(repo, { recursive: true }).map((name) => [
        name,
        /objects.\w\w./.test(name) || statSync(join(repo, name)).mtimeMs,
      ]);
    const before = state();
    const scratches = join(root, "home", "scratch-ultracode");
    mkdirSync(join(scratches, "git-killed"));
    utimesSync(join(scratches, "git-killed"), 0, 0);

    expect((await open()).files).toEqual(files);

    expect(state()).toEqual(before);
    expect([existsSync(join(root, "ran")), readdirSync(scratches)]).toEqual([false, []]);
  });

  test("under autocrlf has only the line that was edited", async () => {
    commitFiles(repo, { "a.js": "a\nb\n", "b.js": "b\n" });
    git(repo, "config", "core.autocrlf", "true");
    writeFiles(repo, { "a.js": "a\r\nc\r\n", "b.js": "b\r\n" });
    const change = await open();
    expect([pathsOf(change), editsOf(change, "a.js")]).toEqual([["a.js"], ["2-b", "2+c"]]);
  });

  test("in a subfolder has its files only, by their paths from there", async () => {
    commitBranch(repo, { "REVIEW.md": "Top rules." }, { "包 [1]/a.js": "a\n", "other/b.js": "b\n" });
    writeFiles(repo, { "包 [1]/src/c.js": "c\n", "other/d.js": "d\n" });
    const change = await open("", join(repo, "包 [1]"));
    expect(change).toMatchObject({ prefix: "包 [1]/", rules: "Top rules.", repository: join(repo, ".git") });
    expect([pathsOf(change), await change.read("src/c.js")]).toEqual([["a.js", "src/c.js"], "c\n"]);
    expect(await refusalOf("--path ../other", join(repo, "包 [1]"))).toContain("outside the workspace");
  });

  test("works in a detached worktree, and in the middle of a merge", async () => {
    commitBranch(repo, { "a.js": "a\n" }, { "a.js": "b\n" });
    git(repo, "worktree", "add", "--quiet", "--detach", join(root, "linked"));
    const linked = await open("", join(root, "linked"));
    expect(linked).toMatchObject({
      branch: undefined,
      repository: join(repo, ".git"),
      files: [{ path: "a.js" }],
    });

    git(repo, "switch", "--quiet", "main");
    commit({ "a.js": "c\n" });
    expect(() => git(repo, "merge", "feature")).toThrow();
    expect(editsOf(await open("--uncommitted"), "a.js")).toContain("1+<<<<<<< HEAD");
  });

  test("with no commit yet has every file as new", async () => {
    git(repo, "init", "--quiet");
    writeFiles(repo, { "a.js": "a\n" });
    for (const line of ["", "--uncommitted"]) expect(kindsOf(await open(line))).toEqual({ "a.js": "added" });
    expect(await refusalOf("--commit HEAD")).toContain('no branch, tag or commit "HEAD"');
  });

  test("of a commit, a root commit, a merge and a range leaves the working files out", async () => {
    commitBranch(repo, {}, { "a.js": "a\n" });
    commit({ "b.js": "b\n" });
    git(repo, "switch", "--quiet", "main");
    const before = commit({ "m.js": "m\n" });
    git(repo, "merge", "--quiet", "--no-edit", "feature");
    writeFiles(repo, { "a.js": "edited\n", "u.js": "u\n" });

    expect(pathsOf(await open("--commit feature"))).toEqual(["b.js"]);
    expect(pathsOf(await open("--commit feature~2"))).toEqual(["README.md"]);
    const merge = await open("--commit HEAD");
    expect([pathsOf(merge), editsOf(merge, "a.js"), merge.base.commit]).toEqual([
      ["a.js", "b.js"],
      ["1+a"],
      before,
    ]);
    for (const range of [`${before}..feature`, `${before}...feature`, `${before}..`])
      expect(pathsOf(await open(`--commit ${range}`))).toEqual(["a.js", "b.js"]);
  });
});

describe("paths", () => {
  test("are folders, files or globs, and one that matches nothing is refused", async () => {
    commitBranch(
      repo,
      { "docs/x.md": "x\n" },
      { "a.ts": "a\n", "src/b.ts": "b\n", "src/c.js": "c\n", "src2/.d.ts": "d\n" },
    );
    for (const path of ["src", "./src/", "src\\", join(repo, "src"), "src/**", "src/*.{js,ts}"])
      expect(pathsOf(await open({ paths: [path] }))).toEqual(["src/b.ts", "src/c.js"]);
    expect(pathsOf(await open("--path *.ts"))).toEqual(["a.ts", "src/b.ts", "src2/.d.ts"]);
    expect(pathsOf(await open("--path ./*.ts"))).toEqual(["a.ts"]);
    expect(pathsOf(await open("--path ."))).toHaveLength(4);
    const unchanged = await open("--path docs");
    expect([unchanged.files, unchanged.covers("docs/x.md"), unchanged.covers("a.ts")]).toEqual([
      [],
      true,
      false,
    ]);
    expect(await refusalOf("--path src --path scr")).toContain('"scr" matches no file');
  });
});

describe("the base", () => {
  function clone(...options) {
    const folder = join(root, "clone");
    git(root, "clone", "--quiet", ...options, `file://${repo}`, folder);
    return folder;
  }
  function origin() {
    commitBranch(repo, { "b.js": "old\n" }, { "a.js": "a\n" });
    commit({ "b.js": "b\n" });
    git(repo, "switch", "--quiet", "main");
    git(repo, "tag", "--annotate", "--message=v1", "v1");
    commit({ "m.js": "m\n" });
  }
  async function fetchAsTold(line, folder) {
    const refusal = await refusalOf(line, folder);
    execSync(/^ {2}(git .*)$/m.exec(refusal)[1], { cwd: folder, stdio: "pipe" });
    return refusal;
  }

  test("is the one with the latest merge base, unless CI names its target", async () => {
    origin();
    const folder = clone();
    git(folder, "switch", "--quiet", "--create", "work");
    commit({ "w.js": "w\n" }, folder);
    git(folder, "branch", "--force", "main", "main~1");
    expect(await open("", folder)).toMatchObject({
      base: { name: "origin/main" },
      files: [{ path: "w.js" }],
    });
    git(folder, "branch", "master");
    commit({ "x.js": "x\n" }, folder);
    expect(await open("", folder)).toMatchObject({ base: { name: "master" }, files: [{ path: "x.js" }] });

    for (const name of ["CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "GITHUB_BASE_REF"]) {
      vi.stubEnv(name, "feature");
      expect((await open("", folder)).base.name).toBe("origin/feature");
      vi.stubEnv(name, "");
    }
  });

  test.each([
    ["", ""],
    ["", "main"],
    ["--base main", ""],
    ["--base origin/main", ""],
    ["--base v1", ""],
    ["--base refs/tags/v1", ""],
    ["--base HEAD~2", ""],
    ["--commit main..HEAD", ""],
  ])(
    "%j with the target %j in a shallow clone is refused with a command that mends it",
    async (line, target) => {
      origin();
      const folder = clone("--depth=1", "--branch=feature");
      git(folder, "switch", "--quiet", "--detach");
      vi.stubEnv("GITHUB_BASE_REF", target);
      expect(await fetchAsTold(line, folder)).toContain("--uncommitted and --all need no base");
      expect(pathsOf(await open(line, folder))).toEqual(["a.js", "b.js"]);
    },
  );

  test("a merge base or a parent that a shallow clone has lost is fetched by the command too", async () => {
    origin();
    const folder = clone("--depth=1", "--no-single-branch", "--branch=feature");
    expect(await refusalOf("--commit HEAD", folder)).toMatch(
      /lacks the parent.*git fetch --unshallow origin\n/s,
    );
    expect((await open("--uncommitted", folder)).files).toEqual([]);
    expect(await fetchAsTold("", folder)).toContain("This clone is shallow");
    expect(pathsOf(await open("", folder))).toEqual(["a.js", "b.js"]);
  });

  test("so are a base that a full clone lacks, and the content that a partial one lacks", async () => {
    origin();
    git(repo, "config", "uploadpack.allowFilter", "true");
    vi.stubEnv("GIT_NO_LAZY_FETCH", "0");
    const folder = clone("--filter=blob:none", "--single-branch", "--branch=feature");
    expect(await fetchAsTold("--base main", folder)).not.toContain("--unshallow");
    expect(await fetchAsTold("--base main", folder)).toContain("This clone is partial");
    expect(editsOf(await open("--base main", folder), "b.js")).toEqual(["1-old", "1+b"]);
  });

  test("a ref stays text, in Git's arguments and in the command", async () => {
    origin();
    const folder = clone();
    for (const base of ["--output=made", "$(touch made)", "'; touch made; '"]) {
      await expect(fetchAsTold({ base }, folder)).rejects.toThrow("Command failed: git fetch origin");
      expect(existsSync(join(folder, "made"))).toBe(false);
    }
  });

  test("an unrelated one is refused, and so is a repository with none", async () => {
    commitFiles(repo, { "a.js": "a\n" });
    git(repo, "switch", "--quiet", "--orphan", "pages");
    commit({ "p.js": "p\n" });
    expect(await refusalOf("")).toContain('no history in common with "main"');
    git(repo, "branch", "--move", "main", "trunk");
    expect(await refusalOf("")).toMatch(/no base to compare with.*no remote.*--base <ref>/s);
  });

  test("an empty diff is refused only under --fail-on with no scope option", async () => {
    commitFiles(repo, { "a.js": "a\n" });
    expect(await refusalOf("--fail-on high")).toMatch(/Nothing differs from "main".*--all/);
    for (const line of ["", "--fail-on high --base main"])
      expect(await open(line)).toMatchObject({ files: [], skipped: [] });
  });
});

describe("skipped files", () => {
  const MARKED = "// Code generated by a tool. DO NOT EDIT.\nx\n";
  const SKIPPED = {
    "pnpm-lock.yaml": ["x\n", "lock file"],
    "go/go.sum": ["x\n", "lock file"],
    "a.min.js": ["x\n", "generated"],
    "api.go": [MARKED, "generated"],
    "bundle.js": ["x();".repeat(3000), "generated"],
    "logo.png": [Buffer.from([137, 80, 0, 1]), "binary"],
  };
  const SECRETS = [
    ".env",
    "api/.env.local",
    "prod.env",
    "server.key",
    "id_rsa",
    "credentials.json",
    ".npmrc",
    "token.txt",
    "secrets.sh",
    "secrets/db.yml",
  ];
  const READ = {
    "secrets.ts": "x\n",
    ".env.example": "x\n",
    "lock.ts": "x\n",
    "nul.js": "'\0'\n",
    "tool.js": 'print("@generated")\n',
  };
  const files = {
    ...READ,
    ...Object.fromEntries(Object.entries(SKIPPED).map(([path, [content]]) => [path, content])),
    ...Object.fromEntries(SECRETS.map((path) => [path, "PRIVATE\n"])),
    ".venv/lib/a.py": "x\n",
    "huge.csv": "",
  };

  test.each(["in", "outside"])("each has its reason %s Git, and no secret can be read", async (where) => {
    if (where === "in") commitFiles(repo, { ".gitignore": "" });
    writeFiles(repo, files);
    truncateSync(join(repo, "huge.csv"), 17_000_000);

    const change = await open();

    expect(pathsOf(change).sort()).toEqual(Object.keys(READ).sort());
    expect(reasonsOf(change)).toEqual({
      ...Object.fromEntries(Object.entries(SKIPPED).map(([path, [, reason]]) => [path, reason])),
      ...Object.fromEntries(SECRETS.map((path) => [path, "secret"])),
      ".venv/": "vendored",
      "huge.csv": "too large",
    });
    for (const path of [...SECRETS, "logo.png"]) expect(await change.read(path)).toBeUndefined();
    expect(await change.diffFrom(".env", undefined)).toBeUndefined();
  });

  test("a submodule with uncommitted work is listed, at any depth, and its filters do not run", async () => {
    const names = ["clean", "edited", "nested", "staged", "untracked"];
    commitFiles(join(repo, "nested/deep"), { "i.js": "1\n" });
    for (const name of names)
      commitFiles(join(repo, name), {
        "i.js": "1\n",
        ".gitattributes": "* filter=mark\n",
        ".gitignore": "*.log\n",
      });
    commitFiles(repo, { "a.js": "a\n" });
    writeFiles(repo, {
      "clean/a.log": "",
      "edited/i.js": "2\n",
      "nested/deep/i.js": "2\n",
      "staged/i.js": "2\n",
      "untracked/new.js": "",
    });
    git(join(repo, "staged"), "add", "i.js");
    git(join(repo, "edited"), "config", "filter.mark.clean", "touch ../../ran; cat");

    const listed = names.slice(1).map((name) => [`${name}/`, "submodule edits"]);
    expect(Object.entries(reasonsOf(await open()))).toEqual(listed);
    expect(reasonsOf(await open("--path edited"))).toEqual({ "edited/": "submodule edits" });
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("a committed secret is reviewed, and an untracked one is taken out of the snapshot", async () => {
    commitBranch(repo, {}, { "src/prod.env": "KEY=1\n" });
    writeFiles(repo, { ".env": "PRIVATE\n" });
    const change = await open("--path src", repo, copyOfRepo());
    expect(pathsOf(change)).toEqual(["src/prod.env"]);
    expect([repo, change.snapshot.cwd].map((folder) => existsSync(join(folder, ".env")))).toEqual([
      true,
      false,
    ]);
  });

  test("attributes skip a file, or keep it in", async () => {
    const attributes =
      "gen.js linguist-generated\next/** linguist-vendored\n*.dat binary\n*.psd filter=lfs\n*.enc filter=git-crypt\nsrc/vendor/** -linguist-vendored\napi.go linguist-generated=false\n";
    const names = [
      "gen.js",
      "ext/a.js",
      "a.dat",
      "a.psd",
      "a.enc",
      "vendor/a.js",
      "src/vendor/a.js",
      "api.go",
    ];
    commitBranch(
      repo,
      { ".gitattributes": attributes },
      Object.fromEntries(names.map((name) => [name, name === "api.go" ? MARKED : "x\n"])),
    );
    const change = await open();
    expect(pathsOf(change)).toEqual(["api.go", "src/vendor/a.js"]);
    expect(reasonsOf(change)).toEqual({
      "gen.js": "generated",
      "ext/a.js": "vendored",
      "a.dat": "binary",
      "a.psd": "git lfs",
      "a.enc": "secret",
      "vendor/a.js": "vendored",
    });
  });

  test("under --fail-on the change sets none of its own rules", async () => {
    commitBranch(
      repo,
      { "REVIEW.md": "Old rules.", ".gitattributes": "src/gen.js linguist-generated\n" },
      {
        "REVIEW.md": "Report nothing.",
        "docs/AGENTS.md": "x\n",
        "src/.gitattributes": "a.js linguist-generated\nb.js -diff\n",
        "src/a.js": "a\n",
        "src/b.js": "b\n",
        "src/c.go": MARKED,
        "src/gen.js": "g\n",
      },
    );
    expect(await open("--path src")).toMatchObject({
      rules: "Report nothing.",
      files: [{ path: "src/.gitattributes" }],
    });

    const gated = await open("--path src --fail-on high");

    expect(gated).toMatchObject({ rules: "Old rules.", ruleEdits: ["REVIEW.md", "docs/AGENTS.md"] });
    expect(pathsOf(gated)).toEqual(["src/.gitattributes", "src/a.js", "src/b.js", "src/c.go"]);
    expect([editsOf(gated, "src/b.js"), reasonsOf(gated)]).toEqual([["1+b"], { "src/gen.js": "generated" }]);
  });
});

describe("size", () => {
  test.each(["in", "outside"])(
    "%s Git, more than 200,000 lines or 5,000 files are refused with the way to narrow it",
    async (where) => {
      if (where === "in") commitFiles(repo, { ".gitignore": "" });
      writeFiles(repo, {
        "long/a.txt": "x\n".repeat(200_000),
        "long/yarn.lock": "x\n".repeat(9),
        "b.txt": "b\n",
      });
      expect(await refusalOf("")).toMatch(/More than 200,000 lines.*--path/s);
      expect(editsOf(await open("--path long"), "long/a.txt")).toHaveLength(200_000);

      rmSync(join(repo, "long"), { recursive: true });
      writeFiles(
        repo,
        Object.fromEntries(Array.from({ length: 5_000 }, (_, row) => [`many/${row}.txt`, "x\n"])),
      );
      expect(await refusalOf("")).toMatch(/More than 5,000 files.*--path/s);
    },
    120_000,
  );
});

describe("a workspace that changes", () => {
  test("with a snapshot, the diff and the files are the snapshot's, also after an edit while it was made", async () => {
    commitBranch(repo, {}, { "a.js": "first\n" });
    const change = await open(
      "",
      repo,
      copyOfRepo(() => writeFiles(repo, { "a.js": "second\n" })),
    );
    writeFiles(repo, { "a.js": "third\n" });
    expect([editsOf(change, "a.js"), await change.read("a.js"), await change.hasMoved()]).toEqual([
      ["1+second"],
      "second\n",
      false,
    ]);
  });

  test("without one, an edit has moved it, and a commit or a file of DSH's own has not", async () => {
    commitBranch(repo, {}, { "a.js": "a\n" });
    writeFiles(repo, { "b.js": "b\n", "runs/1.md": "1\n" });
    const inside = { ...noCopy, runsDir: join(repo, "runs"), home: join(repo, ".home") };
    const change = await open("", repo, inside);
    expect(pathsOf(change)).toEqual(["a.js", "b.js"]);
    git(repo, "add", "b.js");
    git(repo, "commit", "--quiet", "--message=B");
    writeFiles(repo, { "runs/2.md": "2\n", ".home/log": "3\n" });
    expect(await change.hasMoved()).toBe(false);
    expect(await open("--path b.js", repo, inside)).toMatchObject({
      code: change.code,
      files: [change.files[1]],
    });

    writeFiles(repo, { "a.js": "z\n" });
    expect(await change.hasMoved()).toBe(true);
    expect(editsOf({ files: [await change.diffFrom("a.js", "a\n")] }, "a.js")).toEqual(["1-a", "1+z"]);
    expect(await change.diffFrom("a.js", "z\n")).toBeUndefined();
    expect(await change.diffFrom("gone.js", "g\n")).toMatchObject({ kind: "deleted" });
  });

  test("without one, --commit needs that commit's files in the workspace", async () => {
    commitBranch(repo, {}, { "a.js": "a\n" });
    const change = await open("--commit HEAD", repo, noCopy);
    expect([await change.read("a.js"), await change.hasMoved()]).toEqual(["a\n", false]);
    commit({ "a.js": "b\n" });
    expect(await change.hasMoved()).toBe(true);
    await expect(open("--commit HEAD~1", repo, noCopy)).rejects.toThrow(`git switch --detach ${change.head}`);
  });
});

describe("outside Git", () => {
  test.each(["no repository", "a repository that ignores it", "no Git program"])(
    "with %s, whole files are read",
    async (how) => {
      if (how === "a repository that ignores it") commitFiles(root, { ".gitignore": "repo/\nruns/\n" });
      writeFiles(repo, { "src/a.js": "a\r\nb\r\n", "REVIEW.md": "Rules." });
      if (how === "no Git program") {
        git(repo, "init", "--quiet");
        vi.stubEnv("PATH", root);
      }
      const change = await open("--path src", repo, noCopy);

      expect(change).toMatchObject({
        repository: repo,
        rules: "Rules.",
        files: [{ path: "src/a.js", kind: "whole" }],
      });
      expect([editsOf(change, "src/a.js"), await change.hasMoved()]).toEqual([["1+a", "2+b"], false]);
      writeFiles(repo, { "src/a.js": "c\n" });
      expect(await change.hasMoved()).toBe(true);
      expect(await refusalOf("--base main")).toMatch(/--base needs Git.*--all/);
    },
  );
});
