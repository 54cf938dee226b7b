/** Why a review or the arguments of a fix are refused, and why a file is skipped, in both languages. */
import type { Language } from "../protocol.ts";
import { oneLine } from "./format.ts";

/** The codes in a review's return value for why a file is skipped. */
export const SKIP_REASONS = {
  "lock file": { en: "a lock file", zh: "锁文件" },
  generated: { en: "generated", zh: "生成的文件" },
  vendored: { en: "vendored", zh: "第三方代码" },
  binary: { en: "binary", zh: "二进制文件" },
  secret: { en: "it may hold a secret", zh: "可能含有密钥" },
  "git lfs": { en: "stored with Git LFS", zh: "由 Git LFS 存储" },
  "too large": { en: "larger than 16 MB", zh: "大于 16 MB" },
  repository: { en: "a repository of its own", zh: "独立的仓库" },
  "submodule edits": { en: "uncommitted work in a submodule", zh: "子模块中未提交的改动" },
  dismissals: { en: "the list of dismissed findings", zh: "已忽略发现的列表" },
  unreadable: { en: "it cannot be read", zh: "无法读取" },
};
export type SkipReason = keyof typeof SKIP_REASONS;

const ZH_NAMES = { review: "审查", fix: "修复" };
export type BuiltInName = keyof typeof ZH_NAMES;

const quoted = (text: string): string => `"${oneLine(text, 200)}"`;
const count = (number: number): string => number.toLocaleString("en");

const en = {
  unknownOption: (name: BuiltInName, option: string, known: readonly string[]): string =>
    `The ${name} has no option ${quoted(option)}. Its options are ${known.join(", ")}. To use it as a word, put " -- " before the words.`,
  unknownField: (name: BuiltInName, field: string, known: readonly string[]): string =>
    `The ${name} has no field ${quoted(field)}. It takes a line of text, or { ${known.join(", ")} }. Put everything else in the task.`,
  notArguments: (name: BuiltInName, known: readonly string[]): string =>
    `The ${name} takes a line of text, or { ${known.join(", ")} }.`,
  needsValue: (name: BuiltInName, option: string): string => `The ${name}'s ${option} needs a value.`,
  needsText: (name: BuiltInName, field: string): string => `The ${name}'s ${field} must be text.`,
  takesNoValue: (name: BuiltInName, option: string): string => `The ${name}'s ${option} takes no value.`,
  openQuote: (option: string): string => `The quote after ${option} is not closed.`,
  repeated: (name: BuiltInName, option: string): string => `The ${name} takes ${option} only once.`,
  notOneOf: (name: BuiltInName, option: string, allowed: readonly string[], given: string): string =>
    `The ${name}'s ${option} is ${allowed.map(quoted).join(" or ")}, not ${quoted(given)}.`,
  conflict: (options: readonly string[]): string =>
    `${options.join(" and ")} each say what to review. Give only one of them.`,
  onlyTyped: (option: string): string =>
    `${option} works only in a typed "/ultracode-run review", and not from a script.`,
  needsGit: (option: string): string =>
    `${option} needs Git and a repository that tracks this folder. Leave it out, or use --all, to review whole files.`,
  gitFailed: (cause: string): string => `Git could not read the change: ${cause}`,
  noRef: (ref: string): string => `This checkout has no branch, tag or commit ${quoted(ref)}.`,
  noDefaultBase: "This checkout has no base to compare with: no origin/HEAD, main or master.",
  lostInShallow: (ref: string): string =>
    `This clone is shallow, and lacks the history that is needed to compare with ${quoted(ref)}.`,
  lostParent: (ref: string): string => `This clone is shallow, and lacks the parent of ${quoted(ref)}.`,
  lostInPartial: "This clone is partial, and lacks the content of some changed files.",
  unrelated: (ref: string): string => `The reviewed code has no history in common with ${quoted(ref)}.`,
  fetchWith: (command: string): string => `To fetch it, run:\n  ${command}`,
  noRemote: "The repository has no remote to fetch from yet.",
  otherScopes: "Or name another base with --base <ref>. --uncommitted and --all need no base.",
  pathOutside: (path: string): string => `The path ${quoted(path)} is outside the workspace.`,
  pathUnmatched: (path: string): string =>
    `The path ${quoted(path)} matches no file. Paths start at the workspace, and what Git ignores is left out.`,
  tooManyFiles: (limit: number): string => `More than ${count(limit)} files are in scope.`,
  tooManyLines: (limit: number): string => `More than ${count(limit)} lines are in scope.`,
  narrow: "Narrow the review with --path <glob or folder>, a nearer --base <ref>, or --commit <rev>.",
  nothingToGate: (base: string | undefined): string =>
    `${base ? `Nothing differs from ${quoted(base)}` : "There are no files"}, so --fail-on has nothing to judge. Name the change with --base <ref> or --commit <rev>, or review whole files with --all.`,
  commitNotHere: (command: string): string =>
    `No copy of the workspace can be made here, and its files are not those of that commit, so the agents would read other code. Commit or stash your work, and check the commit out first:\n  ${command}`,
};

const zh: typeof en = {
  unknownOption: (name, option, known) =>
    `${ZH_NAMES[name]}没有 ${quoted(option)} 这个选项。可用的选项有 ${known.join("、")}。如果它是描述的一部分，请在描述前加上 " -- "。`,
  unknownField: (name, field, known) =>
    `${ZH_NAMES[name]}没有 ${quoted(field)} 这个字段。参数应是一行文字，或 { ${known.join(", ")} }。其他内容请写在 task 中。`,
  notArguments: (name, known) => `${ZH_NAMES[name]}的参数应是一行文字，或 { ${known.join(", ")} }。`,
  needsValue: (name, option) => `${ZH_NAMES[name]}的 ${option} 需要一个值。`,
  needsText: (name, field) => `${ZH_NAMES[name]}的 ${field} 必须是文字。`,
  takesNoValue: (name, option) => `${ZH_NAMES[name]}的 ${option} 不接受值。`,
  openQuote: (option) => `${option} 后面的引号没有闭合。`,
  repeated: (name, option) => `${ZH_NAMES[name]}的 ${option} 只能给一次。`,
  notOneOf: (name, option, allowed, given) =>
    `${ZH_NAMES[name]}的 ${option} 应是 ${allowed.map(quoted).join(" 或 ")}，而不是 ${quoted(given)}。`,
  conflict: (options) => `${options.join(" 和 ")} 都用来指定审查范围，只能选一个。`,
  onlyTyped: (option) => `${option} 只能用在手动输入的 "/ultracode-run review" 中，不能由脚本传入。`,
  needsGit: (option) => `${option} 需要 Git，以及跟踪此文件夹的仓库。去掉它或改用 --all，即可审查完整文件。`,
  gitFailed: (cause) => `Git 无法读取改动：${cause}`,
  noRef: (ref) => `当前仓库中没有名为 ${quoted(ref)} 的分支、标签或提交。`,
  noDefaultBase: "当前仓库中没有可供比较的基准：找不到 origin/HEAD、main 或 master。",
  lostInShallow: (ref) => `这是浅克隆，缺少与 ${quoted(ref)} 比较所需的历史。`,
  lostParent: (ref) => `这是浅克隆，缺少 ${quoted(ref)} 的父提交。`,
  lostInPartial: "这是部分克隆，缺少一些改动文件的内容。",
  unrelated: (ref) => `被审查的代码与 ${quoted(ref)} 没有共同的历史。`,
  fetchWith: (command) => `运行以下命令即可获取：\n  ${command}`,
  noRemote: "此仓库还没有可供获取的远程仓库。",
  otherScopes: "也可以用 --base <ref> 指定其他基准。--uncommitted 和 --all 不需要基准。",
  pathOutside: (path) => `路径 ${quoted(path)} 不在工作区内。`,
  pathUnmatched: (path) => `路径 ${quoted(path)} 没有匹配到文件。路径从工作区算起，不含 Git 忽略的文件。`,
  tooManyFiles: (limit) => `范围内的文件超过 ${count(limit)} 个。`,
  tooManyLines: (limit) => `范围内的代码超过 ${count(limit)} 行。`,
  narrow: "请用 --path <通配符或文件夹>、更近的 --base <ref> 或 --commit <rev> 缩小范围。",
  nothingToGate: (base) =>
    `${base ? `与 ${quoted(base)} 没有差异` : "没有任何文件"}，--fail-on 无从判断。请用 --base <ref> 或 --commit <rev> 指定改动，或用 --all 审查完整文件。`,
  commitNotHere: (command) =>
    `这里无法创建工作区的副本，而工作区的文件又与该提交不同，Agent 会读到别的代码。请先提交或暂存（stash）手头的改动，再检出该提交：\n  ${command}`,
};

export type ScopeStrings = typeof en;
export const SCOPE_STRINGS: Readonly<Record<Language, ScopeStrings>> = { en, zh };
