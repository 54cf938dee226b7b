/** Installs the pinned DSH, and prepares other things that parallel processes share. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { until } from "./until.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
const COMPAT = join(ROOT, "compat");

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

const versions = new Map<string, Promise<string>>();

/** What `dsh --version` prints. It throws for a program that is not a dsh. */
export function versionOf(bin: string): Promise<string> {
  const version = versions.get(bin) ?? askVersion(bin);
  versions.set(bin, version);
  return version;
}

async function askVersion(bin: string): Promise<string> {
  // Even a call that boots nothing may set up a home. No server listens on port 0.
  const env = {
    ...process.env,
    DSH_HOME: join(ROOT, ".cache", "version-home"),
    DSH_TELEMETRY_MODE: "DISABLED",
    DEEPSEEK_BASE_URL: "http://127.0.0.1:0",
  };
  const [printed = ""] = (await run(bin, ["--version"], { env, timeout: 60_000 })).trim().split("\n");
  if (/^\d+\.\d+\.\d+\S*$/.test(printed)) return printed;
  throw new Error(`${bin} is not a dsh: --version printed "${printed}".`);
}

export async function dshBin(): Promise<string> {
  return process.env.DSH_BIN || pinnedDsh();
}

/** The path of the pinned `dsh`, which is installed on first use. */
export async function pinnedDsh(): Promise<string> {
  const lockfile = await readFile(join(COMPAT, "pnpm-lock.yaml"), "utf8");
  await prepareOnce(join(COMPAT, "node_modules", `.installed-${digest(lockfile)}`), () =>
    run("pnpm", ["install", "--frozen-lockfile"], { cwd: COMPAT }),
  );
  return join(COMPAT, "node_modules", ".bin", "dsh");
}
