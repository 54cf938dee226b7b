/** Chooses what the page is sent of a session's runs. Every change sends it again, so a live run's part is bounded. */
import { type Account, isAtWork, type MemberRow, type RunView, totalsOf } from "../protocol.ts";
import type { RunState } from "../log/run-fold.ts";
import { reviewsOf } from "./reviews.ts";
import { type Summary, summarize } from "./summary.ts";
import { isHeldBack, nextStepOf, troublesOf } from "./troubles.ts";

const MAX_LIVE_ROWS = 50;
/** A review has a checker for every few claims, and the page must not pay for how much it finds. */
const MAX_BUILT_IN_ROWS = 12;
const MAX_TROUBLES = 10;

/** The rows at work come first, then those in trouble, then the queue, and last the latest that are done. */
function rank({ state }: MemberRow): number {
  if (state === "done") return 3;
  return state === "queued" ? 2 : isAtWork(state) ? 0 : 1;
}

function firstRows(members: readonly MemberRow[], count: number): readonly MemberRow[] {
  if (members.length <= count) return members;
  const ranked = members.toSorted((a, b) => rank(a) - rank(b) || (b.endedAt ?? 0) - (a.endedAt ?? 0));
  return ranked.slice(0, count).toSorted((a, b) => a.order - b.order);
}

/** Once the run has ended, the page asks for the other rows when it shows the list. */
function sentRows(members: readonly MemberRow[], hasEnded: boolean): readonly MemberRow[] {
  const ofBuiltIns = members.filter(({ builtIn }) => builtIn);
  const running = ofBuiltIns.filter((row) => rank(row) === 0).length;
  const kept = new Set(firstRows(ofBuiltIns, Math.max(MAX_BUILT_IN_ROWS, running)));
  const rows = members.filter((row) => !row.builtIn || kept.has(row));
  return hasEnded ? rows : firstRows(rows, MAX_LIVE_ROWS);
}

/** The unfinished children of earlier runs that nobody has continued. Dismissing a receipt dismisses those before it. */
export function leftOverOf({ earlier, members }: Pick<RunState, "earlier" | "members">): MemberRow[] {
  const shown = earlier.slice(earlier.findLastIndex(({ run }) => run.dismissed) + 1);
  const last = new Map(
    shown
      .flatMap((stored) => stored.members.filter(({ kind }) => kind === "child"))
      .map((row) => [row.name, row]),
  );
  for (const { name } of last.size > 0 ? members : []) last.delete(name);
  return [...last.values()].filter(({ state }) => state !== "done");
}

function accountOf(summary: Summary): Account {
  const { standing, brokenScripts, reused, notes, taskCost } = summary;
  const next = nextStepOf(summary);
  return {
    standing,
    brokenScripts,
    troubles: troublesOf(summary).slice(0, MAX_TROUBLES),
    isHeldBack: isHeldBack(summary),
    ...(next && { next }),
    reused: reused.length,
    notes,
    ...(taskCost && { taskCost }),
  };
}

export function viewOfRun(state: RunState): Omit<RunView, "ultra" | "hidesWorkflow"> {
  const { root, run, findings } = state;
  if (run === null) return { root, run, members: [], totals: totalsOf([]), complete: false, leftOver: [] };
  const summary = summarize({ run, members: state.members }, leftOverOf(state));
  const { members, counts, tokens, leftOver } = summary;
  const ended = run.endedAt !== undefined;
  const reviews = reviewsOf(summary);
  return {
    root,
    run,
    members: sentRows(members, ended),
    totals: { counts, tokens },
    complete: summary.isComplete,
    account: accountOf(summary),
    leftOver: leftOver.slice(-MAX_LIVE_ROWS),
    ...(reviews.length > 0 && { reviews }),
    ...(ended && findings && { findings }),
  };
}
