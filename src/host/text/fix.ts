/** What a fix says, in both languages. */
import type { FixList, FixTests, Language } from "../protocol.ts";

/** The codes in a fix's return value for why an item is in its list. */
export const FIX_REASONS = {
  "already fixed": { en: "its proof passes on the present files", zh: "它的复现在当前文件上已经通过" },
  "fixed by others": { en: "the other patches fix it too", zh: "其他补丁已一并修复" },
  "not merged": { en: "its patch holds alone, and has not been merged yet", zh: "补丁单独有效，但尚未合并" },
  "proof left out": {
    en: "its proof could not be added as a regression test",
    zh: "它的复现未能作为回归测试加入补丁",
  },
  "no proof": { en: "no command reproduces the problem", zh: "没有能复现该问题的命令" },
  "shared proof": {
    en: "its proof also covers a problem that is not fixed",
    zh: "它的复现还涉及另一个尚未修复的问题",
  },
  refuted: {
    en: "a checker found no such problem in the present files",
    zh: "核查后认为当前文件中没有这个问题",
  },
  "no change": {
    en: "the fixer changed nothing but the proof, if anything",
    zh: "除复现文件外，没有任何改动",
  },
  "proof fails": { en: "its proof still fails", zh: "它的复现仍然失败" },
  "breaks a proof": { en: "its patch undoes another fix", zh: "它的补丁破坏了另一处修复" },
  "tests fail": { en: "its patch breaks the project's tests", zh: "它的补丁导致项目测试失败" },
  "timed out": { en: "a command timed out, which proves nothing", zh: "命令超时，无法得出结论" },
  "only works apart": {
    en: "its patch holds alone, but not together with the others",
    zh: "补丁单独有效，但与其他补丁合在一起时无效",
  },
  "cannot run": { en: "a command could not be run", zh: "有命令无法运行" },
  "agent failed": { en: "its agent failed", zh: "负责的 Agent 失败" },
  "agent cut": { en: "its agent was ended by a limit", zh: "负责的 Agent 因达到上限而中止" },
  "agent stopped": { en: "its agent was stopped", zh: "负责的 Agent 被停止" },
  "allowance spent": { en: "too little of the allowance was left", zh: "剩余额度不足" },
  "not reached": { en: "the fix has not got that far", zh: "尚未处理到这里" },
};
export type FixReason = keyof typeof FIX_REASONS;

type Counts = Readonly<Record<FixList, number>>;

const en = {
  noReview:
    "There is nothing to fix, since no review of this branch is remembered. Run /ultracode-run review, or describe the bug after /ultracode-run fix.",
  nothingOpen: "There is nothing to fix: the last review has no confirmed finding that is still open.",
  knownIds: (ids: string): string => `These findings can be named by their ids: ${ids}.`,
  unknownIds: (ids: string): string => `No review of this branch has a finding with the id ${ids}.`,
  describe: "To fix a bug that has no id, describe it in a sentence.",
  closed: (id: string, list: string): string =>
    `The finding ${id} is ${list}, so there is nothing to fix. If the bug is there, describe it in words.`,
  unusableMemory: (path: string): string =>
    `The memory of the reviews cannot be used: ${path}. Delete it and review again, or describe the bug in words.`,
  quoteCommand: (runner: string): string =>
    `Put the whole test command in quotes, as in --test "${runner} …".`,
  needsCommands: (why: string): string => `A fix runs commands in copies of the checkout, but ${why}.`,
  noCopy: "A fix works in copies of a Git checkout, and none could be made of this workspace.",
  notKept: (why: string): string =>
    `The fix could not save its progress, so a resume would repeat work: ${why}`,

  counts: ({ fixed, unproven, failed }: Counts): string =>
    `Fix: ${fixed} fixed, ${unproven} unproven, ${failed} failed.`,
  tests: {
    passed: (command: string): string => `Tests: ${command} passed with no patch.`,
    failedAlready: (command: string): string => `Tests: ${command} failed already, and so judged nothing.`,
    timedOut: (command: string): string =>
      `Tests: ${command} timed out with no patch, and so judged nothing.`,
    none: (): string => "Tests: there was no test command. Name one with --test.",
  } satisfies Record<FixTests["result"], unknown>,
  testsHold: (command: string): string => `Tests: ${command} passed before and after the patch.`,
  ignored: (commands: string): string =>
    `These do not pass with no patch, and so judged nothing: ${commands}.`,
  changedTests: (files: string): string => `Existing tests are changed, so look at them: ${files}.`,
  patch: (path: string): string => `Patch: ${path}`,
  apply: "Your files are as they were. To take the patch, run /ultracode-run apply.",
  noPatch: "There is no judged patch to apply.",
  ownPatches: (ids: string): string =>
    `These have patches of their own, which /ultracode-run apply <id> takes: ${ids}.`,
  lists: { fixed: "fixed", unproven: "unproven", failed: "failed" } satisfies Record<FixList, string>,
  headings: { fixed: "Fixed", unproven: "Unproven", failed: "Failed" } satisfies Record<FixList, string>,
  summary: (text: string): string => `The fixer says: ${text}`,
  why: (reason: string): string => `Note: ${reason}.`,
  proof: (command: string): string => `Proof: ${command}`,
  failedCommand: (command: string): string => `The last patch did not pass ${command}`,
};

const ZH_LISTS: Readonly<Record<string, string>> = {
  fixed: "已修复",
  refuted: "已被推翻",
  dismissed: "已被忽略",
};

const zh: typeof en = {
  noReview:
    "没有可修复的内容：当前分支没有审查记录。请先运行 /ultracode-run review，或在 /ultracode-run fix 后面描述问题。",
  nothingOpen: "没有可修复的内容：上一次审查中没有尚未解决的已确认问题。",
  knownIds: (ids) => `可以用编号指定这些问题：${ids}。`,
  unknownIds: (ids) => `当前分支的审查中没有编号为 ${ids} 的问题。`,
  describe: "如果问题没有编号，请用一句话描述它。",
  closed: (id, list) => `问题 ${id} ${ZH_LISTS[list]}，无需修复。如果问题仍然存在，请用文字描述它。`,
  unusableMemory: (path) => `审查记录无法使用：${path}。请删除它后重新审查，或用文字描述问题。`,
  quoteCommand: (runner) => `请给整条测试命令加上引号，例如 --test "${runner} …"。`,
  needsCommands: (why) => `修复需要在工作区的副本中运行命令，但${why}。`,
  noCopy: "修复需要 Git 仓库的副本，而当前工作区无法创建副本。",
  notKept: (why) => `未能保存修复进度，继续时会重复部分工作：${why}`,

  counts: ({ fixed, unproven, failed }) =>
    `修复：${fixed} 个已修复，${unproven} 个未经证实，${failed} 个失败。`,
  tests: {
    passed: (command) => `测试：${command} 在没有补丁时通过。`,
    failedAlready: (command) => `测试：${command} 原本就失败，因此未用于检验。`,
    timedOut: (command) => `测试：${command} 在没有补丁时就已超时，因此未用于检验。`,
    none: () => "测试：没有测试命令，可用 --test 指定。",
  },
  testsHold: (command) => `测试：${command} 在应用补丁前后都通过。`,
  ignored: (commands) => `以下命令在没有补丁时就无法通过，因此未用于检验：${commands}。`,
  changedTests: (files) => `已有的测试被改动，请留意：${files}。`,
  patch: (path) => `补丁：${path}`,
  apply: "你的文件没有被改动。运行 /ultracode-run apply 即可应用补丁。",
  noPatch: "没有通过检验的补丁可供应用。",
  ownPatches: (ids) => `以下问题有单独的补丁，可用 /ultracode-run apply <编号> 应用：${ids}。`,
  lists: { fixed: "已修复", unproven: "未经证实", failed: "失败" },
  headings: { fixed: "已修复", unproven: "未经证实", failed: "失败" },
  summary: (text) => `修复者的说明：${text}`,
  why: (reason) => `备注：${reason}。`,
  proof: (command) => `复现：${command}`,
  failedCommand: (command) => `最后一个补丁未能通过 ${command}`,
};

export const FIX_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
