/** Reads the arguments of `/ultracode`. */
import { type Level, nextLevel } from "../protocol.ts";
import { plain } from "../text.ts";

const ALIASES = new Map<string, Level>([
  ["off", "off"],
  ["none", "off"],
  ["close", "off"],
  ["关闭", "off"],
  ["high", "high"],
  ["高阶", "high"],
  ["ultra", "ultra"],
  ["极致", "ultra"],
]);

export type LevelRequest = { readonly ignored: string } & (
  | { readonly kind: "set"; readonly level: Level }
  | { readonly kind: "status" }
  | { readonly kind: "unknown"; readonly word: string }
);

/** The command and the fold both read arguments here, so a replay cannot mean something else. */
export function parseLevelArguments(args: string, current: Level): LevelRequest {
  const [word = ""] = args.trim().split(/\s/u, 1);
  const ignored = args.trim().slice(word.length).trim();
  if (plain(word) === "status") return { kind: "status", ignored };
  const level = word === "" ? nextLevel(current) : ALIASES.get(plain(word));
  return level ? { kind: "set", level, ignored } : { kind: "unknown", word, ignored };
}
