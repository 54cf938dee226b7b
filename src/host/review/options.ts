/** Splits the line of a built-in workflow into its options and its words. */
import { parseArgs } from "node:util";
import { plain } from "../text/format.ts";
import type { BuiltInName } from "../text/scope.ts";
import { Refusal } from "./refusal.ts";

interface Option {
  readonly type: "string" | "boolean";
  readonly field: string;
  readonly multiple?: true;
}

/** What a built-in workflow takes. */
export interface Grammar {
  readonly name: BuiltInName;
  readonly options: Readonly<Record<string, Option>>;
  /** The fields that a script may give. */
  readonly fields: readonly string[];
}

/** The words are in `task`. */
export type Fields = Record<string, unknown>;

const QUOTED = /"(?:\\"|[^"])*"|'[^']*'|[“”][^“”]*[“”]|[‘’][^‘’]*[‘’]|`[^`]*`|「[^「」]*」|＂[^＂]*＂/u
  .source;
const IS_QUOTED = new RegExp(`^(?:${QUOTED})$`, "u");
/** A quote counts only around a whole value, so an apostrophe opens none. Chinese needs no space before an option. */
const PIECE = new RegExp(
  String.raw`(?:[^\s=＝]+[=＝])?(?:${QUOTED})(?=\s|$)|(?:\\ |\S)+?(?=\s|$|(?<=[\p{sc=Han}，。；])--[a-z])`,
  "gu",
);
/** Editors and keyboards turn two hyphens into a dash, or into their full-width form. */
const OPTION = /^\p{Cf}*([\p{Pd}−]{1,2})(\p{L}[^=＝]*)(?:[=＝](.*))?$/su;

/** The piece as `parseArgs` needs it. Anything that is no option gets a stand-in, and is taken from the line later. */
function argumentOf(options: Grammar["options"], piece: string): string {
  const [, dashes, typed = "", value] = OPTION.exec(piece) ?? [];
  const name = plain(typed).replaceAll(/[\p{Pd}_]/gu, "-");
  const known = Object.entries(options).find(
    ([option, { field }]) => name === option || name === field.toLowerCase(),
  )?.[0];
  const isOption =
    known !== undefined || (dashes !== undefined && dashes !== "-" && dashes !== "——" && /^[a-z]/.test(name));
  if (!isOption) return piece === "--" ? piece : "word";
  return `--${known ?? name}${value === undefined ? "" : `=${value}`}`;
}

function unquoted(value: string, option: string): string {
  if (IS_QUOTED.test(value)) return value.slice(1, -1).replaceAll('\\"', '"');
  if (/^["'“‘「`]/u.test(value)) throw new Refusal((say) => say.openQuote(option));
  return value.replaceAll("\\ ", " ");
}

/** Options may stand anywhere before a lone `--`. The words keep their quotes and their line breaks. */
export function readLine({ name, options }: Grammar, line: string): Fields {
  const pieces = [...line.matchAll(PIECE)];
  const args = pieces.map(([piece]) => argumentOf(options, piece));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const fields: Fields = {};
  let task = "";
  for (const token of tokens) {
    const { index } = token;
    if (token.kind === "positional") task += line.slice(pieces[index]!.index, pieces[index + 1]?.index);
    if (token.kind !== "option") continue;

    const { rawName: option } = token;
    if (!Object.hasOwn(options, token.name)) {
      const known = Object.keys(options).map((one) => `--${one}`);
      throw new Refusal((say) => say.unknownOption(name, option, known));
    }
    const rule = options[token.name]!;
    if (rule.type === "boolean") {
      if (token.inlineValue) throw new Refusal((say) => say.takesNoValue(name, option));
      fields[rule.field] = true;
      continue;
    }
    const typed = token.inlineValue ? token.value : token.value === "word" ? pieces[index + 1]![0] : "";
    const value = unquoted(typed, option).trim();
    // An unset shell variable must not turn a gate off, or change the scope.
    if (value === "") throw new Refusal((say) => say.needsValue(name, option));
    if (rule.multiple) ((fields[rule.field] ??= []) as string[]).push(value);
    else if ((fields[rule.field] ??= value) !== value) throw new Refusal((say) => say.repeated(name, option));
  }
  return { ...fields, task };
}
