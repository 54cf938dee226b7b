/** Everything that the plugin reads from a session's log, which it does through folds alone. */
import type { Config } from "../config.ts";
import type { Harness } from "../harness/index.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { RUN_KEY, type RunView, ULTRA_COMMAND } from "../protocol.ts";
import { imagesFold, type ImagesState } from "./images-fold.ts";
import type { ResultRecord } from "./records.ts";
import { runFold, type RunState } from "./run-fold.ts";
import { viewOfRun } from "../run/view.ts";
import { keptFold, unreadFold } from "./unread-fold.ts";
import { turnUsageFold, type Usage } from "./usage-fold.ts";

export interface Stored {
  run(root: Agent): RunState;
  unread(agent: Agent): readonly UserMessage[];
  images(root: Agent): ImagesState;
  turnUsage(root: Agent): readonly Usage[];
  kept(root: Agent): readonly ResultRecord[];
}

export function trackStored(harness: Harness, config: () => Config): Stored {
  const view = (state: RunState): RunView => {
    const { slashCommand, allowWorkflow } = config();
    const ultra = state.ultra && slashCommand && !harness.commands.isTaken(ULTRA_COMMAND);
    return { ultra, hidesWorkflow: ultra && !allowWorkflow, ...viewOfRun(state) };
  };
  return {
    run: harness.project({ ...runFold, key: RUN_KEY, stateVersion: 3, view }),
    unread: harness.project({ ...unreadFold, key: "ultracodeUnread", stateVersion: 1 }),
    images: harness.project({ ...imagesFold, key: "ultracodeImages", stateVersion: 1 }),
    turnUsage: harness.project({ ...turnUsageFold, key: "ultracodeUsage", stateVersion: 1 }),
    kept: harness.project({ ...keptFold, key: "ultracodeKept", stateVersion: 1 }),
  };
}
