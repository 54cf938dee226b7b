/** Decides, from a session's earlier workflows, which results may be reused and which script can be resumed. */
import { createHash } from "node:crypto";
import { isRecord } from "../protocol.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { AgentResult, ScriptLevel } from "./sandbox/messages.ts";
import type { Script } from "./script.ts";

/** A script with the arguments and the level that it was given. */
export interface Invocation {
  readonly script: Script;
  readonly args?: unknown;
  readonly level?: ScriptLevel;
  /** The script was written to start the workflow that `/ultracode-run` named. */
  readonly isRequested?: boolean;
}

/** A finished agent's result. */
interface KeptResult {
  /** It stays the same when a later workflow reuses the result and keeps it again. */
  readonly id: string;
  readonly key: string;
  /** The workflow's count of writes at this agent's last one. Only a fingerprint from then on shows its work. */
  readonly writes: number;
  readonly result: AgentResult;
  /** The absolute path of the file that holds its text. */
  readonly file?: string;
}

/** One line of a workflow's journal. */
export type Entry =
  /** A script that resumes another records that other one, or none if there was nothing to resume. */
  | { readonly type: "script"; readonly invocation?: Invocation }
  | { readonly type: "result"; readonly kept: KeptResult }
  | { readonly type: "files"; readonly fingerprint: Fingerprint; readonly writes: number }
  /** `settled` lists the earlier results that the workflow reused, or did again. */
  | { readonly type: "completed"; readonly settled: readonly string[] };

export interface PastWorkflow {
  /** The number of its run. */
  readonly run: number;
  readonly entries: readonly Entry[];
}

/** A result that may be reused while the workspace has this fingerprint. */
export interface ReusableResult {
  readonly kept: KeptResult;
  readonly fingerprint: Fingerprint;
}

const NOT_RECORDED = { unknown: "the earlier workflow ended before it could record them" };

function entriesOf<Type extends Entry["type"]>({ entries }: PastWorkflow, type: Type) {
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

/** The results of incomplete workflows that no complete one has settled, oldest first. */
export function reusableIn(all: readonly PastWorkflow[]): ReusableResult[] {
  const settled = settledBy(all);
  return all
    .filter((past) => !hasCompleted(past))
    .flatMap((past) => {
      const files = entriesOf(past, "files").at(-1);
      return entriesOf(past, "result")
        .filter(({ kept }) => !settled.has(kept.id))
        .map(({ kept }) => ({
          kept,
          fingerprint: files && files.writes >= kept.writes ? files.fingerprint : NOT_RECORDED,
        }));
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
    const key = keyOf([invocation.script.body, invocation.args]);
    const wasCarriedOn = entriesOf(past, "result").some(({ kept }) => settled.has(kept.id));
    if (hasCompleted(past) || wasCarriedOn) finished.add(key);
    else if (!finished.has(key)) return { ...invocation, run: past.run };
  }
  return undefined;
}
