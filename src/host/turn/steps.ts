/** Decides whether the root or a member may take a step, and what it has to be told in it. */
import { putBack } from "../harness/inbox.ts";
import { firstIdOf, isFromPerson, isGoalRound, noteMessage, senderOf, tagOf } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { describeCause } from "../protocol.ts";
import { takeClosingNote } from "./closing.ts";
import { Member } from "../agents/member.ts";
import { isTask, sourceOf } from "../agents/messages.ts";
import { endingOfTurn } from "../agents/outcomes.ts";
import { ASK_AGAIN, limitText, takeRoster } from "./notes.ts";
import { renewAtTurnStart } from "./renewal.ts";
import { deliverResult } from "./results.ts";
import { stopRun } from "../agents/stop.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";

/** A step that DSH is about to take. `messages` are those that it has claimed from the inbox for it. */
export interface Step {
  readonly agent: Agent;
  readonly messages: readonly UserMessage[];
  /** Counts the steps of the turn from 1. */
  readonly step: number;
  readonly signal: AbortSignal;
}

/** After a stop, what the root has claimed goes back to its inbox, for the turn that a person starts. */
function keepForLater({ agent, messages }: Step): void {
  const kept = messages.filter((message) => !isGoalRound(message) && tagOf(message) === undefined);
  const queued = kept.at(-1)?.source.kind === "user" ? kept.splice(-1) : [];
  putBack(agent, kept, "next-step");
  putBack(agent, queued, "next-turn");
}

/** DSH runs a member's queued tasks back to back and announces one end, so the task before ends here. */
function endPreviousTask(member: Member, { agent, step }: Step, next: readonly UserMessage[]): void {
  // A host may steer the next task into the turn, which then has no end between the two.
  const answered = step > 1 && member.needsMessage(step);
  const ending = answered ? endingOfTurn(member, { kind: "completed" }) : member.task?.pendingOutcome;
  if (ending === undefined || member.tree.busyBelow(member).length > 0) return;
  deliverResult(member, ending);
  member.tree.beginTask(member, next.every((message) => isFromPerson(agent, message)) ? "person" : "agent");
}

function isFromAbove(member: Member, message: UserMessage): boolean {
  return message.source.kind === "user" || member.ancestors().some(({ id }) => id === senderOf(message));
}

/** The gate before every step. It refuses a member that has ended, and a root that is stopped or out of steps. */
export function admitStep(self: TreeAgent, step: Step): boolean {
  if (self instanceof Member) {
    if (!self.atWork) return false;
    const tasks = step.messages.filter((message) => isTask(self, message));
    if (tasks.length > 0) endPreviousTask(self, step, tasks);
    self.apply({ type: "stepAdmitted", resetsSteps: tasks.some((message) => isFromAbove(self, message)) });
    return true;
  }
  const { tree } = self;
  if (tree.phase === "open") renewAtTurnStart(tree, step);
  const isOut = tree.current?.budget.rootStepsLeft === 0;
  if (tree.phase === "open" && isOut) stopRun(tree, { code: "maxRunCost" }, "ending");
  if (tree.phase !== "open") keepForLater(step);
  return tree.phase === "open";
}

/** Returns, once, the messages that a cancel or a restart took out of the inbox before the model read them. */
export function takeDroppedMessages(
  self: TreeAgent,
  agent: Agent,
  claimed: readonly UserMessage[],
): UserMessage[] {
  if (!self.pay("droppedMessages")) return [];
  const present = new Set([...claimed, ...self.pending].map(firstIdOf));
  // The person can delete what is queued for the root, so only a member gets its tasks back.
  const wanted = (message: UserMessage): boolean =>
    sourceOf(self, message) !== undefined || (self instanceof Member && isTask(self, message));
  return self.tree.host.stored
    .unread(agent)
    .filter((message) => !present.has(firstIdOf(message)) && wanted(message));
}

/** Returns the notes that are due for the root: the roster, and any limit. */
export function takeNotes(self: TreeAgent, agent: Agent, ultra: boolean): UserMessage[] {
  const { host, current } = self.tree;
  const { rows } = host.say();
  const closing = takeClosingNote(self.tree, agent);
  const roster = takeRoster(self.tree, ultra);
  const limits = (current?.budget.takeUntold() ?? []).map((cause) => ({
    tag: "limit",
    text: limitText(cause),
    summary: `${rows.limit}: ${describeCause(cause, host.language())}`,
  }));
  const notes = roster ? [{ tag: "roster", text: roster, summary: rows.roster }, ...limits] : limits;
  return [...notes.map((note) => noteMessage(agent, note)), ...closing];
}

/** A member whose turn is about to end with a blank reply, or with reasoning alone, is asked once more. */
export function askAgainIfBlank(self: TreeAgent): void {
  if (!(self instanceof Member) || !self.agent || self.pending.length > 0 || self.overSteps) return;
  if (!self.task?.blank || self.task.askedAgain || self.task.truncated) return;
  self.apply({ type: "askedAgain" });
  self.agent.steer(
    noteMessage(self.agent, {
      tag: "ask-again",
      text: ASK_AGAIN,
      summary: self.tree.host.say().rows.noAnswer,
    }),
  );
}
