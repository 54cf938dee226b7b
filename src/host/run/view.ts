/** Chooses what the page is sent of a session's runs. Every change sends it again, so a live run's part is bounded. */
import { isAtWork, type MemberRow, type RunView, totalsOf } from "../protocol.ts";
import type { RunState } from "../log/run-fold.ts";
import { summarize } from "./summary.ts";

const MAX_LIVE_ROWS = 50;

/** The rows at work come first, then those in trouble, then the queue, and last the latest that are done. */
function rank({ state }: MemberRow): number {
  if (state === "done") return 3;
  return state === "queued" ? 2 : isAtWork(state) ? 0 : 1;
}

function liveRows(members: readonly MemberRow[]): readonly MemberRow[] {
  if (members.length <= MAX_LIVE_ROWS) return members;
  const ranked = members.toSorted((a, b) => rank(a) - rank(b) || (b.endedAt ?? 0) - (a.endedAt ?? 0));
  return ranked.slice(0, MAX_LIVE_ROWS).toSorted((a, b) => a.order - b.order);
}

/** The unfinished children of earlier runs that nobody has continued. Dismissing a receipt dismisses those before it. */
export function leftOverOf({ earlier, members }: RunState): MemberRow[] {
  const shown = earlier.slice(earlier.findLastIndex(({ run }) => run.dismissed) + 1);
  const last = new Map(
    shown
      .flatMap((stored) => stored.members.filter(({ kind }) => kind === "child"))
      .map((row) => [row.name, row]),
  );
  for (const { name } of last.size > 0 ? members : []) last.delete(name);
  return [...last.values()].filter(({ state }) => state !== "done");
}

export function viewOfRun(state: RunState): Omit<RunView, "ultra" | "hidesWorkflow"> {
  const { root, run, members, findings } = state;
  const ended = run?.endedAt !== undefined;
  return {
    root,
    run,
    members: ended ? members : liveRows(members),
    totals: totalsOf(members),
    complete: ended && summarize({ run, members }).isComplete,
    leftOver: leftOverOf(state).slice(-MAX_LIVE_ROWS),
    ...(ended && findings && { findings }),
  };
}
