/** Folds from a root's log the images that came with Ultra's goal, and with the person's latest message since. */
import type { Fold } from "../harness/log.ts";
import { textOf } from "../harness/messages.ts";
import type { ContentBlock } from "../harness/types.ts";
import { recordsOf } from "./records.ts";

const OPENING_CHARS = 100;

export interface ImagesState {
  /** The opening of a goal whose message has yet to reach the model. */
  readonly awaited?: string;
  readonly goal: readonly ContentBlock[];
  readonly latest: readonly ContentBlock[];
}

export const imagesFold: Fold<ImagesState> = {
  init: () => ({ goal: [], latest: [] }),
  apply(state, event) {
    if (event.type === "agent/inbox/spliced") {
      const mode = recordsOf(event).findLast((record) => record.type === "mode");
      return mode ? { awaited: mode.goal.slice(0, OPENING_CHARS), goal: [], latest: [] } : state;
    }
    if (event.type !== "user/message" || event.data.source.kind !== "user") return state;
    const { content } = event.data;
    const images = content.filter(({ type }) => type === "image");
    if (state.awaited && textOf(content).includes(state.awaited)) return { goal: images, latest: [] };
    return images.length + state.latest.length > 0 ? { ...state, latest: images } : state;
  },
};
