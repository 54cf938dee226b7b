/** Everything that the plugin reads from a session's log, which it does through folds alone. */
import type { Harness } from "../harness/index.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { RUN_KEY, type RunView } from "../protocol.ts";
import { imagesFold, type ImagesState } from "./images-fold.ts";
import type { ResultRecord } from "./records.ts";
import { runFold, type RunState } from "./run-fold.ts";
import { keptFold, unreadFold } from "./unread-fold.ts";
import { turnUsageFold, type Usage } from "./usage-fold.ts";

export interface Stored {
  run(root: Agent): RunState;
  unread(agent: Agent): readonly UserMessage[];
  images(root: Agent): ImagesState;
  turnUsage(root: Agent): readonly Usage[];
  kept(root: Agent): readonly ResultRecord[];
}

export function trackStored(harness: Harness, view: (state: RunState) => RunView | null): Stored {
  const unreadOf = harness.folds.addInHost("unread", unreadFold);
  return {
    run: harness.project({ ...runFold, key: RUN_KEY, stateVersion: 6, view }),
    unread: (agent) => unreadOf(agent).messages,
    images: harness.folds.addInHost("images", imagesFold),
    turnUsage: harness.folds.addInHost("turnUsage", turnUsageFold),
    kept: harness.folds.addInHost("kept", keptFold),
  };
}
