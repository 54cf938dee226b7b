/** Finds a `dsh` to run: the release that npm pins, a release from PyPI, or the person's own. */
import { existsSync, globSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import pinned from "../../compat/package.json" with { type: "json" };
import { fromCaller } from "./cli.ts";
import { digest, IS_WINDOWS, prepareOnce, ROOT, run } from "./install.ts";

/** The newest release that the tests and the benchmark run on. */
export const CURRENT_DSH = "0.2.1-rc.2";
const PINNED_DSH = pinned.dependencies["@deepseek-ai/dsh"];
const VERSION = /^\d+\.\d+\.\d+[\w.+-]*$/;
const WHEEL = "deepseek-harness-runtime-bin";
const PYTHON = IS_WINDOWS ? "python" : "python3";

/** The `dsh` that `DSH_BIN` names, or else the pinned one. */
export async function dshBin(): Promise<string> {
  return process.env.DSH_BIN || pinnedDsh();
}

/** Resolves the value of a `--dsh` option. A version is fetched on first use. */
export async function findDsh(versionOrPath: string): Promise<string> {
  const version = versionOrPath.trim().toLowerCase().replace(/^v/, "");
  if (version === PINNED_DSH) return pinnedDsh();
  if (VERSION.test(version)) return wheelDsh(version);
  const path = fromCaller(versionOrPath);
  if (existsSync(path)) return path;
  throw new Error(
    `There is no ${path}. Give a version such as ${CURRENT_DSH}, or the path of your dsh as \`${IS_WINDOWS ? "where" : "which"} dsh\` prints it.`,
  );
}

/** DSH's sandbox lets commands write to the temporary folder, and bubblewrap hides what is in /tmp from them. */
export const isTemporary = (path: string): boolean =>
  ["/tmp", tmpdir()].some((folder) => path.startsWith(join(folder, "/")));

/** A cache folder that is neither temporary nor in this project, which may itself be in a temporary folder. */
export async function lastingFolder(): Promise<string> {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const folder = join(isTemporary(cache) ? "/var/tmp" : cache, "dsh-ultracode");
  await mkdir(folder, { recursive: true });
  return folder;
}

async function pinnedDsh(): Promise<string> {
  const cwd = join(ROOT, "compat");
  const lockfile = await readFile(join(cwd, "pnpm-lock.yaml"), "utf8");
  await prepareOnce(join(cwd, "node_modules", `.installed-${digest(lockfile)}`), () =>
    run("pnpm", ["install", "--frozen-lockfile"], { cwd }),
  );
  return join(cwd, "node_modules", ".bin", IS_WINDOWS ? "dsh.cmd" : "dsh");
}

/** DSH's makers publish each release as one executable in a wheel. Python only fetches it. */
async function wheelDsh(version: string): Promise<string> {
  const target = join(await lastingFolder(), `dsh-${version}`);
  await prepareOnce(join(target, ".installed"), async () => {
    console.error(`Fetching DSH ${version} with pip into ${target}.`);
    // pip reads 0.2.1-rc.2 as 0.2.1rc2 by itself.
    const install = [
      "install",
      "--quiet",
      "--upgrade",
      "--only-binary=:all:",
      "--no-deps",
      "--target",
      target,
    ];
    await run(PYTHON, ["-m", "pip", ...install, `${WHEEL}==${version}`]).catch((error: Error) => {
      throw new Error(
        `DSH ${version} could not be fetched. That needs ${PYTHON} with pip, and a release on PyPI. ` +
          `You can also give --dsh the path of an installed dsh.\n${error.message}`,
      );
    });
  });
  const [bin] = globSync("*/runtime/deepseek-harness-sdk-runtime-*64{,.exe}", { cwd: target });
  if (bin === undefined) throw new Error(`The wheel in ${target} has no dsh for this system.`);
  return join(target, bin);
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
  const [printed = ""] = (await run(bin, ["--version"], { env, timeout: 60_000 })).trim().split(/\r?\n/);
  if (VERSION.test(printed)) return printed;
  throw new Error(`${bin} is not a dsh: --version printed "${printed}".`);
}
