/** Recognises a command's control words in the ways that people type them, in English and Chinese. */
import { COURTESIES, FIXED_PHRASES, phrasesOf, tokenizer } from "../level/grammar.ts";
import { clip, plain } from "../text/format.ts";

/**
 * The ways to say each control. If a line has several controls, the first in this table counts.
 * A word that is added for a level sets none: `/ultracode` answers it with the word that does.
 */
const CONTROLS = {
  off: FIXED_PHRASES.off,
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
  high: FIXED_PHRASES.high,
  on: FIXED_PHRASES.on,
  ultra: FIXED_PHRASES.ultra,
  unknownLevel: FIXED_PHRASES.unknownLevel,
} as const;

export type Control = keyof typeof CONTROLS;

/** The controls whose misspellings are recognised. The others are too close to ordinary words. */
const CORRECTED = phrasesOf("stop, cancel, abort, off, status, help, high, ultra, resume, dismiss");

const PRIORITY = Object.keys(CONTROLS) as Control[];
const tokensOf = tokenizer({ filler: FIXED_PHRASES.filler, ...CONTROLS });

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
  const meanings = tokensOf(text).map(({ meaning }) => meaning);
  if (meanings.length === 0) return "help";
  return meanings.includes(undefined) ? undefined : PRIORITY.find((control) => meanings.includes(control));
}

/** Things that a project has as well as a run, as in `all my tasks`. */
const PROJECT_THING = /\b(?:the|my|all|this|that) (code|tasks?|jobs?|work|workflows?)\b/u;
/** The words that ask for a control even when they are said of tasks or jobs. */
const PLAIN_CONTROL = /\b(?:status|progress|off|resume)\b/u;

/**
 * Like `controlOf`, where the text may also be a goal. `check the state of the code` and `close all my tasks` are
 * goals. A stop is always a stop, because to miss one costs money.
 */
export function controlUnlessGoal(text: string): Control | undefined {
  const control = controlOf(text);
  if (control === undefined || control === "stop") return control;
  const thing = PROJECT_THING.exec(plain(text))?.[1];
  return thing === undefined || (thing !== "code" && PLAIN_CONTROL.test(plain(text))) ? control : undefined;
}

/** The control that the text would stand for, but for a slip in its one word. */
export function misspeltControlOf(text: string): Control | undefined {
  const tokens = tokensOf(text);
  const words = tokens.length === 1 ? tokens : tokens.filter(({ meaning }) => meaning !== "filler");
  const typed = words[0]?.token;
  if (typed === undefined || words.length > 1 || CORRECTED.includes(typed)) return undefined;
  const meant = CORRECTED.find((word) => isOneSlipFrom(typed, word));
  return meant === undefined ? undefined : controlOf(meant);
}

/** The words that only `/ultracode-run` knows. After the other commands they begin a task, as in `fix it`. */
const RUN_WORDS = {
  apply: "apply, 应用, 應用, 套用, 应用补丁, 應用補丁, 打补丁",
  fix: "fix, 修复, 修復",
} as const;

type RunWord = keyof typeof RUN_WORDS;

const RUN_WORD_NAMES = Object.keys(RUN_WORDS) as RunWord[];
const runTokensOf = tokenizer({ filler: FIXED_PHRASES.filler, ...RUN_WORDS });

export const runWordOf = (word: string): RunWord | undefined =>
  RUN_WORD_NAMES.find((name) => phrasesOf(RUN_WORDS[name]).includes(plain(word)));

/** The one that a line may mean by its first word that is no filler, as `aply`, `please fix` and `修复登录` do. */
export function runWordNear(text: string): RunWord | undefined {
  const first = runTokensOf(clip(text, 80)).find(({ meaning }) => meaning !== "filler");
  return first && RUN_WORD_NAMES.find((name) => first.meaning === name || isOneSlipFrom(first.token, name));
}

function holdsOnly(list: string, text: string): boolean {
  return tokensOf(text).every(({ token }) => phrasesOf(list).includes(token));
}

/** Whether the text adds nothing to a control, as `all agents` after `stop`. */
export const isFiller = (text: string): boolean => holdsOnly(FIXED_PHRASES.filler, text);

/** Whether the text cannot be a task, as `please` or `!` after a level. */
export const isCourtesy = (text: string): boolean => holdsOnly(COURTESIES, text);
