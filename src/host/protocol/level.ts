/** The levels of `/ultracode`, and the view of them that the page gets. */
import { isRecord } from "./json.ts";

export const LEVELS = ["off", "high", "ultra"] as const;
export type Level = (typeof LEVELS)[number];

export interface LevelView {
  readonly level: Level;
}

export function nextLevel(level: Level): Level {
  return LEVELS[LEVELS.indexOf(level) + 1] ?? "off";
}

/** A malformed level reads as `off`: a failed parse would take the whole projection down. */
export function parseLevelView(value: unknown): LevelView {
  return { level: LEVELS.find((level) => isRecord(value) && value.level === level) ?? "off" };
}
