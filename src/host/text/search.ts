/** What a review says of its own steps, in both languages. */
import type { Language } from "../protocol.ts";

const en = {
  phases: {
    Scope: "Scope",
    Find: "Find",
    Check: "Check",
    "Check completeness": "Check completeness",
    Fix: "Fix",
  },
  round: (round: number, parts: number, claims: number): string =>
    `Round ${round}: ${claims} new ${claims === 1 ? "claim" : "claims"} in ${parts} ${parts === 1 ? "part" : "parts"}.`,
  endedEarly: "The search ended before two rounds in a row had found nothing new.",
  completenessNotChecked: "Completeness was not checked.",
  noScope: (cause: string): string =>
    `The review could not tell from the words which code to read: ${cause}\nName the code with --base, --uncommitted, --commit, --all or --path.`,
};

const zh: typeof en = {
  phases: { Scope: "确定范围", Find: "查找", Check: "核查", "Check completeness": "检查遗漏", Fix: "修复" },
  round: (round, parts, claims) => `第 ${round} 轮：在 ${parts} 个部分中发现 ${claims} 个新问题。`,
  endedEarly: "查找提前结束，尚未达到连续两轮没有新发现。",
  completenessNotChecked: "没有检查是否有遗漏。",
  noScope: (cause) =>
    `无法从这段话确定要审查哪些代码：${cause}\n请用 --base、--uncommitted、--commit、--all 或 --path 指明范围。`,
};

export const SEARCH_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
