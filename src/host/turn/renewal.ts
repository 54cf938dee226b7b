/** Decides what lifts a Stop and renews the allowance: a person's message, their reminder, or a `/goal` that succeeds. */
import { isFromPerson, isReminder } from "../harness/messages.ts";
import type { Agent, SessionEvent, UserMessage } from "../harness/types.ts";
import { plain } from "../text/format.ts";
import type { AgentTree } from "../agents/tree.ts";

/** These arguments of `/goal` show a goal or end it, and ask for no work. */
const GOAL_CONTROLS: ReadonlySet<string> = new Set(["", "pause", "clear"]);

export function asksForWork(root: Agent, message: UserMessage): boolean {
  return isFromPerson(root, message) || isReminder(message);
}

/** DSH logs `goal/change` only for a command that succeeds, and does so before the goal's first round can begin. */
export function followGoalCommand(tree: AgentTree, { type, data }: SessionEvent): void {
  if (type === "command/run" && data.name === "goal" && !GOAL_CONTROLS.has(plain(data.args ?? ""))) {
    tree.root.isSettingGoal = true;
  } else if (type === "command/done") {
    tree.root.isSettingGoal = false;
  } else if (type === "goal/change" && tree.root.isSettingGoal) {
    tree.root.isRenewalDue ||= !tree.atWork;
    tree.liftStop();
  }
}

/** The allowance is renewed only between turns, so that each of the root's requests is in one run's ledger. */
export function renewAtTurnStart(tree: AgentTree, messages: readonly UserMessage[]): void {
  const { root } = tree;
  if (root.isRenewalDue || messages.some((message) => asksForWork(root.agent, message))) tree.renew();
  root.isRenewalDue = false;
}
