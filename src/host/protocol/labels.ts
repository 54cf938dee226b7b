/** What a person reads for each state of a member, in receipts and on the page alike. */
import type { Language } from "./names.ts";
import type { MemberState } from "./run.ts";

export const STATE_LABELS: Readonly<Record<Language, Readonly<Record<MemberState, string>>>> = {
  en: {
    queued: "queued",
    running: "running",
    waiting: "waiting",
    done: "done",
    failed: "failed",
    stopped: "stopped",
    cut: "cut",
    interrupted: "interrupted",
  },
  zh: {
    queued: "排队中",
    running: "运行中",
    waiting: "等待中",
    done: "已完成",
    failed: "失败",
    stopped: "已停止",
    cut: "被截断",
    interrupted: "已中断",
  },
};
