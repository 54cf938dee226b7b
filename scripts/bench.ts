/** `npm run bench -- [workload...] [--runs N]`. Tables go to stdout and progress to stderr. */
import { parseArgs } from "node:util";
import { figuresTable, setting, table } from "./bench/markdown.ts";
import { TARGETS } from "./bench/targets.ts";
import { type WorkloadName, WORKLOADS } from "./bench/workloads.ts";
import { runCli } from "./support/cli.ts";

function readArguments(): { names: WorkloadName[]; runs: number } {
  const { values, positionals } = parseArgs({
    options: { runs: { type: "string", default: "3" } },
    allowPositionals: true,
  });
  if (!/^[1-9]\d*$/.test(values.runs))
    throw new Error(`--runs takes a whole number from 1, not "${values.runs}".`);
  // Object.keys loses the key type.
  const all = Object.keys(WORKLOADS) as WorkloadName[];
  const unknown = positionals.find((name) => !Object.hasOwn(WORKLOADS, name));
  if (unknown !== undefined)
    throw new Error(`There is no workload "${unknown}". Choose from: ${all.join(", ")}.`);
  const names = all.filter((name) => positionals.length === 0 || positionals.includes(name));
  return { names, runs: Number(values.runs) };
}

/** Prints a workload's figures and returns its rows of the targets' table. */
async function bench(name: WorkloadName, runs: number): Promise<string[][]> {
  const { title, measure } = WORKLOADS[name];
  const targets = Object.entries(TARGETS[name]);
  console.error(name);
  try {
    const samples = await measure(runs);
    console.log(`### ${title} (\`${name}\`)\n\n${figuresTable(samples)}\n`);
    return targets.map(([target, judge]) => {
      const { measured, met } = judge(samples);
      return [title, target, measured, met ? "met" : "**missed**"];
    });
  } catch (error) {
    // A missed target is a result. Work that did not arrive is a failure, and the other workloads still run.
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
    return targets.map(([target]) => [title, target, "nothing", "**failed**"]);
  }
}

await runCli(async () => {
  const { names, runs } = readArguments();
  console.log(`${await setting(runs)}\n`);
  const rows: string[][] = [];
  for (const name of names) rows.push(...(await bench(name, runs)));
  console.log(`### Targets\n\n${table(["Workload", "Target", "Measured", "Result"], rows)}`);
});
