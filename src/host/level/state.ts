import { mirror } from "../harness/log.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { LEVEL_KEY } from "../protocol.ts";
import { levelFold, type LevelState } from "./reducer.ts";

export type LevelOf = (agent: Agent) => LevelState;

/** Runs the one fold twice: as the browser's projection, and in memory, which needs no projection registry. */
export function trackLevel({ harness }: Host): LevelOf {
  harness.project({ ...levelFold, key: LEVEL_KEY, stateVersion: 2, view: ({ view }: LevelState) => view });
  const stateOf = mirror(harness, levelFold);
  return ({ session }) => stateOf(session);
}
