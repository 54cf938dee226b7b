/** The one account of a run. The receipt, the panel, both reports and the exit code are all made from it. */
import {
  type Cause,
  isAtWork,
  type MemberRow,
  type RunRow,
  type Totals,
  totalsOf,
  type WorkflowRow,
} from "../protocol.ts";

/** Members that did not finish, all with the same outcome and cause. */
interface Shortfall extends Pick<MemberRow, "state" | "cause"> {
  readonly members: readonly MemberRow[];
}

export interface Summary extends Totals {
  readonly run: RunRow;
  readonly members: readonly MemberRow[];
  /** The run has ended, every member is done, its last script has returned, and no limit was reached. */
  readonly isComplete: boolean;
  readonly shortfalls: readonly Shortfall[];
  /** The limits that were reached and cut no member. */
  readonly otherLimits: readonly Cause[];
  readonly failedScript: WorkflowRow | undefined;
}

export function summarize({ run, members }: Pick<Summary, "run" | "members">): Summary {
  const { limits = [], endedAt } = run;
  const totals = totalsOf(members);
  const script = run.workflows?.at(-1);
  const unfinished = members.filter(({ state }) => state !== "done" && !isAtWork(state));
  const groups = Map.groupBy(unfinished, ({ state, cause }) => `${state} ${cause?.code} ${cause?.detail}`);
  const allDone = totals.counts.done === members.length && (script?.state ?? "done") === "done";
  return {
    ...totals,
    run,
    members,
    isComplete: endedAt !== undefined && allDone && limits.length === 0,
    shortfalls: [...groups.values()].map((group) => ({
      state: group[0]!.state,
      cause: group[0]!.cause,
      members: group,
    })),
    otherLimits: limits.filter(({ code }) => !members.some(({ cause }) => cause?.code === code)),
    failedScript: script?.state === "failed" ? script : undefined,
  };
}
