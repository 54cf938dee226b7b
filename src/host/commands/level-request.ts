/** Reads the arguments of `/ultracode`. The fixed grammar alone says which level is set, as it does for the fold. */
import { levelSetBy, readFirstWord } from "../level/grammar.ts";
import type { Level } from "../protocol.ts";
import { type Control, controlOf, isCourtesy, misspeltControlOf } from "./control-words.ts";

export type LevelRequest =
  /** `isUnclear` marks words that may not be meant as a task. The command refuses such a line. */
  | { readonly kind: "set"; readonly level: Level; readonly task: string; readonly isUnclear?: true }
  | { readonly kind: "status"; readonly ignored: string }
  | { readonly kind: "control"; readonly control: Exclude<Control, "status" | "unknownLevel"> }
  | { readonly kind: "unknown"; readonly meant?: Control };

export function parseLevelRequest(args: string, current: Level): LevelRequest {
  const { word, level: named, rest } = readFirstWord(args);
  if (named !== undefined) return withTask(named, word, rest);
  if (word === "status") return { kind: "status", ignored: isCourtesy(rest) ? "" : rest };

  const control = controlOf(args);
  if (control === undefined)
    return { kind: "unknown", meant: misspeltControlOf(args) ?? misspeltControlOf(word) };
  const level = levelSetBy(args, current);
  if (level !== undefined) return { kind: "set", level, task: "" };
  if (control === "unknownLevel") return { kind: "unknown" };
  return control === "status" ? { kind: "status", ignored: "" } : { kind: "control", control };
}

function withTask(level: Level, word: string, rest: string): LevelRequest {
  if (isCourtesy(rest)) return { kind: "set", level, task: "" };
  // In `close the stale issues` the first word is more likely a verb than a level.
  const isVerb = level === "off" && word !== "off";
  const isUnclear = isVerb || (controlOf(rest) ?? misspeltControlOf(rest)) !== undefined;
  return { kind: "set", level, task: rest, ...(isUnclear && { isUnclear }) };
}
