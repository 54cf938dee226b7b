/** What a workflow agent is told when it goes on. It may have been stopped at any point, or told to hand back. */
import type { AgentPlan } from "./plan.ts";
import { STRUCTURED_TOOL } from "./structured.ts";

const GO_ON =
  "Your task was broken off, and goes on now. Any note about a last step no longer holds, so use your tools again. Carry on from where you were, and redo nothing. If a call was cut short, check what it did before you repeat it. Your next answer replaces any that you gave before, so it must cover the whole task.";

export function continuationText({ call, spec }: AgentPlan): string {
  const lost = spec.isScratch && !spec.keepsPatch ? "any of your changes" : "the ignored files that you made";
  const sentences = [
    GO_ON,
    call.options.schema && `Hand it back with a new call of ${STRUCTURED_TOOL}.`,
    spec.access === "copy" && `Your copy has been made anew, without ${lost}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
