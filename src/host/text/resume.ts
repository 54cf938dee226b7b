/** What the page says of a resume that would repeat work, in both languages. */
import type { Language } from "../protocol.ts";

const en = {
  paysAgain: (count: number, cost: string | undefined): string =>
    `A resume would pay again for ${count} finished ${count === 1 ? "result" : "results"}${cost ? ` (about ${cost})` : ""}.`,
  editsAgain: (count: number): string =>
    `On a resume, ${count} unfinished ${count === 1 ? "agent" : "agents"} would start over and make the same edits again.`,
};

const zh: typeof en = {
  paysAgain: (count, cost) =>
    `继续运行时，有 ${count} 个已完成的结果需要重新付费${cost ? `（约 ${cost}）` : ""}。`,
  editsAgain: (count) => `继续运行时，有 ${count} 个未完成的 Agent 会从头开始，并重复已做过的修改。`,
};

export const RESUME_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
