/** Reads what a person typed: a plain message that is one of our commands, and the arguments of `/ultracode-run`. */
import { splitFirstWord } from "../level/grammar.ts";
import { type Control, controlOf, runWordOf } from "./control-words.ts";
import { LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { plain } from "../text/format.ts";

export interface TypedCommand {
  readonly name: typeof LEVEL_COMMAND | typeof RUN_COMMAND | typeof ULTRA_COMMAND;
  readonly args: string;
}

/** What may follow a command's name. `/ultra.js` and `/ultra/path` are not commands, and Chinese needs no space. */
const AFTER_NAME = /^(?:[,:;.!?]*(?=\s|$)|[，、：；。！？]+|(?=[\p{Script=Han}\p{Cf}]))/u;

/** The command that a message starts with, in any letter case or width. A Chinese keyboard types `、` for `/`. */
export function parseTypedCommand(message: string): TypedCommand | undefined {
  const text = message.replace(/^[\s\p{Cf}]+/u, "");
  if (!/^[/／、]/u.test(text)) return undefined;
  for (const name of [RUN_COMMAND, LEVEL_COMMAND, ULTRA_COMMAND] as const) {
    const typedName = plain(text.slice(1, name.length + 1)).replace(/[_–—]/u, "-");
    const rest = text.slice(name.length + 1);
    if (typedName !== name || !AFTER_NAME.test(rest)) continue;
    const args = rest.replace(AFTER_NAME, "").trim();
    // A bare `/ultracode` changes the level, which `/ultracode?` does not ask for.
    return { name, args: args === "" && /[?？]/u.test(rest) ? "help" : args };
  }
  return undefined;
}

/** The words of `/ultracode-run` itself. */
const ACTIONS: ReadonlySet<string> = new Set(["stop", "dismiss", "resume", "list", "save", "status", "help"]);

export interface RunRequest {
  /** The first word, which may name a workflow. */
  readonly name: string;
  readonly words: string;
  /** What the line means if it names no workflow. */
  readonly control?: Control | "apply";
  /** No workflow is looked for under this name. */
  readonly isReserved: boolean;
}

/** An action's own word and every way to say stop are reserved. Another synonym, or `stop-all`, may be a name. */
export function parseRunRequest(args: string): RunRequest {
  const { word, rest } = splitFirstWord(args);
  // A dash after the name is only punctuation, unless it is the `--` that keeps later words from being options.
  const words = /^\s*\S+\s+(--\s.*--\w.*)$/su.exec(args)?.[1]?.trim() ?? rest;
  const name = word.replaceAll(/^["'`“‘「<]+|["'`”’」>.!?]+$/gu, "").replace(/\.js$/iu, "");
  const own = runWordOf(name);
  if (own === "apply") return { name, words, isReserved: true, control: own };
  if (own) return { name: own, words, isReserved: false };
  const meaning = ["continue", "继续"].includes(plain(name)) ? "resume" : controlOf(name);
  const isOneWord = !/\w[-_.]\w/u.test(name);
  const stops = meaning === "stop" || meaning === "off";
  const isReserved = name === "" || ACTIONS.has(plain(name)) || (stops && isOneWord);
  return { name, words, isReserved, control: (isOneWord ? meaning : undefined) ?? controlOf(args) };
}
