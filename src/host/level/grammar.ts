/**
 * Says which level a line of `/ultracode` sets. DSH stores the line as it was typed, and the fold reads it again
 * at every start, so this grammar is part of the stored format: no word or rule here may be added, changed or
 * removed. New synonyms go in `commands/control-words.ts`.
 */
import { type Level, nextLevel } from "../protocol.ts";
import { plain } from "../text/format.ts";

/** As the first word, these name a level whatever follows. */
const FIRST_WORDS: ReadonlyMap<string, Level> = new Map([
  ["off", "off"],
  ["none", "off"],
  ["close", "off"],
  ["关闭", "off"],
  ["high", "high"],
  ["高阶", "high"],
  ["ultra", "ultra"],
  ["极致", "ultra"],
]);

/** Words that ask for nothing, even on their own. */
export const COURTESIES = `please, pls, plz, thanks, thank you, ok, okay, now, mode, level, 请, 請, 麻烦, 谢谢, 现在, 模式, 档位, 档,
  一下, 了, 吧, 啊, 呀`;

export const FIXED_PHRASES = {
  /** Words that people put around a control without changing what it means. Without one, they may be a task: `check it`. */
  filler: `${COURTESIES}, no, wait, just, right, immediately, at once, force, and, all, everything, everyone, it,
    them, that, this, the, my, me, of, to, current, run, runs, running, work, working, task, tasks, job, jobs, agent,
    agents, subagent, subagents, children, workflow, workflows, code, ultracode, turn, switch, set, show, get, check,
    what, is, s, what you re doing, what you are doing, spending, for now, here, there, already, everybody, 花钱,
    帮我, 给我, 把, 快, 赶紧, 先, 立即, 立刻, 马上, 强制, 全部, 所有, 一切,
    都, 当前, 本次, 这个, 它, 任务, 运行, 执行, 工作流, 工作, 子, 代理, 智能体, 切换到, 设为, 查看, 看看, 显示, 的`,
  off: "off, none, close, disable, deactivate, exit, quit, leave, 关闭, 关掉, 关上, 关, 退出, 禁用, 停用, 關閉, 關",
  high: "high, 高阶, 高级, 高, 高階",
  on: "on, enable, start, activate, 开启, 打开, 启用, 启动, 开始, 开, 開啟",
  ultra: "ultra, 极致, 極致",
  unknownLevel: "low, medium, max, maximum, xhigh, 低, 中等, 最高",
  /** Here so that `暂停用法` is not read as `停用`. */
  stop: "暂停, 暫停",
} as const;

/** A longer line is never a control, which also keeps a pasted document cheap to read. */
const MAX_CONTROL_CHARS = 200;

export const phrasesOf = (list: string): string[] => list.split(/,\s+/u);

/** Returns a function that splits a text into phrases, each with the name of the list that has it, if any does. */
export function tokenizer<Meaning extends string>(
  lists: Readonly<Record<Meaning, string>>,
): (text: string) => { readonly token: string; readonly meaning: Meaning | undefined }[] {
  const names = Object.keys(lists) as Meaning[];
  const meanings = new Map(names.flatMap((name) => phrasesOf(lists[name]).map((phrase) => [phrase, name])));
  // The longest known phrase matches, else a word or a character. Chinese has no spaces to split at.
  const phrases = [...meanings.keys()]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => (/^[a-z]/u.test(phrase) ? `${phrase}\\b` : phrase));
  const pattern = new RegExp([...phrases, "[a-z0-9]+", "\\S"].join("|"), "gu");
  // A key that was held down, as in `stoppp`, does not change a word.
  const meaningOf = (token: string): Meaning | undefined =>
    meanings.get(token) ??
    meanings.get(token.replaceAll(/(.)\1{2,}/gu, "$1$1")) ??
    meanings.get(token.replaceAll(/(.)\1{2,}/gu, "$1"));
  return (text) => {
    if (text.trim().length > MAX_CONTROL_CHARS) return [{ token: text, meaning: undefined }];
    const words = plain(text)
      .replaceAll(/\p{Cf}|\p{Variation_Selector}/gu, "")
      .replaceAll(/[^\p{L}\p{N}]+/gu, " ");
    return (words.match(pattern) ?? []).map((token) => ({ token, meaning: meaningOf(token) }));
  };
}

const tokensOf = tokenizer(FIXED_PHRASES);

/** Splits off the first word, and drops the punctuation that parts it from the rest. The rest stays as typed. */
export function splitFirstWord(text: string): { readonly word: string; readonly rest: string } {
  const line = text.replace(/^[\s\p{Cf}]+/u, "");
  const [word = ""] = line.split(/[\s,:;，、：；。！？]/u, 1);
  const rest = line.slice(word.length).replace(/^[^\S\n]*(?:[,:;，、：；。！？]+|[-–—]+(?=\s))/u, "");
  return { word, rest: rest.trim() };
}

/** The first word without its quotes, the level that it names, and the rest of the line. */
export function readFirstWord(args: string): { word: string; level: Level | undefined; rest: string } {
  // Chinese needs no space after the level.
  const first = splitFirstWord(args.replace(/^\s*(?:高阶|极致|high|ultra)(?=\p{Script=Han})/iu, "$& "));
  const word = plain(first.word).replaceAll(/^["'`“‘「[(<]+|["'`”’」\])>.!?]+$/gu, "");
  return { word, level: FIRST_WORDS.get(word), rest: first.rest };
}

/** The level that a line sets if the command succeeds. The command refuses some lines that this takes. */
export function levelSetBy(args: string, current: Level): Level | undefined {
  if (args.trim() === "") return nextLevel(current);
  const { word, level } = readFirstWord(args);
  if (level !== undefined || word === "status") return level;
  const meanings = new Set(tokensOf(args).map(({ meaning }) => meaning));
  // `stop and turn off` sets a level, and `stop ultra` sets none.
  if (meanings.has("off")) return "off";
  if (meanings.has(undefined) || meanings.has("stop")) return undefined;
  if (meanings.has("high")) return "high";
  if (meanings.has("on")) return current === "off" ? "high" : current;
  return meanings.has("ultra") ? "ultra" : undefined;
}
