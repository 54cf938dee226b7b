/** The words with which the receipt, the report and the files for CI show a review, in both languages. */
import type { FindingList, Language, Severity } from "../protocol.ts";

const en = {
  headings: {
    confirmed: "Confirmed",
    unchecked: "Unchecked",
    refuted: "Refuted",
    older: "Older than the change",
    dismissed: "Dismissed",
    fixed: "Fixed",
  } as Readonly<Record<FindingList, string>>,
  marks: { unchecked: "unchecked", older: "older than the change", dismissed: "dismissed" },
  byReading: "by reading",
  seenBefore: "reported before",
  removedCode: "removed code",
  droppedPlace: (place: string): string => `The finder named ${place}, which does not exist.`,
  olderMeans: "These are real, and were there before the change.",
  notAllRead: (count: number): string =>
    `${count} ${count === 1 ? "file was" : "files were"} not read to the end, so this is not a clean result.`,
  notComplete: "The run is not complete, so this is not a clean result.",
  files: { unread: "Unread files", skipped: "Skipped files" },
  unreadFile: "The review did not read this file to the end",
  ruleEdit: "The change edits this file, which steers the review.",
  title: "Code review",
  findings: "Findings",
  rest: (count: number): string => `${count} more ${count === 1 ? "is" : "are"} in report.md.`,
  gate: {
    failed: (failOn: Severity, count: number): string =>
      `--fail-on ${failOn}: failed. ${count} ${count === 1 ? "finding" : "findings"} at that severity or above ${count === 1 ? "is" : "are"} confirmed or unchecked.`,
    undecided: (failOn: Severity): string =>
      `--fail-on ${failOn}: not passed, since the run is not complete.`,
    passed: (failOn: Severity): string => `--fail-on ${failOn}: passed.`,
  },
  outRefused: (folder: string, error: string): string => `--out ${folder} cannot be written: ${error}`,
  outFailed: (error: string): string => `The files for --out could not be written: ${error}`,
  summaryFailed: (error: string): string => `The step's summary could not be written: ${error}`,
};

const zh: typeof en = {
  headings: {
    confirmed: "已确认",
    unchecked: "未核实",
    refuted: "已推翻",
    older: "改动前已存在",
    dismissed: "已忽略",
    fixed: "已修复",
  },
  marks: { unchecked: "未核实", older: "改动前已存在", dismissed: "已忽略" },
  byReading: "经阅读确认",
  seenBefore: "此前已报告",
  removedCode: "已删除的代码",
  droppedPlace: (place) => `发现者给出的位置 ${place} 并不存在。`,
  olderMeans: "这些问题确实存在，但在本次改动之前就有。",
  notAllRead: (count) => `有 ${count} 个文件没有读完，不能视为通过。`,
  notComplete: "本次运行尚未完成，不能视为通过。",
  files: { unread: "未读的文件", skipped: "跳过的文件" },
  unreadFile: "审查没有读完这个文件",
  ruleEdit: "本次改动修改了这个文件，它会影响审查。",
  title: "代码审查",
  findings: "发现的问题",
  rest: (count) => `另有 ${count} 项，见 report.md。`,
  gate: {
    failed: (failOn, count) =>
      `--fail-on ${failOn}：未通过。有 ${count} 项已确认或未核实的问题达到该严重程度。`,
    undecided: (failOn) => `--fail-on ${failOn}：未通过，因为本次运行尚未完成。`,
    passed: (failOn) => `--fail-on ${failOn}：通过。`,
  },
  outRefused: (folder, error) => `无法写入 --out ${folder}：${error}`,
  outFailed: (error) => `未能写入 --out 的文件：${error}`,
  summaryFailed: (error) => `未能写入该步骤的摘要：${error}`,
};

export const REVIEW_VIEWS: Readonly<Record<Language, typeof en>> = { en, zh };
