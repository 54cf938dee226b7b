/** What is measured, and how repetitions of it are summed up. */

/** Each label follows its number. */
export const METRICS = {
  cents: { label: "US cents", digits: 2 },
  wallSeconds: { label: "s", digits: 2 },
  agents: { label: "agents", digits: 0 },
  atOnce: { label: "at once", digits: 0 },
  rootRequests: { label: "root requests", digits: 0 },
  requests: { label: "requests", digits: 0 },
  missed: { label: "problems missed", digits: 0 },
  filesRead: { label: "files read", digits: 0 },
  totalTokens: { label: "tokens", digits: 0 },
  rootTokens: { label: "root tokens", digits: 0 },
  cpuPerAgentMs: { label: "ms of CPU per agent", digits: 1 },
  peakMb: { label: "MB", digits: 0 },
  bugs: { label: "bugs", digits: 0 },
  falseAlarms: { label: "false alarms", digits: 0 },
  copyMs: { label: "ms to copy", digits: 0 },
  reviewMs: { label: "ms to a finder", digits: 0 },
  resumeMs: { label: "ms to resume", digits: 0 },
  longestWaitMs: { label: "ms longest wait", digits: 0 },
  reports: { label: "messages heard", digits: 0 },
  sharedPercent: { label: "% shared", digits: 1 },
  waitsOutlasted: { label: "times `maxWaitMs`", digits: 1 },
  rootRequestsMeanwhile: { label: "root requests meanwhile", digits: 0 },
  firstRequestTokens: { label: "tokens in the first request", digits: 0 },
  rewrites: { label: "rewrites", digits: 0 },
  spawnMs: { label: "ms per spawn", digits: 1 },
  stopMs: { label: "ms to close", digits: 0 },
  lateRequests: { label: "later requests", digits: 0 },
  ownStepMs: { label: "ms per step", digits: 2 },
  plainStepMs: { label: "ms per step with no start or end", digits: 2 },
  wholeStepMs: { label: "ms with DSH's part", digits: 1 },
  foldPerEventNs: { label: "ns to fold an event", digits: 0 },
  trees: { label: "trees", digits: 0 },
  workers: { label: "workers", digits: 0 },
  timers: { label: "timers", digits: 0 },
  listeners: { label: "listeners", digits: 0 },
  copies: { label: "copies", digits: 0 },
} as const;

export type Metric = keyof typeof METRICS;
export type Figures = Partial<Record<Metric, number>>;
/** For each row of a table, the figures of every repetition. */
export type Samples = Readonly<Record<string, readonly Figures[]>>;

export interface Series {
  readonly median: number;
  readonly min: number;
  readonly max: number;
  /** The median, with the range if the repetitions differ. */
  readonly text: string;
}

/** Throws unless every repetition has the figure, so that nothing unmeasured can meet a target. */
export function seriesOf(samples: Samples, row: string, metric: Metric): Series {
  const values = (samples[row] ?? []).map((figures) => figures[metric] ?? NaN).toSorted((a, b) => a - b);
  if (values.length === 0 || !values.every(Number.isFinite)) {
    throw new Error(`${metric} was not measured for ${row}.`);
  }
  const middle = values.slice(Math.floor((values.length - 1) / 2), Math.floor(values.length / 2) + 1);
  const median = sum(middle) / middle.length;
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const { digits } = METRICS[metric];
  const show = (value: number): string =>
    value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const range = show(min) === show(max) ? "" : ` (${show(min)}-${show(max)})`;
  return { median, min, max, text: show(median) + range };
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Measures each row once per repetition. The order rotates, so that no row always follows the same one. */
export async function interleave(
  runs: number,
  rows: Readonly<Record<string, () => Promise<Figures>>>,
): Promise<Samples> {
  const all = Object.entries(rows).map(([row, measure]) => ({ row, measure, taken: [] as Figures[] }));
  for (let run = 0; run < runs; run += 1) {
    const first = run % all.length;
    for (const { row, measure, taken } of [...all.slice(first), ...all.slice(0, first)]) {
      console.error(`  ${run + 1}/${runs} ${row}`);
      taken.push(await measure());
    }
  }
  return Object.fromEntries(all.map(({ row, taken }) => [row, taken]));
}
