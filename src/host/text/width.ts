/** What `status` says when DSH's own pool narrows a run, in both languages. */
import type { Language } from "../protocol.ts";

export const WIDTH = {
  en: {
    children: (real: number, asked: number) =>
      `Children at once: ${real}, not the ${asked} of maxConcurrentSubagents.`,
    held: (places: number) => `Places held back for deeper levels (maxDepth): ${places}.`,
    workflow: (real: number, asked: number) =>
      `Workflow agents at once: ${real}, not the ${asked} of maxConcurrentWorkflowAgents.`,
    pool: (size: number) =>
      `DSH keeps at most ${size} subagents alive. Raise maxActiveSubagents under Plugins > Subagent.`,
    space: " ",
  },
  zh: {
    children: (real: number, asked: number) =>
      `同时运行的子 Agent 为 ${real} 个，少于 maxConcurrentSubagents 的 ${asked} 个。`,
    held: (places: number) => `另有 ${places} 个名额留给更深的层级（maxDepth）。`,
    workflow: (real: number, asked: number) =>
      `同时运行的工作流 Agent 为 ${real} 个，少于 maxConcurrentWorkflowAgents 的 ${asked} 个。`,
    pool: (size: number) =>
      `DSH 最多同时保留 ${size} 个子智能体，可在“插件 > 子智能体”中调高 maxActiveSubagents。`,
    space: "",
  },
} satisfies Record<Language, object>;
