/** `npm run bench -- [workload...] [--runs N] [--dsh <version or path>]`. Tables go to stdout and progress to stderr. */
import { parseArgs } from "node:util";
import { figureRows, FIGURES_HEAD, setting, table } from "./bench/markdown.ts";
import { WORKLOADS } from "./bench/workloads.ts";
import { runCli } from "./support/cli.ts";
import { CURRENT_DSH, findDsh, versionOf } from "./support/hosts.ts";

function readArguments(): { chosen: string[]; runs?: number; dsh: string } {
  const { values, positionals } = parseArgs({
    options: { runs: { type: "string" }, dsh: { type: "string", default: CURRENT_DSH } },
    allowPositionals: true,
  });
  if (values.runs !== undefined && !/^[1-9]\d*$/.test(values.runs)) {
    throw new Error(`--runs takes a whole number from 1, not "${values.runs}".`);
  }
  const all = Object.keys(WORKLOADS);
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no workload "${unknown}". Choose from: ${all.join(", ")}.`);
  return {
    chosen: positionals.length > 0 ? positionals : all,
    runs: Number(values.runs) || undefined,
    dsh: values.dsh,
  };
}

await runCli(async () => {
  // An exit, unlike death by a signal, ends the running `dsh` and removes its home.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  const { chosen, runs, dsh } = readArguments();
  process.env.DSH_BIN = await findDsh(dsh);
  const version = await versionOf(process.env.DSH_BIN);
  if (version.startsWith("0.1."))
    throw new Error(`The benchmark needs DSH 0.2 or later, and this is ${version}.`);

  const verdicts: string[][] = [];
  const figures: string[][] = [];
  for (const [name, workload] of Object.entries(WORKLOADS).filter(([each]) => chosen.includes(each))) {
    console.error(name);
    const title = `${workload.title} (\`${name}\`)`;
    try {
      const samples = await workload.measure(runs ?? workload.runs ?? 1);
      figures.push(...figureRows(name, samples));
      for (const [index, [target, judge]] of Object.entries(workload.targets).entries()) {
        const { measured, met } = judge(samples);
        verdicts.push([index === 0 ? title : "", target, measured, met ? "met" : "**missed**"]);
      }
    } catch (error) {
      // A missed target is a result. Work that did not arrive is a failure, and the other workloads still run.
      console.error(`${name} failed:`, error);
      process.exitCode = 1;
      verdicts.push([title, "All", "nothing", "**failed**"]);
    }
  }
  console.log(`${setting(version)}\n`);
  console.log(`## Targets\n\n${table(["Workload", "Target", "Measured", "Result"], verdicts)}\n`);
  console.log(`## Figures\n\n${table(FIGURES_HEAD, figures)}`);
});
