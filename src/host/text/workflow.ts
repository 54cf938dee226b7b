/** The notes on a workflow's receipt, in both languages. */
import type { Language } from "../protocol.ts";

const en = {
  fallback: (option: string, value: string): string =>
    option === "agentType"
      ? `agentType "${value}" was not found, so its agents ran with no role, and only read unless the script gave them access.`
      : `${option} "${value}" is not available here, so the default was used.`,
  poolLimited: (pool: number): string =>
    `Agents ran ${pool} at a time, which is DSH's limit. Raise maxActiveSubagents in DSH's settings to run more.`,
  reused: (count: number): string =>
    `${count} ${count === 1 ? "result was" : "results were"} reused from an earlier workflow.`,
  filesChanged: (path: string | undefined): string =>
    `Earlier results were not reused, because the workspace's files have changed since${path ? ` (${path})` : ""}.`,
  filesUnknown: (detail: string): string =>
    `Earlier results were not reused, because it is not known whether the workspace's files have changed: ${detail}.`,
  otherModel: (was: string, now: string): string =>
    `Earlier results were not reused, because they came from ${was}, and the model is now ${now}.`,
  noSnapshot: (detail: string): string =>
    `No snapshot of the checkout could be made, so the agents read the checkout itself: ${detail}.`,
  askedForFresh: "Earlier results were not reused, because a fresh run was asked for.",
  patchMissing: "An earlier result was not reused, because its patch is missing.",
  differentCalls:
    "No earlier result was reused, because no call has the same prompt, options, folder and access.",
};

const zh: typeof en = {
  fallback: (option, value) =>
    option === "agentType"
      ? `未找到 agentType“${value}”，相应的 Agent 没有角色设定；除非脚本指定了权限，否则只能读取。`
      : `此处无法使用 ${option}“${value}”，已改用默认值。`,
  poolLimited: (pool) =>
    `受 DSH 的限制，同时只运行了 ${pool} 个 Agent。可在 DSH 的设置中调高 maxActiveSubagents。`,
  reused: (count) => `复用了先前工作流的 ${count} 个结果。`,
  filesChanged: (path) => `工作区的文件已有改动${path ? `（${path}）` : ""}，因此未复用先前的结果。`,
  filesUnknown: (detail) => `无法确定工作区的文件是否有改动，因此未复用先前的结果：${detail}。`,
  otherModel: (was, now) => `先前的结果来自 ${was}，而现在的模型是 ${now}，因此未复用。`,
  noSnapshot: (detail) => `未能为工作区创建快照，Agent 直接读取了工作区：${detail}。`,
  askedForFresh: "已按要求重新运行，因此未复用先前的结果。",
  patchMissing: "先前某个结果的补丁已不存在，因此未复用该结果。",
  differentCalls: "没有提示词、选项、目录和权限都相同的调用，因此未复用先前的结果。",
};

export const WORKFLOW_NOTES: Readonly<Record<Language, typeof en>> = { en, zh };

/** A note that the model gets in English, and the person in their language. */
export type WorkflowNote = (say: typeof en) => string;
