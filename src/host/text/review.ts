/** The words of a review's report and findings, in both languages. */
import type { Finding, Language } from "../protocol.ts";
import { SKIP_REASONS } from "./scope.ts";

type Words = Readonly<Record<Language, string>>;

const SEVERITIES: Readonly<Record<Finding["severity"], Words>> = {
  critical: { en: "Critical", zh: "严重" },
  high: { en: "High", zh: "高" },
  medium: { en: "Medium", zh: "中" },
  low: { en: "Low", zh: "低" },
};

const REASONS = {
  ...SKIP_REASONS,
  "agent failed": { en: "its agent failed", zh: "负责的 Agent 失败了" },
  "agent cut": { en: "a limit ended its agent", zh: "负责的 Agent 因达到上限而中止" },
  "agent stopped": { en: "its agent was stopped", zh: "负责的 Agent 被停止了" },
  "no verdict": { en: "its agent gave no verdict", zh: "负责的 Agent 没有给出结论" },
  "not settled": { en: "its agent could not settle it", zh: "负责的 Agent 无法下定论" },
  "allowance spent": { en: "too little of the run's allowance was left", zh: "本次运行的额度不够" },
  "not reached": { en: "the review ended before it got there", zh: "审查在处理到它之前已结束" },
  "left out": { en: "its finder said that it had not reviewed it", zh: "发现者表示没有审查它" },
  "round limit reached": { en: "the last round was reached", zh: "已达到轮数上限" },
  "proof not run": {
    en: "the review ended before its reproduction was run",
    zh: "审查在运行它的复现命令之前已结束",
  },
  "no expect": {
    en: "its checker did not say what the command should print",
    zh: "核查者没有说明命令应输出什么",
  },
  "proof passed": {
    en: "its command passes in a fresh copy, which has none of the checker's edits",
    zh: "它的命令在不含核查者修改的全新副本中运行通过",
  },
  "proof timed out": {
    en: "its command timed out, which proves nothing either way",
    zh: "它的命令超时了，不能说明问题是否存在",
  },
  "proof changed files": {
    en: "its command changes a file of the reviewed code",
    zh: "它的命令修改了被审查代码中的文件",
  },
  "command not found": {
    en: "its command names a program that cannot be found or started",
    zh: "它的命令用到的程序找不到或无法启动",
  },
  "file not found": {
    en: "its command names a file that a fresh copy lacks",
    zh: "它的命令用到的文件在全新副本中不存在",
  },
  "expect echoed": {
    en: "the expected output only repeats the command or a file's name",
    zh: "预期的输出只是重复了命令或文件名",
  },
  "other failure": {
    en: "its command fails, but not in the expected way",
    zh: "它的命令失败了，但与预期的失败不同",
  },
  "no copy": { en: "no copy of the workspace could be made", zh: "无法创建工作区的副本" },
};

const NOTES = {
  refuted: { en: "refuted", zh: "已被推翻" },
  "not checked on its own": { en: "not checked on its own", zh: "未单独核实" },
};

/** A person's own script may give any phrase in the place of a code, and that is shown as it is. */
const wordsFor =
  (codes: Readonly<Record<string, Words>>, language: Language) =>
  (code: string): string =>
    codes[code]?.[language] ?? code;

const en = {
  severity: wordsFor(SEVERITIES, "en"),
  reason: wordsFor(REASONS, "en"),
  note: wordsFor(NOTES, "en"),
  uncheckedMeans: "What is unchecked may or may not be a problem. It is not a clean result.",
  noneConfirmed: "No finding was confirmed.",
  title: (severity: string, place: string | undefined): string =>
    place ? `${severity}: ${place}` : severity,
  evidence: "The finder's evidence:",
  checked: (access: string | undefined, link: string | undefined): string => {
    const means = new Map([
      ["copy", ", which could run code in a private copy"],
      ["shell", ", which could run read-only commands"],
      ["read", ", which could only read the code"],
    ]).get(access ?? "");
    return `Checked by ${link ? `[a second agent](${link})` : "a second agent"}${means ?? ""}.`;
  },
  notChecked: (reason: string): string => `Unchecked: ${reason}.`,
  alsoClaimed: "Also claimed at this place:",
  oneVerdict: "Where a place has several claims, at least one is true, and the check says which.",
  line: (line: number): string => `line ${line}`,
  noted: (text: string, note: string | undefined): string => (note ? `${text} (${note})` : text),
  notCovered: "Not covered",
  angle: (text: string, round: number | undefined): string =>
    `Angle not searched to its end${round ? ` in round ${round}` : ""}: ${text}`,
  gap: (text: string): string => `Gap: ${text}`,
};

const zh: typeof en = {
  severity: wordsFor(SEVERITIES, "zh"),
  reason: wordsFor(REASONS, "zh"),
  note: wordsFor(NOTES, "zh"),
  uncheckedMeans: "未核实的内容可能有问题，也可能没有，不能视为通过。",
  noneConfirmed: "没有得到确认的问题。",
  title: (severity, place) => (place ? `${severity}：${place}` : severity),
  evidence: "发现者的证据：",
  checked: (access, link) => {
    const means = new Map([
      ["copy", "，它可以在独立副本中运行代码"],
      ["shell", "，它可以运行只读命令"],
      ["read", "，它只能阅读代码"],
    ]).get(access ?? "");
    return `由${link ? `[另一个 Agent](${link})` : "另一个 Agent"} 核查${means ?? ""}。`;
  },
  notChecked: (reason) => `未核实：${reason}。`,
  alsoClaimed: "同一位置的其他说法：",
  oneVerdict: "同一位置有多种说法时，其中至少一种成立，具体是哪一种见核查记录。",
  line: (line) => `第 ${line} 行`,
  noted: (text, note) => (note ? `${text}（${note}）` : text),
  notCovered: "未覆盖的部分",
  angle: (text, round) => `${round ? `第 ${round} 轮` : ""}未查完的角度：${text}`,
  gap: (text) => `遗漏：${text}`,
};

export const REVIEW_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
