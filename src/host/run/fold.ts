import type { Fold } from "../harness/log.ts";
import { readRecords } from "../harness/records.ts";
import type { SessionEvent } from "../harness/types.ts";
import { isAtWork, isRecord, type MemberRow, type RunRow } from "../protocol.ts";

/** The stored format. docs/architecture.md describes it, and test/fixtures holds logs that must keep folding. */
export type RunRecord =
  /** A fork keeps the mode, so this one names no root. */
  | { readonly type: "mode"; readonly ultra: boolean; readonly goal: string }
  /** The run as it now stands, and those of its members that changed. */
  | {
      readonly type: "run";
      readonly root: string;
      readonly run: RunRow;
      readonly members: readonly MemberRow[];
    }
  /** A workflow agent's result, kept until a `handed` record says that the root has had it. */
  | { readonly type: "result"; readonly root: string; readonly name: string; readonly text: string }
  | { readonly type: "handed"; readonly root: string };

export interface RunState {
  readonly ultra: boolean;
  readonly goal: string;
  readonly root: string | null;
  readonly run: RunRow | null;
  readonly members: readonly MemberRow[];
  /** The children of earlier runs, a list per run. A later row of a child replaces an earlier one. */
  readonly earlier: readonly (readonly MemberRow[])[];
}

const EMPTY: RunState = { ultra: false, goal: "", root: null, run: null, members: [], earlier: [] };

function isRunRecord(value: unknown): value is RunRecord {
  if (!isRecord(value)) return false;
  if (value.type === "run")
    return isRecord(value.run) && Array.isArray(value.members) && value.members.every(isRecord);
  return value.type === "mode" || value.type === "result" || value.type === "handed";
}

export function recordsOf(event: SessionEvent): RunRecord[] {
  return readRecords(event).filter(isRunRecord);
}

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

export interface KeptResult {
  readonly name: string;
  readonly text: string;
}

/** The workflow results that `root` has never been given. Too large for a projection, they are read on demand. */
export function unhandedResults(log: readonly SessionEvent[], root: string): KeptResult[] {
  const results: KeptResult[] = [];
  for (const record of log.filter(({ type }) => type === "agent/inbox/spliced").flatMap(recordsOf)) {
    if (record.type === "handed" && record.root === root) results.length = 0;
    if (record.type === "result" && record.root === root)
      results.push({ name: record.name, text: record.text });
  }
  return results;
}
