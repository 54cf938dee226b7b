/** The benchmark's output, ready for the docs. */
import { availableParallelism, cpus, release, totalmem, type } from "node:os";
import manifest from "../../package.json" with { type: "json" };
import { type Metric, METRICS, type Samples, seriesOf } from "./figures.ts";

/** Figures that most workloads have. The others share the last column. */
const COLUMNS: Partial<Record<Metric, string>> = {
  cents: "Cost (US cents)",
  wallSeconds: "Time (s)",
  agents: "Agents",
  atOnce: "At once",
  rootRequests: "Root requests",
  totalTokens: "Tokens",
  rootTokens: "Root tokens",
  cpuPerAgentMs: "CPU per agent (ms)",
  peakMb: "Memory (MB)",
};

export const FIGURES_HEAD = ["Workload", "Route or size", ...Object.values(COLUMNS), "Other"];

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function figureRows(workload: string, samples: Samples): string[][] {
  // Object.keys loses the key type.
  const metricsIn = (figures: object): Metric[] => Object.keys(figures) as Metric[];
  return Object.entries(samples).map(([row, [first = {}]], index) => {
    const textOf = (metric: Metric): string => (metric in first ? seriesOf(samples, row, metric).text : "");
    const others = metricsIn(first).filter((metric) => !(metric in COLUMNS));
    return [
      index === 0 ? `\`${workload}\`` : "",
      row,
      ...metricsIn(COLUMNS).map(textOf),
      others.map((metric) => `${textOf(metric)} ${METRICS[metric].label}`).join(", "),
    ];
  });
}

export function setting(dshVersion: string): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return (
    `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory} GB, ${type()} ${release()} ${process.arch}, ` +
    `DSH ${dshVersion}, ${manifest.name} ${manifest.version}.`
  );
}
