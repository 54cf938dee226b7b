/** Which run the panel shows, and how it counts its agents. */
import {
  isAtWork,
  type MemberRow,
  type MemberState,
  type RunRow,
  type RunView,
  type Totals,
} from "../../host/protocol.ts";

/** A run that the main agent's wait for its provider has opened, and in which nothing was started or refused. */
export function isEmpty({ members, leftOver }: RunView, { workflows = [], limits = [] }: RunRow): boolean {
  return [members, leftOver, workflows, limits].every(({ length }) => length === 0);
}

/** The run to show in this session, if any. A fork inherits its parent's records, but not its run. */
export function shownRun(view: RunView | undefined, sessionId: string | undefined): RunRow | undefined {
  if (view?.run == null || view.root !== sessionId) return undefined;
  const { run } = view;
  // A run is recorded just before its first agent. A panel for that moment would make the dock shrink and then grow,
  // which DSH 0.1.0 takes for the person scrolling, so that it stops following the conversation.
  if (isEmpty(view, run)) return run.pausedUntil !== undefined && run.endedAt === undefined ? run : undefined;
  return run.endedAt !== undefined && run.dismissed ? undefined : run;
}

/** A new run is recorded a moment before it has anything to show. The last receipt stays for that moment. */
export function isBetweenRuns(last: RunView | undefined, next: RunView | undefined): boolean {
  if (last?.run?.endedAt === undefined || next?.run == null) return false;
  return next.run.endedAt === undefined && shownRun(next, next.root ?? undefined) === undefined;
}

export function endedEarly(state: MemberState): boolean {
  return !isAtWork(state) && state !== "done";
}

export const FILTERS = {
  all: () => true,
  atWork: isAtWork,
  unfinished: endedEarly,
} as const satisfies Record<string, (state: MemberState) => boolean>;
export type Filter = keyof typeof FILTERS;

/** The counts that are not zero. An agent that waits for its own children counts as running. */
export function countsOf({ counts }: Totals): [Exclude<MemberState, "waiting">, number][] {
  const merged = { ...counts, running: counts.running + counts.waiting };
  const states = ["running", "queued", "done", "failed", "cut", "stopped", "interrupted"] as const;
  return states.filter((state) => merged[state] > 0).map((state) => [state, merged[state]]);
}

/** Counted from the totals, because a live run lists only some of its members. */
export function countOf(totals: Totals, filter: Filter): number {
  return countsOf(totals).reduce((sum, [state, count]) => sum + (FILTERS[filter](state) ? count : 0), 0);
}

/** An agent that never started has no session to open, or one with nothing in it. */
export function hasTranscript({ absent, startedAt }: MemberRow): boolean {
  return !absent && startedAt !== undefined;
}
