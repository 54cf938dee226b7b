/** The messages that pass between the host, the worker thread and the script inside QuickJS. All are plain JSON. */

export type ScriptLevel = "high" | "ultra" | null;

/** One of the run's limits. A `total` of null means that there is no limit. */
export interface Meter {
  readonly total: number | null;
  readonly spent: number;
}

/** What a script reads as `budget`. */
export interface ScriptBudget {
  readonly tokens: Meter;
  readonly cost: Meter & { readonly currency: string };
  readonly agents: Meter;
  /** The run has reached a limit on its spending, so nothing remains of any meter. */
  readonly isSpent?: boolean;
}

/** A read-only copy of the checkout. `cwd` is the workspace's place in it. */
export interface Snapshot {
  readonly cwd: string;
  readonly top: string;
}

/** The options of `agent()`, once their names and types have been checked. */
export interface AgentOptions {
  readonly label?: string;
  readonly phase?: string;
  readonly schema?: Readonly<Record<string, unknown>>;
  readonly provider?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly agentType?: string;
  readonly isolation?: string;
  readonly access?: string;
  /** How long the agent may be silent, in the place of `maxWaitMs`. */
  readonly stallMs?: number;
  /** The paths of patches that its copy starts with. Its own patch includes them, unless that is scratch work. */
  readonly patches?: readonly string[];
  /** Only for a built-in workflow: what the agent changes in its copy is scratch work, which nobody is offered. */
  readonly isScratch?: boolean;
  /** With `isScratch`: until the workflow ends, the result's `patch` has what the agent changed on top of `patches`. */
  readonly keepsPatch?: boolean;
  /** Only for a built-in workflow: the prompt of a failed agent whose task this one takes over, with less access. */
  readonly inPlaceOf?: string;
  /** Only for a built-in workflow: the agent works in this snapshot, or its copy is made from it. */
  readonly snapshot?: Snapshot;
  /** Only for a built-in workflow: the agent takes the place of one that failed when this snapshot was lost. */
  readonly lostSnapshot?: Snapshot;
  /** Only for a built-in workflow: the only tools that the agent is shown, beside the one for its result. */
  readonly tools?: readonly string[];
  /**
   * Only for a built-in workflow: a text that several agents share, and read before their prompts. Their first
   * requests wait until a request that ends with it has been answered, so that the provider's cache serves it.
   */
  readonly prefix?: string;
  /** Only for a built-in workflow: a digest of the code. An unfinished agent goes on only while that is the same. */
  readonly basis?: string;
  /** Set by the host: the `key` of the call of a built-in workflow that asks for the agent. */
  readonly builtIn?: string;
}

/** How an agent ended. `agent.settled()` gives this to the script, and `agent()` only its `value`. */
export interface AgentResult {
  readonly outcome: "done" | "failed" | "cut" | "stopped";
  /** The text or the structured result. For an agent that was cut, it is what that handed back. Otherwise it is null. */
  readonly value: unknown;
  /** What the agent wrote, also when it did not finish. */
  readonly text: string;
  readonly cause?: string;
  readonly id?: string;
  /** The absolute path of the patch, for an agent that changed its copy of the workspace. */
  readonly patch?: string;
  readonly changed?: { readonly count: number; readonly files: readonly string[] };
  readonly reused?: true;
  /** A limit of the run kept the agent from starting. */
  readonly refused?: true;
}

/** The options of `workflow.exec()`. */
export interface ExecOptions {
  /** The paths of patches, which are applied to the copy in this order. */
  readonly patches?: readonly string[];
  readonly timeoutMs?: number;
}

export interface ExecResult {
  /** It is null if the command timed out, or a signal ended it. */
  readonly exitCode: number | null;
  /** Standard output and standard error. Of a long output, it has the start and the end. */
  readonly output: string;
  readonly timedOut: boolean;
}

/** A script as the sandbox runs it. `name` appears in error messages. */
export interface Program {
  readonly name: string;
  readonly body: string;
  readonly args?: unknown;
  readonly level?: ScriptLevel;
  /** The script only starts the workflow that the person named, so its call of `workflow()` adds no depth. */
  readonly isRequested?: boolean;
  /** What the script reads as `workflow.access`. */
  readonly access?: readonly string[];
}

/** A built-in workflow has no body, since the host runs it. `phase` is that of the script that calls it. */
export type BuiltInCall = Omit<Program, "body"> & { readonly phase?: string };

/** What `workflow()` may be asked to run. */
export type WorkflowReference =
  | { readonly name: string }
  | { readonly scriptPath: string }
  | { readonly resume: true };

export interface Progress {
  readonly type: "phase" | "log" | "dropped";
  readonly text: string;
}

export type Request =
  | { readonly type: "agent"; readonly prompt: string; readonly options: AgentOptions }
  | { readonly type: "exec"; readonly command: string; readonly options: ExecOptions }
  | { readonly type: "builtIn"; readonly call: BuiltInCall }
  | { readonly type: "timer"; readonly ms: number }
  | { readonly type: "load"; readonly reference: WorkflowReference };

export type ScriptEnd =
  | { readonly type: "returned"; readonly value: unknown }
  | { readonly type: "failed"; readonly error: string };

export type FromScript = (Request & { readonly id: number }) | Progress | ScriptEnd;

export interface Start {
  readonly type: "start";
  readonly program: Program;
  readonly budget: ScriptBudget;
}

/** The answer to a request. An `error` is thrown in the script. */
export interface Reply {
  readonly type: "reply";
  readonly id: number;
  readonly value?: unknown;
  readonly error?: string;
  readonly budget: ScriptBudget;
  /** How many of the script's calls of `agent` the budget has counted. */
  readonly counted: number;
}

export type ToScript = Start | Reply;

export type ToWorker =
  | ToScript
  | { readonly type: "check"; readonly schema: object; readonly value: unknown };

/** A result as the script is to get it, or what is wrong with it, in words for the agent that gave it. */
export type Checked = { readonly value: unknown } | { readonly problem: string };

/** The worker answers each message once, in order: with what the script sent, or with what a check found. */
export type FromWorker = FromScript[] | Checked;
