/** Decides, from a session's earlier workflows, which results may be reused and which script can be resumed. */
import { createHash } from "node:crypto";
import { isRecord, type MemberRow, type Tokens } from "../protocol.ts";
import type { Change, LegacyFingerprint, Unknown } from "./fingerprint.ts";
import type { AgentResult, ScriptLevel } from "./sandbox/messages.ts";
import type { Script } from "./script.ts";

/** A script with the arguments and the level that it was given. */
export interface Invocation {
  readonly script: Script;
  readonly args?: unknown;
  readonly level?: ScriptLevel;
  /** Only in journals of version 0.2, whose model wrote a script to start the workflow that `/ultracode-run` named. */
  readonly isRequested?: boolean;
  /** The script only calls the built-in workflow whose name the person typed. */
  readonly isTyped?: boolean;
  /** The same for a workflow and its resumes. */
  readonly taskId?: string;
}

/** What an agent's work rests on. The numbers count the workflow's scans of the workspace. */
export interface Basis {
  /** The last scan before the agent first looked at the files. */
  readonly since: number;
  /** The scan that followed its last call, if one did. */
  readonly until?: number;
  /** The ignored files that its calls named, each with the scan at which it was first named. */
  readonly named?: Readonly<Record<string, number>>;
}

/** One agent's work on one call of `agent()`. Version 0.2 stored only `id`, `key`, `writes` and `result`. */
export interface Work {
  /** It stays the same when a later workflow reuses the result or continues the agent. */
  readonly id: string;
  readonly key: string;
  readonly model?: string;
  /** The call asked for its model, so the model that the person picks makes no difference to it. */
  readonly isModelFixed?: boolean;
  /** What it has used, in all workflows. */
  readonly tokens?: Tokens;
  readonly basis?: Basis;
  /** A call of its has changed the workspace, or may have and has not returned. */
  readonly hasWritten?: boolean;
  /** Version 0.2's count of the workflow's writes at this agent's last one. */
  readonly writes?: number;
}

/** A finished agent's result. */
export interface KeptResult extends Work {
  readonly result: AgentResult;
  /** The absolute path of the file that holds its text. */
  readonly file?: string;
  /** Its patch was still being made, so `result` does not name it. */
  readonly awaitsPatch?: boolean;
}

/** An agent that has a session and no result. */
export interface StartedAgent extends Work {
  readonly session: string;
}

/** A tool call that may write, to the one file `path` or else anywhere. */
export interface WritingCall {
  readonly id: number;
  readonly at: number;
  readonly path?: string;
}

/** A change as the scan with this number saw it. `isOwn` if a call of the workflow's agents made it. */
export type SeenChange = Change & { readonly scan: number; readonly isOwn?: boolean };

/** One line of a workflow's journal. */
export type Entry =
  /** A script that resumes another records that other one, or none if there was nothing to resume. */
  | { readonly type: "script"; readonly invocation?: Invocation }
  /** A later entry with the same `id` takes the place of either of these. */
  | { readonly type: "started"; readonly kept: StartedAgent }
  | { readonly type: "result"; readonly kept: KeptResult }
  /** The state of every file when the workflow began. */
  | { readonly type: "base"; readonly packed: string }
  | { readonly type: "changes"; readonly changes: readonly SeenChange[] }
  | { readonly type: "scanFailed"; readonly detail: string }
  | { readonly type: "call"; readonly call: WritingCall }
  /** The call has returned, and its changes have been recorded. */
  | { readonly type: "returned"; readonly id: number }
  /** The last time at which DSH was known to be running a call. */
  | { readonly type: "alive"; readonly at: number }
  /** Only version 0.2 wrote this. */
  | { readonly type: "files"; readonly fingerprint: LegacyFingerprint | Unknown; readonly writes: number }
  /** `settled` lists the earlier work that the workflow reused, continued or did again. */
  | { readonly type: "completed"; readonly settled: readonly string[] };

export interface WorkflowId {
  /** The number of its run. */
  readonly run: number;
  /** Its number in that run. */
  readonly number: number;
}

export interface PastWorkflow extends WorkflowId {
  readonly entries: readonly Entry[];
}

/** Work that a later workflow may take up, if it still holds. */
export interface EarlierWork {
  readonly kept: KeptResult | StartedAgent;
  readonly past: PastWorkflow;
}

export function entriesOf<Type extends Entry["type"]>({ entries }: PastWorkflow, type: Type) {
  return entries.filter((entry): entry is Extract<Entry, { type: Type }> => entry.type === type);
}

const invocationOf = (past: PastWorkflow) => entriesOf(past, "script").at(-1)?.invocation;
const hasCompleted = (past: PastWorkflow): boolean => past.entries.at(-1)?.type === "completed";
const settledBy = (all: readonly PastWorkflow[]): Set<string> =>
  new Set(all.flatMap((past) => entriesOf(past, "completed").flatMap(({ settled }) => settled)));

/** A digest that does not depend on the order of an object's keys. */
export function keyOf(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}

/** The last that the workflow recorded of each of its agents. */
export function workOf({ entries }: PastWorkflow): EarlierWork["kept"][] {
  const all = entries.flatMap((entry) => ("kept" in entry ? [entry.kept] : []));
  return [...new Map(all.map((kept) => [kept.id, kept])).values()];
}

/** Version 0.2 recorded no model and no tokens with a result, so they are taken from its agent's row. */
export function withRows(
  past: PastWorkflow,
  rowOf: (session: string) => MemberRow | undefined,
): PastWorkflow {
  if (entriesOf(past, "files").length === 0) return past;
  const entries = past.entries.map((entry) => {
    const row = entry.type === "result" && rowOf(entry.kept.result.id ?? "");
    // Whether the call asked for its model is not known, so another pick is no reason to ask the person.
    return row
      ? { ...entry, kept: { ...entry.kept, model: row.model, tokens: row.tokens, isModelFixed: true } }
      : entry;
  });
  return { ...past, entries };
}

export const isFinished = (kept: EarlierWork["kept"]): kept is KeptResult => "result" in kept;

/** The work of incomplete workflows that no complete one has settled: results first, the latest workflow's first. */
export function reusableIn(all: readonly PastWorkflow[]): EarlierWork[] {
  const settled = settledBy(all);
  const work = all
    .filter((past) => !hasCompleted(past))
    .toReversed()
    .flatMap((past) => workOf(past).map((kept) => ({ kept, past })))
    .filter(({ kept }) => !settled.has(kept.id));
  // A session has one present, so only the last record of an unfinished agent describes it.
  const latest = new Map(work.toReversed().map((each) => [each.kept.id, each]));
  return [
    ...work.filter(({ kept }) => isFinished(kept)),
    ...work.filter((each) => !isFinished(each.kept) && latest.get(each.kept.id) === each),
  ];
}

const scriptKeyOf = ({ script, args }: Invocation): string => keyOf([script.body, args]);

/** The latest workflow that ran this script and got any agent to work. */
export function lastAttemptAt(script: Invocation, all: readonly PastWorkflow[]): PastWorkflow | undefined {
  return all.findLast((past) => {
    const invocation = invocationOf(past);
    return invocation && scriptKeyOf(invocation) === scriptKeyOf(script) && workOf(past).length > 0;
  });
}

export function lastInvocation(all: readonly PastWorkflow[]): Invocation | undefined {
  return all.map(invocationOf).findLast((invocation) => invocation !== undefined);
}

/** The last script that ended incomplete, unless a later workflow has finished its work. */
export function lastIncomplete(
  all: readonly PastWorkflow[],
): (Invocation & { readonly run: number }) | undefined {
  const settled = settledBy(all);
  const finished = new Set<string>();
  for (const past of all.toReversed()) {
    const invocation = invocationOf(past);
    if (!invocation) continue;
    const key = scriptKeyOf(invocation);
    const wasCarriedOn = workOf(past).some(({ id }) => settled.has(id));
    if (hasCompleted(past) || wasCarriedOn) finished.add(key);
    else if (!finished.has(key)) return { ...invocation, run: past.run };
  }
  return undefined;
}

/** The history with only this workflow's script left to resume. What the others have finished can still be reused. */
export function resuming(id: WorkflowId, all: readonly PastWorkflow[]): PastWorkflow[] {
  const chosen = all.find(({ run, number }) => run === id.run && number === id.number);
  const script = chosen && invocationOf(chosen);
  return all.map((past) => {
    const own = invocationOf(past);
    const isSame = script && own && scriptKeyOf(own) === scriptKeyOf(script);
    return isSame ? past : { ...past, entries: past.entries.filter(({ type }) => type !== "script") };
  });
}
