/** A folder whose files another process replaces as `apply` does, until it is killed. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { writeFiles } from "../../scripts/support/repository.ts";
import { Applies } from "../../src/host/git/applies.ts";

/** The renames move out a, b, gone/c and d, and then move in a, b, d/e and new/f. */
export const BEFORE = { a: "old a", b: "old b", "gone/c": "old c", d: "old d" };
export const AFTER = { a: "new a", b: "new b", "d/e": "new e", "new/f": "new f" };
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

export function checkout() {
  const dir = fs.mkdtempSync(join(tmpdir(), "killed-apply-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const [home, top] = [join(dir, "home"), join(dir, "project")];
  writeFiles(top, BEFORE);
  const preload = join(import.meta.dirname, "../../scripts/support/halt-at-rename.cjs");
  const start = (job, env) =>
    spawn(process.execPath, ["-r", preload, "--input-type=module", "-e", PROGRAM, home, top, job], {
      env: { ...process.env, ...env },
      stdio: ["pipe", "pipe", "inherit"],
    });
  return {
    home,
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
