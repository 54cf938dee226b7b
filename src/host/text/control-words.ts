/** Recognises a command's control words in the ways that people type them, in English and Chinese. */
import { plain } from "./format.ts";

/**
 * The ways to say each control. If a line has several controls, the first in this table counts.
 * A stored `/ultracode` command is read again with this table, so a level's words may be added but not changed.
 */
const CONTROLS = {
  off: "off, none, close, disable, deactivate, exit, quit, leave, 关闭, 关掉, 关上, 关, 退出, 禁用, 停用, 關閉, 關",
  stop: `stop, cancel, abort, halt, kill, end, terminate, interrupt, pause, cease, break, enough, nevermind,
    never mind, forget it, hold on, shutdown, shut down, shut it down, ctrl c, esc, 停止, 停下来, 停下, 停掉, 停住, 停手,
    停, 取消, 中止, 终止, 中断, 暂停, 结束, 打住, 住手, 算了, 够了, 不要了, 不用了, 别跑了, 别做了, 不跑了, 不做了, 不要继续,
    别继续, 不用继续, 别再继续, 不要再继续, 别跑, 别再跑, 不要跑, 不要再跑, 不用跑, 别再做, 不要做, 不要再做, 不用做, 别干, 别弄,
    别搞, don t continue, dont continue, do not continue, don t go on, do not go on, no more, 終止, 中斷, 暫停, 結束`,
  help: "help, h, usage, man, 帮助, 用法, 说明, 怎么用, 幫助",
  status:
    "status, state, stat, stats, progress, info, cost, receipt, 状态, 进度, 进展, 情况, 费用, 狀態, 進度",
  list: "list, ls, history, 列表, 列出, 历史",
  dismiss: "dismiss, hide, clear, 收起, 隐藏, 清除",
  resume: "resume, 恢复, 恢復",
  save: "save, 保存",
  high: "high, 高阶, 高级, 高, 高階",
  on: "on, enable, start, activate, 开启, 打开, 启用, 启动, 开始, 开, 開啟",
  ultra: "ultra, 极致, 極致",
  unknownLevel: "low, medium, max, maximum, xhigh, 低, 中等, 最高",
} as const;

export type Control = keyof typeof CONTROLS;

/** Words that ask for nothing, even on their own. */
const COURTESIES = `please, pls, plz, thanks, thank you, ok, okay, now, mode, level, 请, 請, 麻烦, 谢谢, 现在, 模式, 档位, 档,
  一下, 了, 吧, 啊, 呀`;

/** Words that people put around a control without changing what it means. Without one, they may be a task: `check it`. */
const FILLERS = `${COURTESIES}, no, wait, just, right, immediately, at once, force, and, all, everything, everyone, it,
  them, that, this, the, my, me, of, to, current, run, runs, running, work, working, task, tasks, job, jobs, agent,
  agents, subagent, subagents, children, workflow, workflows, code, ultracode, turn, switch, set, show, get, check,
  what, is, s, what you re doing, what you are doing, spending, for now, here, there, already, everybody, 花钱, 帮我, 给我, 把, 快, 赶紧, 先, 立即, 立刻, 马上, 强制, 全部, 所有, 一切,
  都, 当前, 本次, 这个, 它, 任务, 运行, 执行, 工作流, 工作, 子, 代理, 智能体, 切换到, 设为, 查看, 看看, 显示, 的`;

/** The controls whose misspellings are recognised. The others are too close to ordinary words. */
const CORRECTED: Readonly<Record<string, Control>> = {
  stop: "stop",
  cancel: "stop",
  abort: "stop",
  off: "off",
  status: "status",
  help: "help",
  high: "high",
  ultra: "ultra",
  resume: "resume",
  dismiss: "dismiss",
};

/** A longer line is never a control, which also keeps a pasted document cheap to read. */
const MAX_CONTROL_CHARS = 200;

const phrasesOf = (list: string): string[] => list.split(/,\s+/u);
const PRIORITY = Object.keys(CONTROLS) as Control[];

const MEANINGS = new Map<string, Control | "filler">([
  ...phrasesOf(FILLERS).map((phrase) => [phrase, "filler"] as const),
  ...PRIORITY.flatMap((control) => phrasesOf(CONTROLS[control]).map((phrase) => [phrase, control] as const)),
]);

/** Matches the longest known phrase, else a word or a character. Chinese has no spaces to split at. */
const TOKEN = new RegExp(
  [...MEANINGS.keys()]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => (/^[a-z]/u.test(phrase) ? `${phrase}\\b` : phrase))
    .concat("[a-z0-9]+", "\\S")
    .join("|"),
  "gu",
);

function tokensOf(text: string): string[] {
  const words = plain(text)
    .replaceAll(/\p{Cf}|\p{Variation_Selector}/gu, "")
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ");
  return words.match(TOKEN) ?? [];
}

/** A key that was held down, as in `stoppp`, does not change a word. */
function meaningOf(token: string): Control | "filler" | undefined {
  return (
    MEANINGS.get(token) ??
    MEANINGS.get(token.replaceAll(/(.)\1{2,}/gu, "$1$1")) ??
    MEANINGS.get(token.replaceAll(/(.)\1{2,}/gu, "$1"))
  );
}

/** Whether one letter was added, left out or replaced, or two neighbours were swapped. */
function isOneSlipFrom(typed: string, word: string): boolean {
  let same = 0;
  while (same < word.length && typed[same] === word[same]) same += 1;
  const [a, b] = [typed.slice(same), word.slice(same)];
  const swapped = `${a.slice(1, 2)}${a.slice(0, 1)}${a.slice(2)}`;
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || swapped === b;
}

/**
 * The control that the whole text stands for. One word that is neither a control nor a filler makes
 * it ordinary text, as in `stop the memory leak`. Bare punctuation, such as `?`, asks for help.
 */
export function controlOf(text: string): Control | undefined {
  if (text.trim().length > MAX_CONTROL_CHARS) return undefined;
  const meanings = tokensOf(text).map(meaningOf);
  if (meanings.length === 0) return "help";
  return meanings.includes(undefined) ? undefined : PRIORITY.find((control) => meanings.includes(control));
}

/** The control that the text would stand for, but for a slip in its one word. */
export function misspeltControlOf(text: string): Control | undefined {
  if (text.trim().length > MAX_CONTROL_CHARS) return undefined;
  const tokens = tokensOf(text);
  const words = tokens.length === 1 ? tokens : tokens.filter((token) => meaningOf(token) !== "filler");
  const [typed] = words;
  if (typed === undefined || words.length > 1 || Object.hasOwn(CORRECTED, typed)) return undefined;
  return Object.entries(CORRECTED).find(([word]) => isOneSlipFrom(typed, word))?.[1];
}

function holdsOnly(list: string, text: string): boolean {
  return text.length <= MAX_CONTROL_CHARS && tokensOf(text).every((token) => phrasesOf(list).includes(token));
}

/** Whether the text adds nothing to a control, as `all agents` after `stop`. */
export const isFiller = (text: string): boolean => holdsOnly(FILLERS, text);

/** Whether the text cannot be a task, as `please` or `!` after a level. */
export const isCourtesy = (text: string): boolean => holdsOnly(COURTESIES, text);

/** Splits off the first word, and drops the punctuation that parts it from the rest. The rest stays as typed. */
export function splitFirstWord(text: string): { readonly word: string; readonly rest: string } {
  const line = text.replace(/^[\s\p{Cf}]+/u, "");
  const [word = ""] = line.split(/[\s,:;，、：；。！？]/u, 1);
  const rest = line.slice(word.length).replace(/^[^\S\n]*(?:[,:;，、：；。！？]+|[-–—]+(?=\s))/u, "");
  return { word, rest: rest.trim() };
}
