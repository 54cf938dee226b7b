/** `npm run compat` checks each listed DSH that installs. With `--dsh <path>` it checks that one instead. */
import { AssertionError } from "node:assert";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fromCaller, runCli } from "../scripts/support/cli.ts";
import { pinnedDsh, prepareOnce, ROOT, run } from "../scripts/support/install.ts";
import { messageOf } from "../src/host/text.ts";
import { FEATURES } from "./features.ts";
import pinned from "./package.json" with { type: "json" };
import versions from "./versions.json" with { type: "json" };

const PACKAGE = "@deepseek-ai/dsh";

async function install(version: string): Promise<string> {
  if (version === pinned.dependencies[PACKAGE]) return pinnedDsh();
  const cwd = join(ROOT, ".cache", "compat", version);
  await prepareOnce(join(cwd, ".installed"), async () => {
    await mkdir(cwd, { recursive: true });
    await writeFile(join(cwd, "package.json"), JSON.stringify({ dependencies: { [PACKAGE]: version } }));
    // Dependencies as they stood at the release: later ones that its ranges admit can break it.
    await writeFile(join(cwd, "pnpm-workspace.yaml"), "resolutionMode: time-based\nignoreScripts: true\n");
    await run("pnpm", ["install", "--no-frozen-lockfile"], { cwd });
  });
  return join(cwd, "node_modules", ".bin", "dsh");
}

async function versionOf(bin: string): Promise<string> {
  // Even a call that boots nothing may set up a home.
  const env = { ...process.env, DSH_HOME: join(ROOT, ".cache", "compat", "home") };
  const [printed = ""] = (await run(bin, ["--version"], { env, timeout: 60_000 })).trim().split("\n");
  if (!/^\d+\.\d+\.\d+\S*$/.test(printed))
    throw new Error(`${bin} is not a dsh: --version printed "${printed}".`);
  return printed;
}

/** Prints a line for each feature, and says whether all of them work. */
async function checkFeatures(bin: string): Promise<boolean> {
  let allWork = true;
  for (const [feature, check] of Object.entries(FEATURES)) {
    try {
      await check(bin);
      console.log(`  ok    ${feature}`);
    } catch (error) {
      allWork = false;
      // Node appends a diff to an assertion's message. Any other error is DSH's own output, and is kept whole.
      const why = error instanceof AssertionError ? error.message.replace(/\n[^]*/, "") : messageOf(error);
      console.log(`  FAIL  ${feature}: ${why.replaceAll("\n", "\n        ")}`);
    }
  }
  return allWork;
}

async function checkOwn(bin: string): Promise<boolean> {
  if (!existsSync(bin))
    throw new Error(`There is no ${bin}. Give the path of your dsh, as \`which dsh\` prints it.`);
  console.log(`DSH ${await versionOf(bin)}, in a throw-away home, with a scripted model:`);
  return checkFeatures(bin);
}

async function checkListed(): Promise<boolean> {
  const summary: string[] = [];
  let passed = true;
  for (const { version, evidence } of versions) {
    console.log(`DSH ${version}:`);
    const bin = await install(version).catch((error: unknown) => {
      console.log(`  ${/ERR_PNPM.*/.exec(messageOf(error))?.[0].replace("]", ":") ?? messageOf(error)}`);
    });
    if (!bin) {
      // A version that is only read is not expected to install.
      passed &&= evidence === "read";
      summary.push(`${version.padEnd(15)} NOT RUN: it does not install here`);
      continue;
    }
    const features = await checkFeatures(bin);
    const env = { ...process.env, DSH_BIN: bin };
    const suite = spawnSync("pnpm", ["exec", "vitest", "run", "--project", "e2e"], {
      cwd: ROOT,
      env,
      stdio: "inherit",
    });
    passed &&= features && suite.status === 0;
    const verdict = (ok: boolean) => (ok ? "passed" : "FAILED");
    summary.push(
      `${version.padEnd(15)} ran ${await versionOf(bin)}: features ${verdict(features)}, end-to-end tests ${verdict(suite.status === 0)}`,
    );
  }
  console.log(`\n${summary.join("\n")}`);
  return passed;
}

await runCli(async () => {
  const { values } = parseArgs({ options: { dsh: { type: "string" } } });
  const passed = values.dsh === undefined ? await checkListed() : await checkOwn(fromCaller(values.dsh));
  if (!passed) process.exitCode = 1;
});
