/** The reasons why a member did not finish, in both languages. */
import type { Language } from "./names.ts";

const CAUSES = {
  error: { en: "error", zh: "出错" },
  childModel: {
    en: "its first request to the model that childModel names was refused",
    zh: "对 childModel 指定的模型发出的第一个请求被拒绝",
  },
  outputLimit: { en: "its reply hit the model's output limit", zh: "回复达到了模型的输出上限" },
  blocked: { en: "a hook or another plugin refused its step", zh: "某个钩子或插件拒绝了它的步骤" },
  noResult: { en: "it ended without a usable result", zh: "结束时没有给出可用的结果" },
  noAnswer: { en: "it gave no answer, although it was asked twice", zh: "两次询问后仍未给出回答" },
  noPatch: { en: "its changes could not be turned into a patch", zh: "未能把它的改动生成补丁" },
  invalidResult: {
    en: "five results in a row did not match the schema",
    zh: "连续五次给出的结果都不符合 schema",
  },
  maxWaitMs: { en: "silent for too long (raise maxWaitMs)", zh: "长时间没有动静（可调高 maxWaitMs）" },
  stallMs: {
    en: "silent for too long (raise stallMs in the script)",
    zh: "长时间没有动静（可调高脚本中的 stallMs）",
  },
  provider: { en: "the provider refuses further requests", zh: "模型服务拒绝继续处理请求" },
  maxRunCost: {
    en: "the run's cost limit was reached (raise maxRunCost)",
    zh: "已达到本次运行的费用上限（可调高 maxRunCost）",
  },
  maxTotalSubagents: {
    en: "the run's limit on children was reached (raise maxTotalSubagents)",
    zh: "已达到本次运行的子 Agent 数量上限（可调高 maxTotalSubagents）",
  },
  maxDepth: {
    en: "the limit on the tree's depth was reached (raise maxDepth)",
    zh: "已达到子 Agent 的层数上限（可调高 maxDepth）",
  },
  maxRunTokens: {
    en: "the run's token allowance is spent (raise maxRunTokens)",
    zh: "本次运行的 token 额度已用完（可调高 maxRunTokens）",
  },
  maxAgentSteps: {
    en: "the step limit for one task was reached (raise maxAgentSteps)",
    zh: "已达到单个任务的步数上限（可调高 maxAgentSteps）",
  },
  maxTurns: {
    en: "the step limit of its definition was reached (raise maxTurns there)",
    zh: "已达到其定义文件中的步数上限（可调高其中的 maxTurns）",
  },
  maxWorkflowAgents: {
    en: "the run's limit on workflow agents was reached (raise maxWorkflowAgents)",
    zh: "已达到本次运行的工作流 Agent 上限（可调高 maxWorkflowAgents）",
  },
  maxBarrierSteps: {
    en: "silent for too long (raise maxWaitMs or maxBarrierSteps)",
    zh: "长时间没有动静（可调高 maxWaitMs 或 maxBarrierSteps）",
  },
  unread: { en: "some files were not read", zh: "有些文件尚未读取" },
  unchecked: { en: "some claims got no verdict", zh: "有些问题尚未得出结论" },
  codeMoved: { en: "the code changed during the review", zh: "审查期间代码发生了变化" },
  notFixed: { en: "some problems were not fixed", zh: "有些问题未能修复" },
  person: { en: "stopped by the user", zh: "被用户停止" },
  caller: { en: "ended by the agent or script that started it", zh: "被启动它的 Agent 或脚本中止" },
  rootError: { en: "the main agent's turn ended in an error", zh: "主 Agent 的回合因错误结束" },
  unload: { en: "the plugin or the session was closed", zh: "插件或会话已关闭" },
  archived: { en: "the session was archived", zh: "会话已归档" },
  restart: { en: "DSH was restarted", zh: "DSH 已重启" },
} as const;

/** Why a member did not finish. `detail` is the provider's status and message, less any credential. */
export interface Cause {
  readonly code: keyof typeof CAUSES;
  readonly detail?: string;
  /** The HTTP status with which the provider refused a request. Rows that version 0.2 stored have none. */
  readonly status?: number;
}

/** Whether the cause is one of the limits in the settings. */
export const isLimit = ({ code }: Cause): boolean => code.startsWith("max");

/** The name of a tool call's error if a limit refused the call. The error's code is then that of a cause. */
export const LIMIT_ERROR = "UltracodeLimit";

/** A code that a later version has stored is shown as it is. `labelOf` may give a setting another name than its key. */
export function describeCause(
  { code, detail }: Cause,
  language: Language,
  labelOf?: (key: string) => string | undefined,
): string {
  const named = (text: string): string => text.replace(/\b[a-z]+[A-Z]\w+/g, (key) => labelOf?.(key) ?? key);
  const words = Object.hasOwn(CAUSES, code) ? named(CAUSES[code][language]) : code;
  if (detail === undefined) return words;
  return code === "error" ? detail : `${words}${language === "zh" ? "：" : ": "}${detail}`;
}
