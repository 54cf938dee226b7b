/** The levels of `/ultracode`, and the view of them that the page gets. */

export const LEVELS = ["off", "high", "ultra"] as const;
export type Level = (typeof LEVELS)[number];

export interface LevelView {
  readonly level: Level;
}

export function nextLevel(level: Level): Level {
  return LEVELS[LEVELS.indexOf(level) + 1] ?? "off";
}
