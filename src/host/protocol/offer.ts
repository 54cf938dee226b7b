/**
 * What a session offers right now. It travels in the hints of DSH's own command list, which the page can ask for
 * at any time without a route of ours and without a trace in the session's log.
 */
import { LEVELS } from "./level.ts";

const RUN_ACTIONS = ["resume", "list", "save <name>", "stop [agent]", "dismiss"];
const BETWEEN_CHOICES = " | ";

/** The hint of `/ultracode`. Where no level can be set it lists none, and the command's description says why. */
export function levelHint(canArm: boolean): string {
  return canArm ? `[${LEVELS.join("|")}|status] [task]` : "[off|status]";
}

/** The hint of `/ultracode-run`: the workflows that can be run, then the actions. */
export function runHint(workflows: readonly string[]): string {
  return [...workflows, ...RUN_ACTIONS].join(BETWEEN_CHOICES);
}

export function workflowsInHint(hint: string): string[] {
  return hint.split(BETWEEN_CHOICES).slice(0, -RUN_ACTIONS.length);
}
