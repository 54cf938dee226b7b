/** Folds the mode, the latest run and the earlier children from a root's log. */
import type { Fold } from "../harness/log.ts";
import { tagOf } from "../harness/messages.ts";
import { isAtWork, type MemberRow, type RunRow } from "../protocol.ts";
import { BRIEF_TAGS, recordsOf, type RunRecord } from "./records.ts";

export interface RunState {
  readonly ultra: boolean;
  readonly goal: string;
  /** The last thing that the model was told about Ultra is that it leads a tree. */
  readonly briefed: boolean;
  readonly root: string | null;
  readonly run: RunRow | null;
  readonly members: readonly MemberRow[];
  /** The children of earlier runs, a list per run. A later row of a child replaces an earlier one. */
  readonly earlier: readonly (readonly MemberRow[])[];
}

const EMPTY: RunState = {
  ultra: false,
  goal: "",
  briefed: false,
  root: null,
  run: null,
  members: [],
  earlier: [],
};

function upsert(rows: readonly MemberRow[], changed: readonly MemberRow[]): MemberRow[] {
  const next = [...rows];
  for (const row of changed) {
    const index = next.findLastIndex(({ id }) => id === row.id);
    if (index >= 0) next[index] = row;
    else next.splice(next.findLastIndex(({ order }) => order < row.order) + 1, 0, row);
  }
  return next;
}

function applyRecord(state: RunState, record: RunRecord): RunState {
  if (record.type === "mode") return { ...state, ultra: record.ultra, goal: record.goal };
  if (record.type !== "run") return state;
  const { root, run, members } = record;
  // A fork's log opens with the records of the root that it came from.
  if (root !== state.root) return { ...state, root, run, members: upsert([], members), earlier: [] };
  if (run.number === state.run?.number) return { ...state, run, members: upsert(state.members, members) };
  const children = state.members.filter(({ kind }) => kind === "child");
  const earlier = children.length > 0 ? [...state.earlier, children] : state.earlier;
  return { ...state, run, members: upsert([], members), earlier };
}

/** Nothing survives the process, so whoever the log leaves at work was interrupted. */
function afterRestart(state: RunState): RunState {
  const { run } = state;
  if (run === null || run.endedAt !== undefined) return state;
  // The time of the crash is not logged. The last change that is known stands in for it.
  const endedAt = state.members.reduce(
    (last, row) => Math.max(last, row.endedAt ?? row.startedAt ?? 0),
    run.startedAt,
  );
  const members = state.members.map((row): MemberRow => {
    const { tool: _, ...rest } = row;
    return isAtWork(row.state) ? { ...rest, state: "interrupted", cause: { code: "restart" }, endedAt } : row;
  });
  const { pausedUntil: _, ...rest } = run;
  return { ...state, members, run: { ...rest, endedAt } };
}

export const runFold: Fold<RunState> = {
  init: () => EMPTY,
  apply(state, event) {
    switch (event.type) {
      case "agent/inbox/spliced":
        return recordsOf(event).reduce(applyRecord, state);
      case "user/message": {
        const tag = tagOf(event.data);
        if (tag !== BRIEF_TAGS.stated && tag !== BRIEF_TAGS.withdrawn) return state;
        // Version 0.1 used one tag for both notes, so the mode has to tell them apart.
        return { ...state, briefed: tag === BRIEF_TAGS.stated && state.ultra };
      }
      case "session/end-seed":
        return afterRestart(state);
      // DSH closes a crashed turn this way when it reads a log without resuming it.
      case "turn/end":
        return event.data.reason.kind === "interrupted" ? afterRestart(state) : state;
      // A forked child has no use for its root's run, and the browser is sent every child's projections.
      case "subagent/descriptor":
        return EMPTY;
      default:
        return state;
    }
  },
};
