/** What a person is told about dismissed findings and their file, in both languages. */
import type { Language } from "../protocol.ts";
import { oneLine } from "./format.ts";

/** From the workspace. */
export const DISMISSALS_FILE = ".dsh/review-dismissed.json";
const MAX_DETAIL_CHARS = 200;

export interface DismissalsProblem {
  readonly why: "conflict" | "damaged" | "badEntry" | "laterVersion" | "link" | "unreadable";
  /** The error, or the key of the bad entry. */
  readonly message: string;
}

function problemInEnglish({ why, message }: DismissalsProblem): string {
  const detail = oneLine(message, MAX_DETAIL_CHARS);
  const state = {
    conflict: "has a merge conflict. Keep the lines of both sides, and delete the markers",
    damaged: 'is damaged: it must be a JSON object with "version": 1. Repair or delete it',
    badEntry: `is damaged in its entry "${detail}". Repair or delete that entry`,
    laterVersion: "was written by a later version of the plugin. Update the plugin",
    link: "is reached through a link that does not lead into the workspace. Remove the link",
    unreadable: `cannot be read (${detail})`,
  }[why];
  return `${DISMISSALS_FILE} ${state}.`;
}

function problemInChinese({ why, message }: DismissalsProblem): string {
  const detail = oneLine(message, MAX_DETAIL_CHARS);
  const state = {
    conflict: "有合并冲突。请保留双方的行，并删除冲突标记",
    damaged: '已损坏：它必须是带有 "version": 1 的 JSON 对象。请修复或删除它',
    badEntry: `中的条目“${detail}”已损坏。请修复或删除该条目`,
    laterVersion: "由更新版本的插件写入。请升级插件",
    link: "经由一个不指向工作区内部的链接。请移除该链接",
    unreadable: `无法读取（${detail}）`,
  }[why];
  return `${DISMISSALS_FILE} ${state}。`;
}

const en = {
  unusable: (problem: DismissalsProblem): string =>
    `${problemInEnglish(problem)} Until then no finding counts as dismissed, and the file is left as it is.`,
  missing: `${DISMISSALS_FILE} is missing, so no finding counts as dismissed. Restore it if that is a mistake.`,
  readsAll: (why: string): string => `${why} This review reads every file again.`,
  lapsed: (ids: readonly string[]): string =>
    `The quoted code has changed, so the dismissal no longer holds: ${ids.join(", ")}. Dismiss each again, or delete its line in ${DISMISSALS_FILE}.`,
  dismissed: (id: string, claim: string): string => `Dismissed ${id}: ${claim}`,
  written: `Commit ${DISMISSALS_FILE} to share this. To undo it, delete the line there.`,
  already: (id: string): string => `${id} is already dismissed.`,
  codeChanged: (ids: readonly string[]): string =>
    `The working files no longer have the quoted code of ${ids.join(", ")}, so a review of them will check that again.`,
  since: (ids: readonly string[]): string => `Dismissed since: ${ids.join(", ")}`,
  reason: (reason: string): string => `reason: ${oneLine(reason, MAX_DETAIL_CHARS)}`,
  nothingDone: "Nothing was dismissed.",
  usage:
    "Usage: /ultracode-run dismiss <id> [reason]. A finding's id looks like k7m2p4, and is in the review's report. With no id, dismiss hides the receipt.",
  unknown: (id: string): string =>
    `No remembered review of this branch has the finding ${id}. If it is from CI or another machine, run the review here first.`,
  notOpen: (id: string, list: string): string => `${id} is ${list}, so it needs no dismissal.`,
  planning: `Dismissing writes ${DISMISSALS_FILE}, which plan mode does not allow.`,
  readOnly: `Dismissing writes ${DISMISSALS_FILE}, and this session is read-only.`,
  refused: problemInEnglish,
  noMemory: (path: string): string =>
    `The memory of earlier reviews cannot be used. Delete it, and review again: ${path}`,
  notWritten: (error: string): string => `${DISMISSALS_FILE} could not be written: ${error}`,
};

const zh: typeof en = {
  unusable: (problem) => `${problemInChinese(problem)}在此之前，没有任何发现算作已忽略，该文件保持原样。`,
  missing: `${DISMISSALS_FILE} 不见了，因此没有任何发现算作已忽略。如属误删，请恢复它。`,
  readsAll: (why) => `${why}本次审查会重新阅读所有文件。`,
  lapsed: (ids) =>
    `所引用的代码已改变，以下忽略不再有效：${ids.join("、")}。请重新忽略，或删除 ${DISMISSALS_FILE} 中对应的行。`,
  dismissed: (id, claim) => `已忽略 ${id}：${claim}`,
  written: `提交 ${DISMISSALS_FILE} 即可与团队共享。如需撤销，删除其中对应的行。`,
  already: (id) => `${id} 此前已被忽略。`,
  codeChanged: (ids) => `工作文件中已没有 ${ids.join("、")} 所引用的代码，审查这些文件时会重新核查。`,
  since: (ids) => `此后已忽略：${ids.join("、")}`,
  reason: (reason) => `理由：${oneLine(reason, MAX_DETAIL_CHARS)}`,
  nothingDone: "没有忽略任何发现。",
  usage:
    "用法：/ultracode-run dismiss <id> [理由]。发现的 id 形如 k7m2p4，见审查报告。不带 id 时，dismiss 会收起回执。",
  unknown: (id) => `本分支的审查记录中没有发现 ${id}。如果它来自 CI 或另一台机器，请先在这里运行一次审查。`,
  notOpen: (id, list) => `${id} ${list}，无需忽略。`,
  planning: `忽略发现需要写入 ${DISMISSALS_FILE}，计划模式不允许这样做。`,
  readOnly: `忽略发现需要写入 ${DISMISSALS_FILE}，而本会话是只读的。`,
  refused: problemInChinese,
  noMemory: (path) => `以往审查的记录无法使用。请删除它，然后重新审查：${path}`,
  notWritten: (error) => `未能写入 ${DISMISSALS_FILE}：${error}`,
};

export const DISMISSAL_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
