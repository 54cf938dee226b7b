/** What a workflow agent is told when it goes on. It may have been stopped at any point, or told to hand back. */
import type { AgentPlan } from "./plan.ts";
import { STRUCTURED_TOOL } from "./structured.ts";

const GO_ON =
  "Your task was broken off, and goes on now. Any note about a last step no longer holds, so use your tools again. Carry on from where you were, and redo nothing. If a call was cut short, check what it did before you repeat it. Your next answer replaces any that you gave before, so it must cover the whole task.";

export function continuationText({ call }: AgentPlan): string {
  return call.options.schema ? `${GO_ON} Hand it back with a new call of ${STRUCTURED_TOOL}.` : GO_ON;
}
