/** Reads the arguments of `/ultracode`. The command and the fold both read them here, so a replay means the same. */
import {
  type Control,
  controlOf,
  isCourtesy,
  misspeltControlOf,
  splitFirstWord,
} from "../text/control-words.ts";
import { type Level, nextLevel } from "../protocol.ts";
import { plain } from "../text/format.ts";

/**
 * As the first word, these name a level whatever follows. Sessions of format 1 rely on that, since
 * their commands set the level and ignored the rest.
 */
const LEVEL_WORDS = new Map<string, Level>([
  ["off", "off"],
  ["none", "off"],
  ["close", "off"],
  ["关闭", "off"],
  ["high", "high"],
  ["高阶", "high"],
  ["ultra", "ultra"],
  ["极致", "ultra"],
]);

export type LevelRequest =
  /** `isUnclear` marks words that may not be meant as a task. The command refuses such a line. */
  | { readonly kind: "set"; readonly level: Level; readonly task: string; readonly isUnclear?: true }
  | { readonly kind: "status"; readonly ignored: string }
  | { readonly kind: "control"; readonly control: Exclude<Control, Level | "on" | "status" | "unknownLevel"> }
  | { readonly kind: "unknown"; readonly meant?: Control };

export function parseLevelRequest(args: string, current: Level): LevelRequest {
  if (args.trim() === "") return { kind: "set", level: nextLevel(current), task: "" };

  // Chinese needs no space after the level.
  const spaced = args.replace(/^\s*(?:高阶|极致|high|ultra)(?=\p{Script=Han})/iu, "$& ");
  const { word, rest } = splitFirstWord(spaced);
  const bareWord = plain(word).replaceAll(/^["'`“‘「[(<]+|["'`”’」\])>.!?]+$/gu, "");
  const level = LEVEL_WORDS.get(bareWord);
  if (level !== undefined) return withTask(level, bareWord, rest);
  if (bareWord === "status") return { kind: "status", ignored: isCourtesy(rest) ? "" : rest };

  const control = controlOf(args);
  switch (control) {
    case undefined:
      return { kind: "unknown", meant: misspeltControlOf(args) ?? misspeltControlOf(word) };
    case "unknownLevel":
      return { kind: "unknown" };
    case "on":
      return { kind: "set", level: current === "off" ? "high" : current, task: "" };
    case "off":
    case "high":
    case "ultra":
      return { kind: "set", level: control, task: "" };
    case "status":
      return { kind: "status", ignored: "" };
    default:
      return { kind: "control", control };
  }
}

function withTask(level: Level, word: string, rest: string): LevelRequest {
  if (isCourtesy(rest)) return { kind: "set", level, task: "" };
  // In `close the stale issues` the first word is more likely a verb than a level.
  const isVerb = level === "off" && word !== "off";
  const isUnclear = isVerb || (controlOf(rest) ?? misspeltControlOf(rest)) !== undefined;
  return { kind: "set", level, task: rest, ...(isUnclear && { isUnclear }) };
}
