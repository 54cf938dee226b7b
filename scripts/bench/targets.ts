/** The targets, each judged from a workload's samples. Ratios compare medians; counts must hold in every run. */
import { type Metric, type Samples, seriesOf } from "./figures.ts";
import { STOCK } from "./routes.ts";
import type { WorkloadName } from "./workloads.ts";

interface Verdict {
  readonly measured: string;
  readonly met: boolean;
}

type Judge = (samples: Samples) => Verdict;

/** What "does not grow" and "linear" leave for noise, at ten to a hundred times the size. */
const FLAT = 1.2;
const LINEAR = 1.5;

/** Compares `row` with the lowest of `others`. */
function within(limit: number, metric: Metric, others: readonly string[], row = "ours"): Judge {
  return (samples) => {
    const own = seriesOf(samples, row, metric);
    const best = others
      .map((name) => ({ name, ...seriesOf(samples, name, metric) }))
      .reduce((a, b) => (b.median < a.median ? b : a));
    const ratio = own.median / best.median;
    return {
      measured: `${ratio.toFixed(3)}x: ${own.text} against ${best.text} for ${best.name}`,
      met: ratio <= limit,
    };
  };
}

function always(metric: Metric, holds: (value: number) => boolean, unit: string, row = "ours"): Judge {
  return (samples) => {
    const { min, max, text } = seriesOf(samples, row, metric);
    return { measured: `${text} ${unit}`, met: holds(min) && holds(max) };
  };
}

function every(...judges: Judge[]): Judge {
  return (samples) => {
    const verdicts = judges.map((judge) => judge(samples));
    return {
      measured: verdicts.map(({ measured }) => measured).join(", "),
      met: verdicts.every(({ met }) => met),
    };
  };
}

const none = (metric: Metric, unit: string): Judge => always(metric, (count) => count === 0, unit);
const twoRootRequests = always("rootRequests", (count) => count === 2, "requests");

const CROWD = {
  "Host CPU per child within 1.2x of background's": within(1.2, "cpuPerChildMs", ["background"]),
  "Host CPU per child within 1.2x of the cheapest stock route": within(1.2, "cpuPerChildMs", STOCK),
  "Peak memory within 1.1x of background's": within(1.1, "peakMb", ["background"]),
};

export const TARGETS: Readonly<Record<WorkloadName, Readonly<Record<string, Judge>>>> = {
  fanout: {
    "2 root requests": twoRootRequests,
    "Root tokens at most 0.15x background's": within(0.15, "rootTokens", ["background"]),
    "Total tokens no more than foreground's": within(1, "totalTokens", ["foreground"]),
    "Wall time within 1.05x of the fastest stock route": within(1.05, "wallSeconds", STOCK),
  },
  report: { "Still 2 root requests": twoRootRequests },
  fork: {
    "At least 98% of the parent's request is reused": always("reusedPercent", (share) => share >= 98, "%"),
    "`report` still works": always("reports", (count) => count === 3, "of 3 heard"),
  },
  patience: {
    "No root request while it works": every(
      none("rootRequestsMeanwhile", "requests"),
      always("waitsOutlasted", (times) => times >= 10, "times `maxWaitMs`"),
    ),
  },
  prefix: {
    "The first request is no larger than a stock session's": within(1, "firstRequestBytes", ["background"]),
    "Each later request extends the one before": none("rewrites", "that do not"),
  },
  "crowd-20": CROWD,
  "crowd-200": CROWD,
  stored: {
    [`The time to spawn does not grow (at most ${FLAT}x)`]: within(
      FLAT,
      "spawnMs",
      ["20 stored"],
      "2,000 stored",
    ),
  },
  stop: {
    "All requests closed within 100 ms": every(
      always("stopMs", (ms) => ms <= 100, "ms"),
      none("lateRequests", "new requests"),
    ),
  },
  leaks: {
    "No tree, listener or timer is left": every(
      none("treesLeft", "trees"),
      none("listenersLeft", "listeners"),
      none("timersLeft", "timers"),
    ),
  },
  log: {
    [`Our cost per step does not grow (at most ${FLAT}x)`]: within(
      FLAT,
      "ownStepMs",
      ["10,000 events"],
      "100,000 events",
    ),
    "Our cost per step stays under 1 ms": every(
      always("ownStepMs", (ms) => ms < 1, "ms", "10,000 events"),
      always("ownStepMs", (ms) => ms < 1, "ms", "100,000 events"),
    ),
    [`Folding is linear (time per event at most ${LINEAR}x)`]: within(
      LINEAR,
      "foldPerEventNs",
      ["10,000 events"],
      "100,000 events",
    ),
  },
};
