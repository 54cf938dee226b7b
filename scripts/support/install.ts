/** Runs programs, and prepares the things that parallel processes share. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { until } from "./until.ts";

export const ROOT = resolve(import.meta.dirname, "../..");

/** Runs a program to its end and gives its output. A failure carries all that it printed. */
export async function run(
  program: string,
  args: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; timeout?: number } = {},
): Promise<string> {
  const running = promisify(execFile)(program, args, { ...options, maxBuffer: 2 ** 26 });
  running.child.stdin?.end();
  const { stdout } = await running.catch((error: Error & { stdout: string }) => {
    throw new Error(`${error.message}\n${error.stdout}`.trim());
  });
  return stdout;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The lock is a symbolic link to its holder's pid, so that a killed holder blocks nobody. */
async function tryLock(path: string): Promise<boolean> {
  try {
    await symlink(String(process.pid), path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const holder = await readlink(path).catch(() => undefined);
    if (holder !== undefined && !isAlive(Number(holder))) await rm(path, { force: true });
    return false;
  }
}

/** Runs `prepare` unless it has succeeded before, in one process at a time. `stamp` records the success. */
export async function prepareOnce(stamp: string, prepare: () => Promise<unknown>): Promise<void> {
  if (existsSync(stamp)) return;
  const lock = join(ROOT, ".cache", "locks", digest(stamp));
  await mkdir(dirname(lock), { recursive: true });
  await until(`the lock ${lock}`, () => tryLock(lock), 600_000);
  try {
    if (existsSync(stamp)) return;
    await prepare();
    await writeFile(stamp, "");
  } finally {
    await rm(lock, { force: true });
  }
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
