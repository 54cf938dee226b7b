/** What a person reads of patches and of `apply`, in both languages. */
import { type Language, RUN_COMMAND } from "../protocol.ts";

const APPLY = `/${RUN_COMMAND} apply`;

const en = {
  standing: (label: string, names: string): string => `Patches ${label}: ${names}.`,
  overlap: (names: string, files: string): string => `The patches of ${names} overlap in ${files}.`,
  applyTakes: (names: string, hasOthers: boolean): string =>
    `${APPLY} applies ${names}.${hasOthers ? " To apply another patch, add its name." : ""}`,
  applyByName: `${APPLY} <name> applies a patch.`,
  atWork: `Nothing was applied, because a run is at work. Wait for its end, or send /${RUN_COMMAND} stop.`,
  planning: "Nothing was applied, because plan mode is on.",
  readOnly: "Nothing was applied, because this session is read-only.",
  noRun: "This session has had no run, so there is no patch to apply.",
  noRunHeadless: "To apply the patches of an earlier session, give its id with --session-id.",
  noPatch: "The last run left no finished patch.",
  noWhole: "The last fix has no patch that passed its checks.",
  unknown: (name: string): string => `No patch has the name or id ${name}.`,
  others: (names: string): string => `These can be named, as in ${APPLY} <name>: ${names}.`,
  ambiguous: (name: string, ids: string): string =>
    `Several patches are named ${name}. Give one of their ids: ${ids}.`,
  noCheckout: (folder: string): string => `Nothing was applied, because ${folder} is not a Git checkout.`,
  applied: (name: string, files: string): string => `Applied ${name}: ${files}.`,
  present: (name: string): string => `${name} is in the checkout already.`,
  conflict: (name: string, files: string): string =>
    `${name} was not applied, because it conflicts with the checkout in ${files}.`,
  missing: (name: string, path: string): string => `${name} was not applied, because ${path} is gone.`,
  failed: (name: string, detail: string): string => `${name} was not applied: ${detail}`,
  wayOut: "Ask the main agent to merge what conflicts. It is told which patches and files those are.",
  wayOutOfFix: `/${RUN_COMMAND} fix makes a patch for the files as they are now.`,
  unstaged: "Only working files were changed. Nothing is staged or committed.",
  finished: (folder: string): string => `An interrupted apply in ${folder} has been finished.`,
  undone: (folder: string): string =>
    `An interrupted apply in ${folder} has been undone. ${APPLY} tries it again.`,
  changedSince: (file: string, old: string): string =>
    `${file} has been changed since, and is left as it is. What it held before the apply is in ${old}`,
  notRecovered: (error: string): string => `An interrupted apply could not be recovered yet: ${error}`,
  appliedRow: "Patches applied",
  overlapRow: "Patches to merge",
};

const zh: typeof en = {
  standing: (label, names) => `${label}的补丁：${names}。`,
  overlap: (names, files) => `${names} 的补丁在 ${files} 中相互重叠。`,
  applyTakes: (names, hasOthers) =>
    `${APPLY} 会应用 ${names}。${hasOthers ? "要应用其他补丁，请加上它的名称。" : ""}`,
  applyByName: `${APPLY} <名称> 可应用一个补丁。`,
  atWork: `运行尚未结束，因此未应用任何补丁。请等待其结束，或发送 /${RUN_COMMAND} stop。`,
  planning: "计划模式已开启，因此未应用任何补丁。",
  readOnly: "本会话为只读，因此未应用任何补丁。",
  noRun: "本会话还没有运行过，因此没有可应用的补丁。",
  noRunHeadless: "要应用先前会话的补丁，请用 --session-id 给出该会话的 ID。",
  noPatch: "上次运行没有留下已完成的补丁。",
  noWhole: "上次修复没有通过检验的补丁。",
  unknown: (name) => `没有名称或 ID 为 ${name} 的补丁。`,
  others: (names) => `可以用 ${APPLY} <名称> 指定这些补丁：${names}。`,
  ambiguous: (name, ids) => `有多个补丁名为 ${name}。请给出其中一个的 ID：${ids}。`,
  noCheckout: (folder) => `${folder} 不是 Git 仓库，因此未应用任何补丁。`,
  applied: (name, files) => `已应用 ${name}：${files}。`,
  present: (name) => `${name} 已在工作区中。`,
  conflict: (name, files) => `未应用 ${name}：它在 ${files} 中与工作区冲突。`,
  missing: (name, path) => `未应用 ${name}：${path} 已不存在。`,
  failed: (name, detail) => `未应用 ${name}：${detail}`,
  wayOut: "可以请主 Agent 合并冲突的部分，它会得知涉及哪些补丁和文件。",
  wayOutOfFix: `/${RUN_COMMAND} fix 会针对现在的文件重新生成补丁。`,
  unstaged: "只改动了工作区文件，没有暂存或提交任何内容。",
  finished: (folder) => `${folder} 中被中断的补丁应用已完成。`,
  undone: (folder) => `${folder} 中被中断的补丁应用已撤销。可用 ${APPLY} 重试。`,
  changedSince: (file, old) => `${file} 此后已被修改，因此保持原样。它在应用补丁之前的内容位于 ${old}`,
  notRecovered: (error) => `暂时无法恢复被中断的补丁应用：${error}`,
  appliedRow: "已应用补丁",
  overlapRow: "需要合并的补丁",
};

export const PATCH_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
