/** Reads the arguments of `/ultracode`. The fixed grammar says which level is set, as it does for the fold, unless that is recorded. */
import { levelSetBy, readFirstWord } from "../level/grammar.ts";
import type { Level } from "../protocol.ts";
import { type Control, controlOf, isCourtesy, misspeltControlOf } from "./control-words.ts";

export interface SetRequest {
  readonly kind: "set";
  readonly level: Level;
  readonly task: string;
  /** The words may not be meant as a task. The command refuses such a line. */
  readonly isUnclear?: true;
  /** The fixed grammar does not read this line, so the command has to record the level. */
  readonly needsRecord?: true;
}

export type LevelRequest =
  | SetRequest
  | { readonly kind: "status"; readonly ignored: string }
  | { readonly kind: "control"; readonly control: Exclude<Control, "status" | "unknownLevel"> }
  | { readonly kind: "unknown"; readonly meant?: Control };

export function parseLevelRequest(args: string, current: Level): LevelRequest {
  const { word, level: named, rest } = readFirstWord(args);
  if (named !== undefined) return withTask(named, word, rest);
  if (word === "status") return { kind: "status", ignored: isCourtesy(rest) ? "" : rest };

  const control = controlOf(args);
  if (control === undefined) {
    const request = laterForm(args, current);
    if (request) return { ...request, needsRecord: true };
    return { kind: "unknown", meant: misspeltControlOf(args) ?? misspeltControlOf(word) };
  }
  const level = levelSetBy(args, current);
  if (level !== undefined) return { kind: "set", level, task: "" };
  if (control === "unknownLevel") return { kind: "unknown" };
  return control === "status" ? { kind: "status", ignored: "" } : { kind: "control", control };
}

/** `on <task>`, and a Chinese level that is joined to a task in another script, as in `高阶Audit it`. */
function laterForm(args: string, current: Level): SetRequest | undefined {
  const { word, level, rest } = readFirstWord(args.replace(/^\s*(?:高阶|极致)(?=[\p{L}\p{N}])/u, "$& "));
  if (level !== undefined) return withTask(level, word, rest);
  if (word !== "on" && word !== "开启") return undefined;
  const next = readFirstWord(rest);
  return next.level === "high" || next.level === "ultra"
    ? withTask(next.level, next.word, next.rest)
    : withTask(current === "off" ? "high" : current, word, rest);
}

function withTask(level: Level, word: string, rest: string): SetRequest {
  if (isCourtesy(rest)) return { kind: "set", level, task: "" };
  // In `close the stale issues` the first word is more likely a verb than a level.
  const isVerb = level === "off" && word !== "off";
  const isUnclear = isVerb || (controlOf(rest) ?? misspeltControlOf(rest)) !== undefined;
  return { kind: "set", level, task: rest, ...(isUnclear && { isUnclear }) };
}
