import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../scripts/support/repository.ts";
import { Applies } from "../../src/host/git/applies.ts";
import { needsPosixFiles } from "../support/windows.ts";

vi.setConfig({ testTimeout: 120_000 });
beforeEach(needsPosixFiles);

/** The renames move out a, b, gone/c and d, and then move in a, b, d/e and new/f. */
const BEFORE = { a: "old a", b: "old b", "gone/c": "old c", d: "old d" };
const AFTER = { a: "new a", b: "new b", "d/e": "new e", "new/f": "new f" };
const source = (name) => JSON.stringify(new URL(`../../src/host/git/${name}.ts`, import.meta.url));
const PROGRAM = `
  import { Applies } from ${source("applies")};
  import { stampOf } from ${source("folder-files")};
  const [home, top, job] = process.argv.slice(1);
  const [before, after] = ${JSON.stringify([BEFORE, AFTER])};
  const files = Object.keys({ ...before, ...after }).map((name) => ({
    name,
    stamp: before[name] && stampOf(top, name),
    file: after[name] && { mode: "100644", content: Buffer.from(after[name]) },
  }));
  await new Applies(() => home)[job](top, files);
`;

function checkout() {
  const dir = fs.mkdtempSync(join(tmpdir(), "killed-apply-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const [home, top] = [join(dir, "home"), join(dir, "project")];
  writeFiles(top, BEFORE);
  const preload = join(import.meta.dirname, "../support/halt-at-rename.cjs");
  const start = (job, env) =>
    spawn(process.execPath, ["-r", preload, "--input-type=module", "-e", PROGRAM, home, top, job], {
      env: { ...process.env, ...env },
      stdio: ["pipe", "pipe", "inherit"],
    });
  return {
    top,
    start,
    kill: async (at, job = "replace") => {
      expect(await once(start(job, { HALT_AT: at }), "exit")).toEqual([null, "SIGKILL"]);
    },
    recover: () => new Applies(() => home).recover(),
    records: () => fs.readdirSync(join(home, "applies-ultracode")),
    /** Each file's text, and each folder that is empty. */
    content: () =>
      Object.fromEntries(
        fs.readdirSync(top, { recursive: true }).flatMap((name) => {
          const path = join(top, name);
          if (fs.statSync(path).isFile()) return [[name, fs.readFileSync(path, "utf8")]];
          return fs.readdirSync(path).length > 0 ? [] : [[name, "an empty folder"]];
        }),
      ),
  };
}

test.for([0, 1, 3, 4, 5, 6, 7])("a kill before rename %i leaves all of the patch or none", async (at) => {
  const { kill, recover, content, records } = checkout();
  await kill(at);

  await Promise.all([recover(), recover()]);

  expect([content(), records()]).toEqual([at <= 4 ? BEFORE : AFTER, []]);
});

test.for([
  ["an old file", 1, { b: "mine" }, BEFORE],
  ["a new file", 5, { a: "mine" }, AFTER],
  ["a new file, in the place of one that the patch adds", 7, { "new/f": "mine" }, BEFORE],
  ["old files that were restored", 6, { a: "old a", b: "old b" }, BEFORE],
  ["a deleted file that was restored", 6, { "gone/c": "old c" }, BEFORE],
])("what a person has written since stays, and the rest matches it: %s", async ([, at, edit, rest]) => {
  const { top, kill, recover, content } = checkout();
  await kill(at);
  writeFiles(top, edit);

  await recover();

  expect(content()).toEqual({ ...rest, ...edit });
});

test("an old file whose place a person has taken is kept, and its path is given", async () => {
  const { top, kill, recover, content, records } = checkout();
  await kill(5);
  writeFiles(top, { b: "mine" });

  const [{ kept }] = (await recover()).settled;

  expect([content(), records()]).toMatchObject([{ ...BEFORE, b: "mine" }, []]);
  expect(kept.map(({ file, old }) => [file, fs.readFileSync(old, "utf8")])).toEqual([["b", "old b"]]);
});

test.for([1, 5])("a recovery that is killed before its rename %i is taken up by the next", async (at) => {
  const { top, kill, recover, content } = checkout();
  await kill(7);
  writeFiles(top, { "new/f": "mine" });
  await kill(at, "recover");

  await recover();

  expect(content()).toEqual({ ...BEFORE, "new/f": "mine" });
});

test("nothing is written through a link that has taken the place of a folder", async () => {
  const { top, kill, recover } = checkout();
  await kill(7);
  const outside = join(top, "../outside");
  fs.mkdirSync(outside);
  fs.rmdirSync(join(top, "new"));
  for (const name of ["new", "gone"]) fs.symlinkSync(outside, join(top, name));

  expect((await recover()).settled).toMatchObject([{ kept: [{ file: "gone/c" }] }]);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test("an apply that a live process is in the middle of is left to it", async () => {
  const { start, recover, content, records } = checkout();
  const child = start("replace", { HALT_AT: 2, HALT_WAITS: 1 });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  const halfway = content();

  expect([await recover(), content()]).toEqual([{ settled: [], errors: [] }, halfway]);

  child.stdin.end();
  expect([await once(child, "exit"), content(), records()]).toEqual([[0, null], AFTER, []]);
});

test("such a folder that came with the project's files is not touched", async () => {
  const [ours, cloned] = [checkout(), checkout()];
  await ours.kill(2);
  fs.cpSync(ours.top, cloned.top, { recursive: true });
  fs.rmSync(join(cloned.top, "a"));
  const before = cloned.content();

  await Promise.all([ours.recover(), cloned.recover()]);

  expect([ours.content(), cloned.content()]).toEqual([BEFORE, before]);
});
