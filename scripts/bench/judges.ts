/** How a target is judged from a workload's samples. Ratios compare medians; counts must hold in every run. */
import { type Metric, METRICS, type Samples, seriesOf } from "./figures.ts";

export type Judge = (samples: Samples) => { readonly measured: string; readonly met: boolean };

/** Compares `row` with the lowest of `others`, by the same figure unless `theirs` is given. */
export function ratio(
  limit: number,
  metric: Metric,
  row: string,
  others: readonly string[],
  theirs = metric,
): Judge {
  return (samples) => {
    const best = Math.min(...others.map((other) => seriesOf(samples, other, theirs).median));
    const times = seriesOf(samples, row, metric).median / best;
    return { measured: `${times.toFixed(2)}x`, met: times <= limit };
  };
}

export function always(row: string, metric: Metric, holds: (value: number) => boolean): Judge {
  return (samples) => {
    const { min, max, text } = seriesOf(samples, row, metric);
    return { measured: `${text} ${METRICS[metric].label}`, met: holds(min) && holds(max) };
  };
}

/** A figure that is the same for several judges is given once. */
export function every(...judges: Judge[]): Judge {
  return (samples) => {
    const verdicts = judges.map((judge) => judge(samples));
    const measured = new Set(verdicts.flatMap((verdict) => verdict.measured.split(", ")));
    return { measured: [...measured].join(", "), met: verdicts.every(({ met }) => met) };
  };
}

export function noted(judge: Judge, note: string): Judge {
  return (samples) => {
    const { measured, met } = judge(samples);
    return { measured: `${measured} (${note})`, met };
  };
}
