/** Folds the mode, the latest run and the earlier runs from a root's log. */
import type { Fold } from "../harness/log.ts";
import { tagOf } from "../harness/messages.ts";
import { type Findings, isAtWork, type MemberRow, type RunRow } from "../protocol.ts";
import { BRIEF_TAGS, isMemberRow, type ProgressRecord, recordsOf, type RunRecord } from "./records.ts";
import { withChanges } from "./row-changes.ts";

export interface StoredRun {
  readonly run: RunRow;
  readonly members: readonly MemberRow[];
  /** Some of its rows have been dropped. Its report and the log still have them. */
  readonly isAbridged?: boolean;
}

/** How many of the runs before the latest keep all of their rows. */
const WHOLE_RUNS = 3;

export interface RunState {
  readonly ultra: boolean;
  readonly goal: string;
  /** The last thing that the model was told about Ultra is that it leads a tree. */
  readonly briefed: boolean;
  readonly root: string | null;
  readonly run: RunRow | null;
  readonly members: readonly MemberRow[];
  readonly findings?: Findings;
  /** The runs before the latest. A child that was continued has a row in each run that it worked in. */
  readonly earlier: readonly StoredRun[];
  /** The last time at which the process is known to have been alive. Format 1 has none. */
  readonly aliveAt?: number;
  /** The plugin was unloaded in the root's present turn, so only the turn's end tells whether the answer came. */
  readonly isAnswerUnwatched?: boolean;
  /** The log is a child's. */
  readonly isChild?: boolean;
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
    // A workflow agent's id changes when it gets its session, and its place in the order does not.
    const isWorkflow = row.workflow !== undefined;
    const index = next.findLastIndex(({ id, order }) => id === row.id || (isWorkflow && order === row.order));
    if (index >= 0) next[index] = row;
    else next.splice(next.findLastIndex(({ order }) => order < row.order) + 1, 0, row);
  }
  return next;
}

/**
 * Drops the finished workflow agents and subagents of an old run, since nothing asks for them again. A child can be
 * continued at any time, and a member with a copy must not be woken outside it.
 */
function abridged(stored: StoredRun): StoredRun {
  const members = stored.members.filter(
    ({ kind, state, access }) => kind === "child" || state !== "done" || access === "copy",
  );
  const isSettled = stored.run.endedAt !== undefined && !members.some(({ nextPatch }) => nextPatch);
  return isSettled && members.length < stored.members.length
    ? { ...stored, members, isAbridged: true }
    : stored;
}

/** Changes to a run or a member whose row has been lost are left out. */
function applyProgress(state: RunState, { number, changes, ...record }: ProgressRecord): RunState {
  const stored = [...state.earlier, state].findLast(({ run }) => run?.number === number);
  if (!stored || record.root !== state.root) return state;
  const changed = stored.members.flatMap((row) =>
    row.order in changes ? withChanges(row, changes[row.order]) : [],
  );
  const members = [...record.members, ...changed.filter(isMemberRow)];
  return applyRecord(state, {
    ...record,
    type: "run",
    run: withChanges(stored.run, record.run) as RunRow,
    members,
  });
}

function applyRecord(state: RunState, record: RunRecord): RunState {
  if (record.type === "progress") return applyProgress(state, record);
  if (record.type === "mode") return { ...state, ultra: record.ultra, goal: record.goal };
  if (record.type === "findings")
    return record.root === state.root ? { ...state, findings: record.findings } : state;
  if (record.type !== "run") return state;
  const { root, run, members, at: aliveAt = 0 } = record;
  const { ultra, goal, briefed, run: latest } = state;
  const begun = { ultra, goal, briefed, root, run, members: upsert([], members), aliveAt };
  // A fork's log opens with the records of the root that it came from.
  if (root !== state.root || latest === null) return { ...begun, earlier: [] };
  if (run.number > latest.number) {
    const all = [...state.earlier, { run: latest, members: state.members }];
    return { ...begun, earlier: [...all.slice(0, -WHOLE_RUNS).map(abridged), ...all.slice(-WHOLE_RUNS)] };
  }
  if (run.number === latest.number) {
    const isAnswerUnwatched = run.answer !== "given" && run.answer?.code === "unload";
    return {
      ...state,
      run,
      members: upsert(state.members, members),
      aliveAt,
      ...(isAnswerUnwatched && { isAnswerUnwatched }),
    };
  }
  // A person has asked a member of an earlier run a question.
  const earlier = state.earlier.map((stored) =>
    stored.run.number === run.number ? { ...stored, run, members: upsert(stored.members, members) } : stored,
  );
  return { ...state, earlier, aliveAt };
}

/** Nothing survives the process, so whatever the log leaves at work was interrupted. */
function interrupted(stored: StoredRun, aliveAt = 0): StoredRun {
  const { pausedUntil: _, ...run } = stored.run;
  if (run.endedAt !== undefined) return stored;
  // The time of the crash is not logged. The last sign of life stands in for it.
  const endedAt = stored.members.reduce(
    (last, row) => Math.max(last, row.endedAt ?? row.startedAt ?? 0),
    Math.max(run.startedAt, aliveAt),
  );
  const members = stored.members.map((row): MemberRow => {
    const { tool: _tool, ...rest } = row;
    return isAtWork(row.state) ? { ...rest, state: "interrupted", cause: { code: "restart" }, endedAt } : row;
  });
  const workflows = run.workflows?.map((row) =>
    row.state === "running" ? { ...row, state: "interrupted" as const } : row,
  );
  return { ...stored, members, run: { ...run, endedAt, ...(workflows && { workflows }) } };
}

function afterRestart(state: RunState): RunState {
  const { run, members, earlier, aliveAt } = state;
  if (run === null || [{ run }, ...earlier].every((stored) => stored.run.endedAt !== undefined)) return state;
  return {
    ...state,
    ...interrupted({ run, members }, aliveAt),
    earlier: earlier.map((stored) => interrupted(stored, aliveAt)),
  };
}

function afterTurn(state: RunState, isAnswered: boolean): RunState {
  const { isAnswerUnwatched, ...rest } = state;
  if (!isAnswerUnwatched) return state;
  return isAnswered && rest.run ? { ...rest, run: { ...rest.run, answer: "given" } } : rest;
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
      case "turn/start":
        return afterTurn(state, false);
      case "turn/end": {
        const { kind } = event.data.reason;
        // DSH closes a crashed turn this way when it reads a log without resuming it.
        return afterTurn(kind === "interrupted" ? afterRestart(state) : state, kind === "completed");
      }
      // A forked child has no use for its root's run, and the browser is sent every child's projections.
      case "subagent/descriptor":
        return { ...EMPTY, isChild: true };
      default:
        return state;
    }
  },
};
