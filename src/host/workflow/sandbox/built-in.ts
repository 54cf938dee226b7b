/** Runs a built-in workflow. It has the interface of a script, but it is our own code, and so it runs in the host. */
import { setImmediate } from "node:timers/promises";
import type { Cause, Language, Tokens } from "../../protocol.ts";
import type { ForPage } from "../../run/built-in-result.ts";
import { messageOf } from "../../text/format.ts";
import { SCRIPT_ERRORS, SCRIPT_LIMITS } from "./limits.ts";
import type {
  AgentOptions,
  AgentResult,
  BuiltInCall,
  ExecOptions,
  ExecResult,
  Progress,
  ScriptBudget,
  ScriptEnd,
  Snapshot,
} from "./messages.ts";

export type ScopeMeter = Readonly<Record<"spent" | "remaining", () => number>>;

/** The part of a script's interface that a built-in workflow has. docs/reference/scripts.md describes each name. */
export interface ScriptScope {
  readonly args: unknown;
  readonly agent: { settled(prompt: string, options: AgentOptions): Promise<AgentResult> };
  readonly budget: ScopeMeter & { readonly cost: ScopeMeter; readonly agents: ScopeMeter };
  readonly workflow: Pick<BuiltInCall, "level"> & { readonly access: readonly string[] };
  readonly phase: (title: string) => void;
  readonly log: (text: string) => void;
}

export interface CommandOptions extends ExecOptions {
  /** The copy is made from this, in the place of the checkout. */
  readonly snapshot?: Snapshot;
  /** The id of a commit. The copy has its files, in the place of the working files. */
  readonly commit?: string;
  /** A patch that only adds files. It comes last, and its files replace whatever is at their paths. */
  readonly overlay?: Buffer;
  /** A text to look for in the output, also in the part that is left out of the result. */
  readonly lookFor?: string;
  /** Paths from the workspace. Such a file counts as changed also if the command has put its content back. */
  readonly watched?: readonly string[];
}

export interface CommandRan extends ExecResult {
  readonly type: "ran";
  /** Whether the output has `lookFor`. */
  readonly isFound: boolean;
  /** The files that it changed or deleted, of those that the copy had once it was patched. Caches do not count. */
  readonly changed: readonly string[];
}

export interface CommandNotRun {
  /** `refused`: no command can run now. `misfit`: a patch is missing or does not fit. `failed`: any other error. */
  readonly type: "refused" | "misfit" | "failed";
  /** A clause in the person's language, such as "plan mode is on". */
  readonly reason: string;
}

export interface EarlySnapshot {
  readonly snapshot: Snapshot;
  /** Its agents' tool calls wait for this, and so do its copies. It may reject with `SnapshotLost`. */
  readonly whole: Promise<unknown>;
}

/** An early snapshot could not be made whole. Its agents have failed, and each call that uses it rejects with this. */
export class SnapshotLost extends Error {
  readonly snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    super("The snapshot could not be made.");
    this.snapshot = snapshot;
  }
}

/** What a built-in workflow has beyond a script. */
export interface BuiltInScope extends ScriptScope {
  /** Aborts when the workflow ends, in whatever way. */
  readonly signal: AbortSignal;
  /** The person typed this workflow's name, or has resumed such a run. */
  readonly isTyped: boolean;
  /** The same for a workflow and its resumes. */
  readonly taskId: string;
  /** The person typed `resume fresh`, which also gives a new `taskId`. */
  readonly isFresh: boolean;
  /** What the command has worked out for the typed line, if that was only a moment ago. */
  readonly prepared?: unknown;
  readonly language: Language;
  /** The model that its agents run on. */
  readonly model: string | undefined;
  /** What these tokens on that model would count against `maxRunCost`. */
  readonly priceOf: (tokens: Tokens) => number;
  /** Why no further agent can start, if none can. */
  readonly refusal: () => Cause | undefined;
  /** Adds a sentence to the receipt. */
  readonly note: (text: string) => void;
  /** Runs a command in a fresh copy, in the workspace's folder there. It rejects only when `signal` has aborted, or with `SnapshotLost`. */
  readonly exec: (command: string, options?: CommandOptions) => Promise<CommandRan | CommandNotRun>;
  /** Why no command can run now, as a clause in the person's language. */
  readonly whyNoCommand: () => string | undefined;
  readonly workspace: {
    readonly folder: string;
    readonly runsDir: string;
    /** DSH's home. */
    readonly home: string;
    /**
     * Makes a read-only copy of the checkout as it is now, or with the files of `commit`. It is removed when the
     * built-in ends. There is none where no copy can be made.
     */
    snapshot(commit?: string): Promise<Snapshot | undefined>;
    /** The same, but it is given as soon as an agent can start in it. `finish` runs when it has all of its files. */
    earlySnapshot(finish: (snapshot: Snapshot) => Promise<void>): Promise<EarlySnapshot | undefined>;
    /** Writes a file in the run folder, with a number if `name` is taken, and gives its path. It throws if it cannot. */
    keep(name: string, body: string | Buffer): string;
  };
  /** Says that there is more to show if the workflow is stopped or killed. `value` is called later, and at any time. */
  readonly report: (value: () => unknown) => void;
  /** Says what the page shows beside the value. `shown` is called whenever that is. */
  readonly show: (shown: () => ForPage) => void;
  /** Makes the run incomplete. A limit is named by its cause, such as `maxRunCost`. */
  readonly fallShort: (cause: Cause, how: { readonly canResume: boolean }) => void;
}

/** A built-in workflow throws this for a request that it cannot carry out. The person reads the whole message. */
export class Refusal extends Error {}

export interface BuiltInWorkflow<Scope = BuiltInScope> {
  readonly name: string;
  readonly description: string;
  /** The value must be plain JSON. */
  run(scope: Scope): Promise<unknown>;
}

interface BuiltInHost {
  runAgent(prompt: string, options: AgentOptions): Promise<AgentResult>;
  budget(): ScriptBudget;
  onProgress(progress: Progress): void;
}

/** Rejects if the workflow fails because the host rejected one of its calls. Any other error is its ending. */
export async function runBuiltIn(
  workflow: BuiltInWorkflow<ScriptScope>,
  call: BuiltInCall,
  host: BuiltInHost,
): Promise<ScriptEnd> {
  const rejections = new Set<unknown>();
  let { phase } = call;
  let pendingChars = 0;
  function settled(prompt: string, options: AgentOptions): Promise<AgentResult> {
    pendingChars += prompt.length;
    // The workflow goes on in a later turn of the event loop, when the budget has counted the agent.
    const result =
      pendingChars > SCRIPT_LIMITS.pendingChars
        ? Promise.reject(new Error(SCRIPT_ERRORS.pendingChars))
        : host.runAgent(prompt, { phase, ...options }).then((ended) => setImmediate(ended));
    // This also handles the rejection of a call that the workflow never awaits, which would end DSH's process.
    void result.catch((error: unknown) => rejections.add(error)).then(() => (pendingChars -= prompt.length));
    return result;
  }
  const meter = (name: "tokens" | "cost" | "agents"): ScopeMeter => ({
    spent: () => host.budget()[name].spent,
    remaining() {
      const { isSpent, [name]: limit } = host.budget();
      return isSpent ? 0 : Math.max(0, (limit.total ?? Infinity) - limit.spent);
    },
  });
  try {
    const value = await workflow.run({
      args: call.args,
      agent: { settled },
      budget: { ...meter("tokens"), cost: meter("cost"), agents: meter("agents") },
      workflow: { level: call.level, access: call.access ?? [] },
      phase: (title) => host.onProgress({ type: "phase", text: (phase = title) }),
      log: (text) => host.onProgress({ type: "log", text }),
    });
    return { type: "returned", value };
  } catch (error) {
    if (rejections.has(error)) throw error;
    return { type: "failed", error: messageOf(error) };
  }
}
