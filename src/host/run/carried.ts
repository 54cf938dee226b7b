/** Finds the earlier runs whose work a run carries on, so that the cost of the whole task can be given. */
import type { RunRow } from "../protocol.ts";
import type { Summary } from "./summary.ts";

/** The `resumes` of a run that also carries on `earlier`, and with it all that `earlier` carried on. */
export function resumesWith({ resumes = [] }: RunRow, earlier: RunRow): RunRow["resumes"] {
  const { number: run, cost } = earlier;
  const own = { run, ...(cost && { cost: { amount: cost.amount, currency: cost.currency } }) };
  const all = [...resumes, ...(earlier.resumes ?? []), own];
  return [...new Map(all.map((one) => [one.run, one])).values()];
}

/** For each task of a workflow, the last incomplete run that has it, unless a complete one has resumed that. */
export function tasksLeftIn(summaries: readonly Summary[]): ReadonlyMap<string, RunRow> {
  const finished = new Set(
    summaries.flatMap(({ run, isComplete }) => (isComplete ? (run.resumes ?? []).map((one) => one.run) : [])),
  );
  const left = summaries.filter(({ run, isComplete }) => !isComplete && !finished.has(run.number));
  return new Map(
    left.flatMap(({ run, members }) => members.flatMap(({ task }) => (task ? [[task, run] as const] : []))),
  );
}
