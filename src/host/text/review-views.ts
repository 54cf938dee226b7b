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
  reproduced: "reproduced",
  proofPasses: "its proof now passes",
  proofCounts: (reproduced: number, byReading: number, why: string | undefined): string =>
    `Of the confirmed: ${reproduced} reproduced, ${byReading} by reading.${why ? ` No command could be run: ${why}.` : ""}`,
  proof: {
    none: (why: string): string => `Confirmed by reading, since no command could be run: ${why}.`,
    fails: "Reproduced with no model, in a fresh copy that has none of the checker's edits:",
    passes: "This command failed because of the problem, and now passes:",
    failed: "The checker's command:",
    expect: (text: string): string => `Expected in its output: ${text}`,
    output: "It printed:",
    files: (patch: string | undefined): string =>
      `The checker wrote its files${patch ? ` (${patch})` : ""}. Read them, since a run cannot show that they test the claim.`,
  },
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
  reproduced: "已复现",
  proofPasses: "复现命令现已通过",
  proofCounts: (reproduced, byReading, why) =>
    `已确认的问题中，已复现 ${reproduced} 项，经阅读确认 ${byReading} 项。${why ? `无法运行命令：${why}。` : ""}`,
  proof: {
    none: (why) => `经阅读确认，因为无法运行命令：${why}。`,
    fails: "已在不含核查者修改的全新副本中复现，未使用模型：",
    passes: "这条命令曾因该问题而失败，现已通过：",
    failed: "核查者给出的命令：",
    expect: (text) => `预期的输出：${text}`,
    output: "实际的输出：",
    files: (patch) =>
      `以下文件由核查者编写${patch ? `（${patch}）` : ""}。运行结果无法说明它们测的就是这个问题，请过目。`,
  },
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
