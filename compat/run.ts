/** `npm run compat -- [--dsh <version or path>] [test file...]` runs the end-to-end and browser tests on another DSH. */
import { parseArgs } from "node:util";
import { execa } from "execa";
import { runCli } from "../scripts/support/cli.ts";
import { CURRENT_DSH, findDsh, versionOf } from "../scripts/support/hosts.ts";
import { ROOT } from "../scripts/support/install.ts";

await runCli(async () => {
  const { values, positionals: files } = parseArgs({
    options: { dsh: { type: "string", default: CURRENT_DSH } },
    allowPositionals: true,
  });
  const bin = await findDsh(values.dsh);
  const version = await versionOf(bin);
  console.log(`Testing on DSH ${version}, in throw-away homes, with a scripted model.`);
  // The tests of later versions change this one release from within.
  const projects = ["e2e", "browser", ...(version === CURRENT_DSH ? ["later"] : [])];
  const vitest = ["exec", "vitest", "run", ...projects.map((name) => `--project=${name}`), ...files];
  const env = { DSH_BIN: bin };
  const { exitCode, message } = await execa("pnpm", vitest, {
    cwd: ROOT,
    env,
    stdio: "inherit",
    reject: false,
  });
  if (exitCode === undefined) throw new Error(message);
  if (exitCode !== 0)
    throw new Error(`DSH ${version}: the tests failed. The report above names each failure.`);
  console.log(`DSH ${version}: the tests passed.`);
});
