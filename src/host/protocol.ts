/** What the host and the browser share. Both bundles inline this file, so it imports nothing. */

export const PLUGIN = "dsh-ultracode";

export const LEVEL_COMMAND = "ultracode";
export const ULTRA_COMMAND = "ultra";
/** The panel's actions: `stop`, `stop <member>` and `dismiss`. */
export const RUN_COMMAND = "ultracode-run";

export const LEVEL_KEY = "ultracode";
export const RUN_KEY = "ultracodeRun";
export const SETTINGS_NAMESPACE = "ultracode";

export const TOOLS = { spawn: "spawn_agent", followup: "followup_task", wait: "wait_agent" } as const;

/** The text of a `spawn_agent` or `followup_task` result is this object as JSON. */
export interface AgentHandle {
  readonly agent_id: string;
  readonly agent_name: string;
  readonly status: MemberState;
}

export const WAIT_REASONS = [
  "all_done",
  "one_done",
  "nothing_to_wait_for",
  "report",
  "failed",
  "message",
  "timeout",
  "stalled",
  "drained",
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

/** The first line of a `wait_agent` result is this object as JSON. */
export interface WaitHead {
  readonly reason: WaitReason;
  readonly revision: number;
  readonly truncated: boolean;
}

/** The root's name. A child's name is its parent's, a slash, and its `task_name`. */
export const ROOT_NAME = "/root";

export type Language = "en" | "zh";

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const LEVELS = ["off", "high", "ultra"] as const;
export type Level = (typeof LEVELS)[number];

export interface LevelView {
  readonly level: Level;
}

export function nextLevel(level: Level): Level {
  return LEVELS[LEVELS.indexOf(level) + 1] ?? "off";
}

/** A malformed level reads as `off`: a failed parse would take the whole projection down. */
export function parseLevelView(value: unknown): LevelView {
  return { level: LEVELS.find((level) => isRecord(value) && value.level === level) ?? "off" };
}

/** The limits that the settings card edits. Each is a whole number; a `min` of 0 means that 0 lifts it. */
export const LIMITS = {
  maxConcurrentSubagents: { default: 3, min: 1, max: 1_000 },
  maxTotalSubagents: { default: 12, min: 1, max: 10_000 },
  maxDepth: { default: 3, min: 1, max: 16 },
  maxWorkflowAgents: { default: 100, min: 0, max: 100_000 },
  maxAgentSteps: { default: 100, min: 0, max: 100_000 },
  maxRunTokens: { default: 5_000_000, min: 0, max: 1_000_000_000_000 },
  maxWaitMs: { default: 300_000, min: 10, max: 86_400_000 },
  maxBarrierSteps: { default: 8, min: 1, max: 1_000 },
} as const;
export type Limit = keyof typeof LIMITS;

/** The longest text setting, in characters. */
export const MAX_SETTING_CHARS = 200;

/** The settings namespace. An empty `childModel` or `language` is unset. */
export type Settings = Readonly<Record<Limit, number> & { childModel: string; language: string }>;

export type Outcome = "done" | "failed" | "stopped" | "cut" | "interrupted";
export type MemberState = "queued" | "running" | "waiting" | Outcome;

export function isAtWork(state: MemberState): state is Exclude<MemberState, Outcome> {
  return state === "queued" || state === "running" || state === "waiting";
}

const CAUSES = {
  error: { en: "error", zh: "出错" },
  outputLimit: { en: "its reply hit the model's output limit", zh: "回复达到了模型的输出上限" },
  blocked: { en: "a hook or another plugin refused its step", zh: "某个钩子或插件拒绝了它的步骤" },
  noResult: { en: "it ended without a usable result", zh: "结束时没有给出可用的结果" },
  provider: { en: "the provider refuses further requests", zh: "模型服务拒绝继续处理请求" },
  maxRunTokens: {
    en: "the run's token allowance is spent (raise maxRunTokens)",
    zh: "本次运行的 token 额度已用完（可调高 maxRunTokens）",
  },
  maxAgentSteps: {
    en: "the step limit for one task was reached (raise maxAgentSteps)",
    zh: "已达到单个任务的步数上限（可调高 maxAgentSteps）",
  },
  maxWorkflowAgents: {
    en: "the run's limit on workflow agents was reached (raise maxWorkflowAgents)",
    zh: "已达到本次运行的工作流 Agent 上限（可调高 maxWorkflowAgents）",
  },
  maxBarrierSteps: {
    en: "silent for too long (raise maxWaitMs or maxBarrierSteps)",
    zh: "长时间没有动静（可调高 maxWaitMs 或 maxBarrierSteps）",
  },
  person: { en: "stopped by the user", zh: "被用户停止" },
  caller: { en: "ended by the agent or script that started it", zh: "被启动它的 Agent 或脚本中止" },
  rootError: { en: "the main agent's turn ended in an error", zh: "主 Agent 的回合因错误结束" },
  unload: { en: "the plugin or the session was closed", zh: "插件或会话已关闭" },
  restart: { en: "DSH was restarted", zh: "DSH 已重启" },
} as const;

/** Why a member did not finish. `detail` is the provider's status and message, less any credential. */
export interface Cause {
  readonly code: keyof typeof CAUSES;
  readonly detail?: string;
}

export function describeCause({ code, detail }: Cause, language: Language): string {
  if (detail === undefined) return CAUSES[code][language];
  return code === "error" ? detail : `${CAUSES[code][language]}: ${detail}`;
}

export interface Tokens {
  /** Input that the provider did not serve from its cache. */
  readonly fresh: number;
  readonly cached: number;
  readonly output: number;
}

export const NO_TOKENS: Tokens = { fresh: 0, cached: 0, output: 0 };

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { fresh: a.fresh + b.fresh, cached: a.cached + b.cached, output: a.output + b.output };
}

/** What counts against `maxRunTokens`. */
export function charged({ fresh, output }: Tokens): number {
  return fresh + output;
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

/** A member's name as a person reads it: `auth/tokens` for `/root/auth/tokens`. */
export function shortName(name: string): string {
  return name.startsWith(`${ROOT_NAME}/`) ? name.slice(ROOT_NAME.length + 1) : name;
}
