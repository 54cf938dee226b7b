/** Runs programs, and prepares the things that parallel processes share. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { lock } from "proper-lockfile";

export const IS_WINDOWS = process.platform === "win32";
export const ROOT = resolve(import.meta.dirname, "../..");

/** Runs a program to its end and gives its output. A failure carries all that it printed. */
export async function run(
  program: string,
  args: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; timeout?: number } = {},
): Promise<string> {
  const { stdout } = await execa(program, args, { ...options, input: "", stripFinalNewline: false });
  return stdout;
}

/** A process waits ten minutes for a lock. That of a killed holder is free after half a minute. */
const LOCKING = { realpath: false, stale: 30_000, retries: { retries: 3000, factor: 1, minTimeout: 200 } };

/** Runs `prepare` unless it has succeeded before, in one process at a time. `stamp` records the success. */
export async function prepareOnce(stamp: string, prepare: () => Promise<unknown>): Promise<void> {
  if (existsSync(stamp)) return;
  const path = join(ROOT, ".cache", "locks", digest(stamp));
  await mkdir(dirname(path), { recursive: true });
  const release = await lock(path, LOCKING);
  try {
    if (existsSync(stamp)) return;
    await prepare();
    await writeFile(stamp, "");
  } finally {
    await release();
  }
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
