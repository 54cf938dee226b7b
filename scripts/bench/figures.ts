/** What is measured, and how repetitions of it are summed up. */

/** In the order of the tables' columns. */
export const METRICS = {
  requests: { label: "Requests", digits: 0 },
  rootRequests: { label: "Root requests", digits: 0 },
  rootTokens: { label: "Root tokens", digits: 0 },
  totalTokens: { label: "Total tokens", digits: 0 },
  uncachedTokens: { label: "Uncached tokens", digits: 0 },
  wallSeconds: { label: "Wall (s)", digits: 2 },
  cpuPerChildMs: { label: "CPU per child (ms)", digits: 1 },
  peakMb: { label: "Peak memory (MB)", digits: 0 },
  atOnce: { label: "Children at once", digits: 0 },
  reports: { label: "Reports heard", digits: 0 },
  parentTokens: { label: "Parent's request (tokens)", digits: 0 },
  reusedPercent: { label: "Reused by each fork (%)", digits: 1 },
  waitsOutlasted: { label: "Work, in `maxWaitMs`", digits: 1 },
  rootRequestsMeanwhile: { label: "Root requests meanwhile", digits: 0 },
  firstRequestBytes: { label: "First request (bytes)", digits: 0 },
  rewrites: { label: "Requests that rewrite the one before", digits: 0 },
  spawnMs: { label: "Time to spawn (ms per child)", digits: 1 },
  stopMs: { label: "Last request closed after (ms)", digits: 0 },
  lateRequests: { label: "Requests after the Stop", digits: 0 },
  events: { label: "Events", digits: 0 },
  runs: { label: "Runs", digits: 0 },
  ownStepMs: { label: "Our time per step (ms)", digits: 3 },
  withStartsMs: { label: "With DSH starting turns and children (ms)", digits: 3 },
  wholeStepMs: { label: "Whole step (ms)", digits: 1 },
  foldMs: { label: "Fold (ms)", digits: 2 },
  foldPerEventNs: { label: "Fold per event (ns)", digits: 0 },
  timersStarted: { label: "Timers started", digits: 0 },
  treesLeft: { label: "Trees left", digits: 0 },
  listenersLeft: { label: "Listeners left", digits: 0 },
  timersLeft: { label: "Timers left", digits: 0 },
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
    throw new Error(`"${METRICS[metric].label}" was not measured for ${row}.`);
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
