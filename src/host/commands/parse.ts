/** Reads what a person typed: a plain message that is one of our commands, and the arguments of `/ultracode-run`. */
import { type Control, controlOf, splitFirstWord } from "../control-words.ts";
import { LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { plain } from "../text.ts";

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

export type RunRequest =
  /** `words` is what follows the first word. It may be no more than `all` or `please`. */
  | { readonly kind: "control"; readonly control: Control; readonly words: string }
  | { readonly kind: "workflow"; readonly name: string; readonly words: string };

export function parseRunRequest(args: string): RunRequest {
  const { word, rest: words } = splitFirstWord(args);
  const name = word.normalize("NFKC").replaceAll(/^["'`“‘「<]+|["'`”’」>.!?]+$/gu, "");
  // `check-status` is a fine name for a workflow, although its parts make a control.
  const control = /\w[-_.]\w/u.test(name) ? undefined : controlOf(name);
  if (control !== undefined) return { kind: "control", control, words };
  if (plain(name) === "continue" || name === "继续") return { kind: "control", control: "resume", words };
  return { kind: "workflow", name: name.replace(/\.js$/iu, ""), words };
}
