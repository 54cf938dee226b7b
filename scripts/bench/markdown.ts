/** The benchmark's output, ready for the docs. */
import { availableParallelism, cpus, release, totalmem, type } from "node:os";
import manifest from "../../package.json" with { type: "json" };
import { dshBin, versionOf } from "../support/hosts.ts";
import { type Metric, METRICS, type Samples, seriesOf } from "./figures.ts";

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function figuresTable(samples: Samples): string {
  const measured = new Set(Object.values(samples).flat().flatMap(Object.keys));
  // Object.keys loses the key type.
  const metrics = (Object.keys(METRICS) as Metric[]).filter((metric) => measured.has(metric));
  return table(
    ["", ...metrics.map((metric) => METRICS[metric].label)],
    Object.keys(samples).map((row) => [row, ...metrics.map((metric) => seriesOf(samples, row, metric).text)]),
  );
}

export async function setting(runs: number): Promise<string> {
  const dsh = await versionOf(await dshBin());
  const memory = Math.round(totalmem() / 2 ** 30);
  return (
    `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory} GB, ${type()} ${release()} ${process.arch}, ` +
    `Node ${process.versions.node}, DSH ${dsh}, ${manifest.name} ${manifest.version}. ` +
    `Medians of ${runs} ${runs === 1 ? "run" : "runs"}, with the range in brackets where they differ.`
  );
}
