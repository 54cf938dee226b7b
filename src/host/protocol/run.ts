/** A run and its members, as the log stores them and the page shows them. */
import type { Advice, NextStep } from "./advice.ts";
import type { Cause } from "./causes.ts";
import { addTokens, type Cost, type Money, NO_TOKENS, type Tokens } from "./cost.ts";
import type { Findings } from "./findings.ts";
import type { FixTally } from "./fix.ts";
import type { PatchNews, RunPatches } from "./patches.ts";
import type { Severity } from "./review.ts";
import type { ReviewRow } from "./review-tally.ts";

/** The states of a member, with what a person reads for each, in receipts and on the page alike. */
export const STATE_LABELS = {
  queued: { en: "queued", zh: "排队中" },
  running: { en: "running", zh: "运行中" },
  waiting: { en: "waiting", zh: "等待中" },
  done: { en: "done", zh: "已完成" },
  failed: { en: "failed", zh: "失败" },
  stopped: { en: "stopped", zh: "已停止" },
  cut: { en: "cut", zh: "被截断" },
  interrupted: { en: "interrupted", zh: "已中断" },
} as const;

export type MemberState = keyof typeof STATE_LABELS;
export type Outcome = Exclude<MemberState, "queued" | "running" | "waiting">;

export function isAtWork(state: MemberState): state is Exclude<MemberState, Outcome> {
  return state === "queued" || state === "running" || state === "waiting";
}

export type Access = "read" | "shell" | "copy" | "shared";

/** Every file that a row names is relative to the folder of its run. */
export interface MemberRow {
  /** Its session id. */
  readonly id: string;
  /** The session id of the root or member that started it. */
  readonly parent: string;
  /** `stock` is a subagent that the root started with DSH's own tool while a mode was on. */
  readonly kind: "child" | "workflow" | "stock";
  /** The mode that it was started under. Format 1 has none. */
  readonly mode?: "ultra" | "level";
  /** A child's path, or a workflow agent's label. */
  readonly name: string;
  /** Rises in spawn order. */
  readonly order: number;
  readonly state: MemberState;
  readonly cause?: Cause;
  readonly tool?: string;
  /** The model of its latest step. For a reused result, it is the model that gave that result. */
  readonly model?: string;
  readonly access?: Access;
  /** Spent in this run. */
  readonly tokens: Tokens;
  /** Epoch milliseconds, of its latest task. No `startedAt` means that it never left the queue. */
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** It has no session, and so no transcript. */
  readonly absent?: true;
  /** The brief of a child that had to wait for its session, from which it can still be started after a Stop. */
  readonly brief?: { readonly file: string; readonly provider: string };
  /** The `number` of the workflow that started it. */
  readonly workflow?: number;
  readonly phase?: string;
  /** The same for each attempt at one call of a script, in whichever workflow or run. */
  readonly task?: string;
  /** The `key` of the call of a built-in workflow that started it. */
  readonly builtIn?: string;
  /** Its result came from an earlier workflow. */
  readonly reused?: true;
  /** It went on from the context of an earlier attempt that did not finish. */
  readonly continued?: true;
  /** The workflows of this run that it was in before it was continued. They have no row of it. */
  readonly earlierWorkflows?: readonly number[];
  /** The opening of what the person had queued for it when it was ended. It reads that with its next task. */
  readonly unread?: string;
  /** Its latest result. */
  readonly file?: string;
  /** The results of its earlier tasks in this run. */
  readonly earlierFiles?: readonly string[];
  readonly patch?: string;
  /** How many files its patch changes, and the first 20 of them. */
  readonly changed?: { readonly count: number; readonly files: readonly string[] };
  /** The patches that its copy started from, and that its own patch includes. */
  readonly includes?: readonly string[];
  /** The patch that it made for a built-in workflow's own use. Nobody is offered it. */
  readonly scratch?: Pick<MemberRow, "patch" | "changed">;
  /** Where the patch of its present copy will go. It is set for as long as that copy exists. */
  readonly nextPatch?: string;
  /** Where the patch will go that could not be made yet. Its copy has been kept. */
  readonly unmadePatch?: string;
}

/** One call of a built-in workflow. */
export interface BuiltInRow {
  readonly name: string;
  /** The same for calls with the same arguments. */
  readonly key?: string;
  /** Its value, or what it had when it was broken off. */
  readonly file?: string;
  /** Why it has returned with work left undone, and whether a resume would get further. */
  readonly shortfalls?: readonly { readonly cause: Cause; readonly canResume: boolean }[];
}

export interface WorkflowRow {
  /** Counts the workflows of the run from 1. */
  readonly number: number;
  readonly name: string;
  readonly state: "running" | "done" | "failed" | "stopped" | "interrupted";
  /** The script's error, on one line. */
  readonly error?: string;
  /** A built-in workflow refused its request. `error` is then its whole message, which may have several lines. */
  readonly isRefused?: true;
  /** How many errors `parallel()` and `pipeline()` turned into null, and the first of them. */
  readonly swallowed?: { readonly count: number; readonly first: string };
  readonly phases: readonly string[];
  /** The latest line that the script has logged. */
  readonly log?: string;
  /** How many results came from earlier workflows. */
  readonly reused?: number;
  /** What fell back to a default, and why no result was reused. */
  readonly notes?: readonly string[];
  /** The script's whole return value. */
  readonly file?: string;
  /** The built-in workflows that the script called. A value that the script returned as it was is in `file`. */
  readonly builtIns?: readonly BuiltInRow[];
  /** What its reviews have read and found so far. */
  readonly reviews?: readonly ReviewRow[];
  /** What its fixes have done so far. */
  readonly fixes?: readonly FixTally[];
}

export interface RunRow {
  /** Counts this root's runs from 1. */
  readonly number: number;
  /** When an ended run goes on, this moves forward by the idle time, so that the run's duration stays true. */
  readonly startedAt: number;
  /** Absent while a member, a workflow or the root's turn is at work. */
  readonly endedAt?: number;
  /** 0 is no limit. */
  readonly maxRunTokens: number;
  /** An amount of 0 is no limit. Format 1 has none. */
  readonly maxRunCost?: Money;
  /** It includes the root. Format 1 has none. */
  readonly cost?: Cost;
  /** The limits that were reached. */
  readonly limits?: readonly Cause[];
  /** The first children that a limit kept from starting. They have no rows. */
  readonly refused?: readonly { readonly name: string; readonly code: Cause["code"] }[];
  /** Whether the root's answer came, or else why not. While it is awaited, this holds the cause that a crash would be. */
  readonly answer?: "given" | Cause;
  /** The earlier runs whose work this one carries on, each with its own cost. */
  readonly resumes?: readonly { readonly run: number; readonly cost?: Money }[];
  /** Present while the provider's throttle holds the run. */
  readonly pausedUntil?: number;
  readonly workflows?: readonly WorkflowRow[];
  /** The absolute path of the run folder. */
  readonly folder?: string;
  /** Why a file could not be written there. */
  readonly folderError?: string;
  /** The severity that `--fail-on` named. */
  readonly failOn?: Severity;
  /** Why the files for `--out` could not be written. */
  readonly outError?: string;
  /** As they stood when the checkout was last looked at. */
  readonly patches?: RunPatches;
  /** What `apply` has done since the root's last step. */
  readonly untold?: readonly PatchNews[];
  readonly dismissed?: true;
  /** The findings that the person has dismissed while this was the latest run. Its counts do not reflect them. */
  readonly dismissedIds?: readonly string[];
}

/** The report for people, in the run folder. */
export const REPORT_FILE = "report.md";

export type Standing = "atWork" | "finished" | "stopped" | "failed" | "unfinished";

/** One cause for which agents did not finish, a limit was reached, a built-in left work undone, or the root gave no answer. */
export interface Trouble {
  readonly about: "agents" | "limit" | "builtIn" | "answer";
  readonly cause: Cause;
  /** The first of the agents that it ended or refused, and how many there are. */
  readonly names: readonly string[];
  readonly count: number;
  readonly tone: "error" | "warn" | "plain";
  readonly advice?: Advice;
}

/** The conclusions of a run's summary. The page only puts them into words. */
export interface Account {
  readonly standing: Standing;
  readonly brokenScripts: readonly WorkflowRow[];
  readonly troubles: readonly Trouble[];
  /** A spending limit was reached with much of it unspent. */
  readonly isHeldBack: boolean;
  readonly next?: NextStep;
  /** How many results came from earlier workflows. */
  readonly reused: number;
  /** What fell back to a default, and why results were not reused. */
  readonly notes: readonly string[];
  /** The cost of this run and of those that it resumes. */
  readonly taskCost?: Money;
}

export interface RunView {
  readonly ultra: boolean;
  /** Ultra is on and hides the workflow tool, which suspends the level. */
  readonly hidesWorkflow: boolean;
  /** Whose run this is. A fork inherits the log, so a reader must compare this with its own session id. */
  readonly root: string | null;
  /** The current or last run. */
  readonly run: RunRow | null;
  /**
   * The last attempt at each task, in spawn order. While the run is live there are at most 50, and of built-in
   * workflows there are at most 12 unless more are running. Those at work or in trouble are kept.
   */
  readonly members: readonly MemberRow[];
  /** The totals are over all members, listed or not. */
  readonly totals: Totals;
  readonly complete: boolean;
  /** Present with `run`. */
  readonly account?: Account;
  /** The run's reviews, less those that a later one has taken over. */
  readonly reviews?: readonly ReviewRow[];
  /** The first of what they found, once the run has ended. */
  readonly findings?: Findings;
  /** The unfinished children of earlier runs that nobody has continued or dismissed. */
  readonly leftOver: readonly MemberRow[];
}

export interface Totals {
  readonly counts: Readonly<Record<MemberState, number>>;
  readonly tokens: Tokens;
}

export function totalsOf(members: readonly MemberRow[]): Totals {
  const counts = Object.fromEntries(Object.keys(STATE_LABELS).map((state) => [state, 0])) as Record<
    MemberState,
    number
  >;
  for (const { state } of members) counts[state] += 1;
  return { counts, tokens: members.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS) };
}
