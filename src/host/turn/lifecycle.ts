/** Turns what DSH does to the agents of a tree into changes of their state. */
import { cancellerOf } from "../harness/abort.ts";
import { cancelChild } from "../harness/children.ts";
import { unqueue } from "../harness/inbox.ts";
import { isFromPerson, isSettlement, senderOf, textOf } from "../harness/messages.ts";
import type { Agent, SessionEvent, UserMessage } from "../harness/types.ts";
import type { Cause } from "../protocol.ts";
import type { Ending } from "../agents/member-state.ts";
import { Member } from "../agents/member.ts";
import { isTask, sourceOf } from "../agents/messages.ts";
import { endingOfAbort, endingOfTurn } from "../agents/outcomes.ts";
import { asksForWork, followGoalCommand } from "./renewal.ts";
import { deliverResult, replaceEndNotice, storeInterimMessage } from "./results.ts";
import { holdRootIdle, stopRun } from "../agents/stop.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";

/** The outcome of a task none of whose turns came to an end. */
const UNFINISHED: Ending = { state: "interrupted", cause: { code: "caller" } };

function rootTurnBroke(root: TreeAgent, cause: Cause): void {
  root.owe("droppedMessages");
  if (root.tree.unsettled) stopRun(root.tree, cause, "ending");
}

/** DSH's notice goes to the parent, so a result whose parent has ended has to be taken further up. */
function endTask(member: Member, ending: Ending): void {
  if (member.supervisor === member.parent) member.end(ending);
  else deliverResult(member, ending);
}

export function turnAborted(self: TreeAgent, reason: unknown): void {
  // A person may have written between the signal and the log entry, so only the first of them counts.
  if (!self.turnIs("aborted")) return;
  if (self instanceof Member) self.apply({ type: "turnEnded", ending: endingOfAbort(self, reason) });
  else rootTurnBroke(self, { code: cancellerOf(reason) === "disposed" ? "unload" : "person" });
}

export function eventLogged(self: TreeAgent, event: SessionEvent): void {
  const { tree } = self;
  const member = self instanceof Member ? self : undefined;
  switch (event.type) {
    case "turn/start":
      if (!member) tree.root.setInTurn(true);
      return void self.turnIs("working");
    case "step/start":
      self.turnIs("working");
      self.resetRetries();
      return member?.apply({ type: "stepStarted" });
    case "assistant/message": {
      const { content } = event.data.message;
      const final = content.every(({ type }) => type !== "tool-call");
      if (final) self.turnIs("answered");
      if (!member?.atWork) return;
      const text = textOf(content);
      const blank = text.trim() === "";
      if (!blank) member.apply({ type: "replied", text });
      if (final) member.apply({ type: "answered", blank });
      if (member.state.metered) return;
      // The reply did not pass our gate, so no limit holds on this host.
      tree.host.harness.disable("llm/stream");
      return queueMicrotask(() => stopRun(tree, { code: "error", detail: "this DSH lacks llm/stream" }));
    }
    case "turn/end": {
      const { reason } = event.data;
      if (member) member.apply({ type: "turnEnded", ending: endingOfTurn(member, reason) });
      else if (reason.kind === "aborted") turnAborted(self, reason.reason);
      else if (reason.kind === "error") rootTurnBroke(self, { code: "rootError" });
      if (!member) tree.root.setInTurn(false);
      return;
    }
    case "user/message":
      return void tree.unread.delete(event.data.id);
    case "compaction/summary":
      return self.owe("roster");
    default:
      if (!member) followGoalCommand(tree, event);
  }
}

export function messageReceived(self: TreeAgent, agent: Agent, message: UserMessage): void {
  const { tree } = self;
  const fromPerson = isFromPerson(agent, message);
  if (fromPerson || tree.phase !== "open") unqueue(agent, (queued) => sourceOf(self, queued) !== undefined);
  // Only a message to the root lifts a Stop. A message to a child does not.
  if (self === tree.root && asksForWork(agent, message)) tree.liftStop();
  const sender = sourceOf(self, message);
  if (sender && !isSettlement(message)) {
    return tree.notify({ kind: "report", member: sender, body: storeInterimMessage(sender, agent, message) });
  }
  if (sender) {
    endTask(sender, sender.task?.pendingOutcome ?? UNFINISHED);
    replaceEndNotice(sender, agent, message);
  }
  // The first task of a workflow agent comes from neither a person nor an agent, and has been opened already.
  const asked = fromPerson || senderOf(message) !== undefined;
  if (self instanceof Member && (asked || self.spec.resultTo === "inbox") && isTask(self, message)) {
    // A stop may have overtaken the delivery. The task is then kept for the child's next turn.
    if (!self.sending?.aborted) tree.beginTask(self, fromPerson ? "person" : "agent");
    if (self.task?.phase === "queued") self.claimSlot();
  }
  tree.notify();
}

export async function wentIdle(self: TreeAgent, agent: Agent): Promise<void> {
  if (!(self instanceof Member)) {
    // DSH does not log the end of every turn that is cancelled.
    self.tree.root.setInTurn(false);
    return holdRootIdle(self.tree);
  }
  // A message that came in during a cancel starts the next turn right after this event.
  await Promise.resolve();
  if (self.agent !== agent || agent.status !== "idle") return;
  // With a message unclaimed, DSH would neither run the member again nor ever announce its end.
  if (self.pending.length > 0) {
    const unanswered = self.pending.some((message) => isTask(self, message));
    if (unanswered && self.task?.pendingOutcome?.state === "done")
      self.apply({ type: "turnEnded", ending: UNFINISHED });
    self.owe("droppedMessages");
    cancelChild(agent);
  }
  // DSH holds its notice back until the member's own children have ended.
  const isHeld = self.tree.run?.members
    .values()
    .some((other) => (other.resident || other.atWork) && other.isBelow(self));
  self.copy?.follow();
  if (isHeld) deliverResult(self, self.task?.pendingOutcome ?? UNFINISHED);
}

/** DSH has let go of the member, and any notice is in its parent's inbox. */
export function memberReleased(member: Member, ending: Ending): void {
  member.detach();
  member.end(ending);
  member.apply({ type: "sessionReleased" });
}

export function endAnnounced(member: Member, stopReason: string): void {
  const pending = member.task?.pendingOutcome ?? UNFINISHED;
  // Trust DSH's `error`, as for a missing structured result, but not its `completed`: it reports that for
  // cancelled children too.
  const spoiled = pending.state === "done" && stopReason === "error";
  const ending: Ending = spoiled ? { state: "failed", cause: { code: "noResult" } } : pending;
  endTask(member, ending);
  memberReleased(member, ending);
}
