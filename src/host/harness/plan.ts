/** Folds whether a session is in plan mode. */
import type { Fold } from "./log.ts";

interface PlanState {
  readonly active: boolean;
  /** The person has typed `/plan`. DSH logs the mode at the root's next step, which a wait may put off. */
  readonly asked: boolean;
}

export const planFold: Fold<PlanState> = {
  init: () => ({ active: false, asked: false }),
  apply(state, event) {
    if (event.type === "plan/mode") return { active: event.data.active, asked: false };
    if (event.type === "session/end-seed") return { ...state, asked: false };
    if (event.type !== "command/run" || event.data.name !== "plan") return state;
    return { ...state, asked: event.data.args?.trim() !== "off" };
  },
};
