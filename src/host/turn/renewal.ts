/** Decides what lifts a Stop and renews the allowance: a person's message, their reminder, or a `/goal` that succeeds. */
import { isFromPerson, isReminder } from "../harness/messages.ts";
import type { Agent, SessionEvent, UserMessage } from "../harness/types.ts";
import { plain } from "../text/format.ts";
import type { AgentTree } from "../agents/tree.ts";
import type { Step } from "./steps.ts";

/** These arguments of `/goal` show a goal or end it, and ask for no work. */
const GOAL_CONTROLS = new Set(["", "pause", "clear"]);

/** The trees whose root DSH is running a `/goal` for that asks for work. */
const askingForGoal = new WeakSet<AgentTree>();
/** The trees whose next turn has a new allowance, because such a command has succeeded. */
const renewalDue = new WeakSet<AgentTree>();

export function asksForWork(root: Agent, message: UserMessage): boolean {
  return isFromPerson(root, message) || isReminder(message);
}

/** DSH logs `goal/change` only for a command that succeeds, and does so before the goal's first round can begin. */
export function followGoalCommand(tree: AgentTree, { type, data }: SessionEvent): void {
  if (type === "command/run" && data.name === "goal" && !GOAL_CONTROLS.has(plain(data.args ?? ""))) {
    askingForGoal.add(tree);
  } else if (type === "command/done") {
    askingForGoal.delete(tree);
  } else if (type === "goal/change" && askingForGoal.delete(tree)) {
    if (!tree.atWork) renewalDue.add(tree);
    tree.liftStop();
  }
}

/** The allowance is renewed only between turns, so that each of the root's requests is in one run's ledger. */
export function renewAtTurnStart(tree: AgentTree, { agent, messages, step }: Step): void {
  if (step > 1) return;
  if (renewalDue.delete(tree) || messages.some((message) => asksForWork(agent, message))) tree.renew();
}
