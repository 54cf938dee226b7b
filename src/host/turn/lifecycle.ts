/** Turns what DSH does to the agents of a tree into changes of their state. */
import { cancellerOf } from "../harness/abort.ts";
import { cancelChild } from "../harness/children.ts";
import { describeFailure } from "../harness/failures.ts";
import { isFromPerson, isSettlement, senderOf, textOf } from "../harness/messages.ts";
import type { Agent, SessionEvent, TurnEndReason, UserMessage } from "../harness/types.ts";
import type { Cause } from "../protocol.ts";
import type { Ending } from "../agents/member-state.ts";
import { Member } from "../agents/member.ts";
import { isTask, sourceOf } from "../agents/messages.ts";
import { endingOfAbort, endingOfTurn } from "../agents/outcomes.ts";
import { asksForWork, followGoalCommand } from "./renewal.ts";
import { deliverResult, replaceEndNotice, storeInterimMessage } from "./results.ts";
import { holdRootIdle, stopRun } from "../agents/stop.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";

/** The outcome of a task none of whose turns came to an end. */
const UNFINISHED: Ending = { state: "interrupted", cause: { code: "caller" } };

function rootTurnBroke(tree: AgentTree, cause: Cause): void {
  tree.root.addNote("messagesDropped");
  tree.settleAnswer(cause);
  if (tree.unsettled) stopRun(tree, cause, "ending");
}

function rootTurnEnded(at: InTree, reason: TurnEndReason): void {
  const { tree } = at;
  if (reason.kind === "aborted") turnAborted(at, reason.reason);
  else if (reason.kind === "error") {
    tree.settleAnswer({ code: "error", detail: describeFailure(reason.error), status: reason.error.status });
    rootTurnBroke(tree, { code: "rootError" });
  } else
    tree.settleAnswer(reason.kind === "blocked" ? { code: "blocked" } : (tree.root.replyFault ?? "given"));
  tree.root.replyFault = undefined;
  tree.setRootInTurn(false);
}

/** DSH's notice goes to the parent, so a result whose parent has ended has to be taken further up. */
function endTask(tree: AgentTree, member: Member, ending: Ending): void {
  if (member.supervisor === member.parent) member.end(ending);
  else deliverResult(tree, member, ending);
}

export function turnAborted({ tree, self }: InTree, reason: unknown): void {
  // A person may have written between the signal and the log entry, so only the first of them counts.
  if (!self.turnIs("aborted")) return;
  if (self instanceof Member) self.observe({ type: "turnEnded", ending: endingOfAbort(self, reason) });
  else rootTurnBroke(tree, { code: cancellerOf(reason) === "disposed" ? "unload" : "person" });
}

export function eventLogged(at: InTree, event: SessionEvent): void {
  const { tree, self } = at;
  const member = self instanceof Member ? self : undefined;
  switch (event.type) {
    case "turn/start":
      if (!member) tree.setRootInTurn(true);
      return void self.turnIs("working");
    case "step/start":
      self.turnIs("working");
      self.retries = 0;
      if (!member) tree.current?.expectAnswer();
      return member?.observe({ type: "stepStarted" });
    case "assistant/message": {
      const { content } = event.data.message;
      const final = content.every(({ type }) => type !== "tool-call");
      if (final) self.turnIs("answered");
      const text = textOf(content);
      const blank = text.trim() === "";
      if (!member && final && blank) tree.root.replyFault ??= { code: "noResult" };
      if (!member?.atWork) return;
      if (!blank) member.observe({ type: "replied", text });
      if (final) member.observe({ type: "answered", blank });
      if (member.state.metered) return;
      // The reply did not pass our gate, so no limit holds on this host.
      tree.host.harness.disable("llm/stream");
      return queueMicrotask(() => stopRun(tree, { code: "error", detail: "this DSH lacks llm/stream" }));
    }
    case "turn/end": {
      const { reason } = event.data;
      if (!member) return rootTurnEnded(at, reason);
      return member.observe({ type: "turnEnded", ending: endingOfTurn(member, reason) });
    }
    case "user/message":
      return tree.keepUnread(event.data.id, undefined);
    case "compaction/summary":
      return self.addNote("contextLost");
    default:
      if (!member) followGoalCommand(tree, event);
  }
}

export function messageReceived(at: InTree, agent: Agent, message: UserMessage): void {
  const { tree, self } = at;
  const fromPerson = isFromPerson(agent, message);
  if (fromPerson || tree.phase !== "open")
    tree.host.inboxes.unqueue(agent, (queued) => sourceOf(at, queued) !== undefined);
  // Only a message to the root lifts a Stop. A message to a child does not.
  if (self === tree.root && asksForWork(agent, message)) tree.liftStop();
  const sender = sourceOf(at, message);
  if (sender && !isSettlement(message)) {
    return tree.changes.emit({
      kind: "report",
      member: sender,
      body: storeInterimMessage(tree, sender, agent, message),
    });
  }
  if (sender) {
    endTask(tree, sender, sender.task?.pendingOutcome ?? UNFINISHED);
    replaceEndNotice(tree, sender, agent, message);
  }
  // The first task of a workflow agent comes from neither a person nor an agent, and has been opened already.
  const asked = fromPerson || senderOf(message) !== undefined;
  if (self instanceof Member && (asked || self.spec.kind === "child") && isTask(at, message)) {
    // A stop may have overtaken the delivery. The task is then kept for the child's next turn.
    if (!self.sending?.aborted) tree.beginTask(self, fromPerson ? "person" : "agent");
    if (self.task?.phase === "queued") self.claimSlot();
  }
  tree.changes.emit();
}

export async function wentIdle(at: InTree, agent: Agent): Promise<void> {
  const { tree, self } = at;
  if (!(self instanceof Member)) {
    // DSH does not log the end of every turn that is cancelled.
    tree.setRootInTurn(false);
    void tree.patches.refresh();
    return holdRootIdle(tree);
  }
  // A message that came in during a cancel starts the next turn right after this event.
  await Promise.resolve();
  if (self.agent !== agent || agent.status !== "idle") return;
  // With a message unclaimed, DSH would neither run the member again nor ever announce its end.
  if (self.pending.length > 0) {
    const unanswered = self.pending.some((message) => isTask(at, message));
    if (unanswered && self.task?.pendingOutcome?.state === "done")
      self.observe({ type: "turnEnded", ending: UNFINISHED });
    self.addNote("messagesDropped");
    cancelChild(agent);
  }
  // DSH holds its notice back until the member's own children have ended.
  const isHeld = tree.latestBelow(self).some((other) => other.resident || other.atWork);
  tree.copyOf(self)?.closeIfDone();
  if (isHeld) deliverResult(tree, self, self.task?.pendingOutcome ?? UNFINISHED);
}

export function endAnnounced({ tree, self: member }: InTree, stopReason: string): void {
  if (!(member instanceof Member)) return;
  const pending = member.task?.pendingOutcome ?? UNFINISHED;
  // Trust DSH's `error`, as for a missing structured result, but not its `completed`: it reports that for
  // cancelled children too.
  const spoiled = pending.state === "done" && stopReason === "error";
  const ending: Ending = spoiled ? { state: "failed", cause: { code: "noResult" } } : pending;
  endTask(tree, member, ending);
  member.release(ending);
}
