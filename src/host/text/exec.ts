/** Why a command of a workflow was not run, as clauses in both languages. */
import type { Language } from "../protocol.ts";

const en = {
  planning: "plan mode is on",
  readOnly: "the session is read-only",
  confinedCaller: "the agent that runs the workflow cannot give copy access",
  noCopy: (detail: string): string => `no copy can be made: ${detail}`,
  noShell: (detail: string): string => `there is no confined shell: ${detail}`,
  unconfined: "DSH does not confine its shell",
  misfit: (detail: string): string => detail,
  failed: (detail: string): string => `an error occurred: ${detail}`,
};

const zh: typeof en = {
  planning: "计划模式已开启",
  readOnly: "会话处于只读状态",
  confinedCaller: "运行该工作流的 Agent 无法授予 copy 权限",
  noCopy: (detail) => `无法创建副本：${detail}`,
  noShell: (detail) => `没有受沙箱限制的 shell：${detail}`,
  unconfined: "DSH 未用沙箱限制其 shell",
  misfit: (detail) => `无法应用补丁：${detail}`,
  failed: (detail) => `发生错误：${detail}`,
};

export const COMMAND_REASONS: Readonly<Record<Language, typeof en>> = { en, zh };

/** A script gets it in English, and the person in their language. */
export type CommandReason = (say: typeof en) => string;
