/** Decides whether the root or a member may take a step, and holds the step until what it reads is ready. */
import { Member } from "../agents/member.ts";
import { isTask } from "../agents/messages.ts";
import { endingOfTurn } from "../agents/outcomes.ts";
import { stopRun } from "../agents/stop.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";
import { isFromPerson, isGoalRound, noteMessage, senderOf, tagOf } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { renewAtTurnStart } from "./renewal.ts";
import { deliverResult } from "./results.ts";

/** A step that DSH is about to take. `messages` are those that it has claimed from the inbox for it. */
export interface Step {
  readonly agent: Agent;
  readonly messages: readonly UserMessage[];
  /** Counts the steps of the turn from 1. */
  readonly step: number;
  readonly signal: AbortSignal;
}

const ASK_AGAIN = "Your reply had no text, so you have handed back nothing. Give your answer now, as text.";

/** After a stop, what the root has claimed goes back to its inbox, for the turn that a person starts. */
function keepForLater({ host }: AgentTree, { agent, messages }: Step): void {
  const kept = messages.filter((message) => !isGoalRound(message) && tagOf(message) === undefined);
  const queued = kept.at(-1)?.source.kind === "user" ? kept.splice(-1) : [];
  host.inboxes.putBack(agent, kept, "next-step");
  host.inboxes.putBack(agent, queued, "next-turn");
}

/** DSH runs a member's queued tasks back to back and announces one end, so the task before ends here. */
function endPreviousTask(tree: AgentTree, member: Member, { agent, step }: Step, next: UserMessage[]): void {
  // A host may steer the next task into the turn, which then has no end between the two.
  const answered = step > 1 && member.needsMessage(step);
  const ending = answered ? endingOfTurn(member, { kind: "completed" }) : member.task?.pendingOutcome;
  if (ending === undefined || tree.unsettledBelow(member).length > 0) return;
  deliverResult(tree, member, ending);
  tree.beginTask(member, next.every((message) => isFromPerson(agent, message)) ? "person" : "agent");
}

function isFromAbove(member: Member, message: UserMessage): boolean {
  return message.source.kind === "user" || member.ancestors().some(({ id }) => id === senderOf(message));
}

/** The gate before every step. It refuses a member that has ended, and a root that is stopped or out of steps. */
export function admitStep(at: InTree, step: Step): boolean {
  const { tree, self } = at;
  if (self instanceof Member) {
    if (!self.atWork) return false;
    const tasks = step.messages.filter((message) => isTask(at, message));
    if (tasks.length > 0) endPreviousTask(tree, self, step, tasks);
    self.observe({ type: "stepAdmitted", resetsSteps: tasks.some((message) => isFromAbove(self, message)) });
    return true;
  }
  if (tree.phase === "open" && step.step === 1) renewAtTurnStart(tree, step.messages);
  const isOut = tree.current?.budget.rootStepsLeft === 0;
  // A root that has just answered loses nothing by the step that it is refused.
  if (isOut && step.step > 1 && self.needsMessage(step.step)) tree.settleAnswer("given");
  if (tree.phase === "open" && isOut) stopRun(tree, { code: "maxRunCost" }, "ending");
  if (tree.phase !== "open") keepForLater(tree, step);
  return tree.phase === "open";
}

/** Holds a step back while a patch that it would have to name is being made. */
export async function awaitPatches({ tree, self }: InTree, signal: AbortSignal): Promise<void> {
  const ending = tree.unsettledBelow(self).filter((member) => member.isMakingPatch);
  if (ending.length === 0) return;
  await tree.changes.until(() => !ending.some((member) => member.isMakingPatch), { signal });
  // The step has taken its messages out of the inbox already.
  if (signal.aborted) self.addNote("messagesDropped");
}

/** A member whose turn is about to end with a blank reply, or with reasoning alone, is asked once more. */
export function askAgainIfBlank({ tree, self }: InTree): void {
  if (!(self instanceof Member) || !self.agent || self.overSteps) return;
  if (!self.task?.blank || self.task.askedAgain || self.task.truncated || self.pending.length > 0) return;
  self.observe({ type: "askedAgain" });
  const summary = tree.host.say().rows.noAnswer;
  self.agent.steer(noteMessage(self.agent, { tag: "ask-again", text: ASK_AGAIN, summary }));
}
