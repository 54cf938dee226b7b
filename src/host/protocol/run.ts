/** A run and its members, as the log stores them and the page shows them. */
import type { Cause } from "./causes.ts";
import { addTokens, NO_TOKENS, type Tokens } from "./cost.ts";

export type Outcome = "done" | "failed" | "stopped" | "cut" | "interrupted";
export type MemberState = "queued" | "running" | "waiting" | Outcome;

export function isAtWork(state: MemberState): state is Exclude<MemberState, Outcome> {
  return state === "queued" || state === "running" || state === "waiting";
}

export interface MemberRow {
  /** Its session id. */
  readonly id: string;
  /** The session id of the root or member that started it. */
  readonly parent: string;
  readonly kind: "child" | "workflow";
  /** A child's path, or a workflow agent's label. */
  readonly name: string;
  /** Rises in spawn order. */
  readonly order: number;
  readonly state: MemberState;
  readonly cause?: Cause;
  readonly tool?: string;
  /** Spent in this run. */
  readonly tokens: Tokens;
  /** Epoch milliseconds, of its latest task. No `startedAt` means that it never left the queue. */
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** It has no session yet, because the host's own pool is full. */
  readonly absent?: true;
}

export interface RunRow {
  /** Counts this root's runs from 1. */
  readonly number: number;
  readonly startedAt: number;
  /** Absent while the run is at work. */
  readonly endedAt?: number;
  /** 0 is no limit. */
  readonly maxRunTokens: number;
  /** Present while a rate limit holds the run. */
  readonly pausedUntil?: number;
  readonly dismissed?: true;
}

export interface RunView {
  readonly ultra: boolean;
  /** Ultra is on and hides the workflow tool, which suspends the level. */
  readonly hidesWorkflow: boolean;
  /** Whose run this is. A fork inherits the log, so a reader must compare this with its own session id. */
  readonly root: string | null;
  /** The current or last run. */
  readonly run: RunRow | null;
  readonly members: readonly MemberRow[];
}

export interface Totals {
  readonly counts: Readonly<Record<MemberState, number>>;
  readonly tokens: Tokens;
}

export function totalsOf(members: readonly MemberRow[]): Totals {
  const counts = {
    queued: 0,
    running: 0,
    waiting: 0,
    done: 0,
    failed: 0,
    stopped: 0,
    cut: 0,
    interrupted: 0,
  };
  for (const { state } of members) counts[state] += 1;
  return { counts, tokens: members.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS) };
}
