import { cancellerOf } from "../harness/abort.ts";
import { release } from "../harness/children.ts";
import { onMessage, pendingOf, unqueue } from "../harness/inbox.ts";
import { isFromPerson, isSettlement, textOf } from "../harness/messages.ts";
import type { Agent, SessionEvent, UserMessage } from "../harness/types.ts";
import type { Host } from "../host.ts";
import type { Cause } from "../protocol.ts";
import { plain } from "../text.ts";
import type { Crews, Place } from "./crews.ts";
import { handOver } from "./handover.ts";
import { isTask, sourceOf } from "./mail.ts";
import { Member, type Verdict } from "./member.ts";
import { verdictOfAbort, verdictOfTurn } from "./outcomes.ts";
import { drained, hush, stopCrew, stopRun } from "./stop.ts";

/** These look at a goal or end it, and ask for no work. */
const GOAL_CONTROLS = new Set(["", "pause", "clear"]);

/** No turn of the task came to an end. */
const UNFINISHED: Verdict = { state: "interrupted", cause: { code: "caller" } };

export function isOverSteps({ crew, node }: Place<Member>): boolean {
  const { maxAgentSteps } = crew.config;
  return maxAgentSteps > 0 && node.steps > maxAgentSteps;
}

function rootEnded({ crew, node }: Place, cause: Cause): void {
  node.mayHaveDropped = true;
  if (crew.unsettled) stopCrew(crew, cause);
}

export function turnAborted({ crew, node }: Place, reason: unknown): void {
  // The signal and the log both tell of it, and a person may have written in between.
  if (node.aborted) return;
  node.aborted = true;
  if (node instanceof Member) node.verdict = node.opened ? verdictOfAbort(node, reason) : undefined;
  else rootEnded({ crew, node }, { code: cancellerOf(reason) === "disposed" ? "unload" : "person" });
}

function logged(host: Host, place: Place, event: SessionEvent): void {
  const { crew, node } = place;
  const member = node instanceof Member ? node : undefined;
  switch (event.type) {
    case "turn/start":
      node.aborted = false;
      return;
    case "step/start":
      node.answered = false;
      if (member) member.steps += 1;
      return;
    case "assistant/message": {
      const { content } = event.data.message;
      node.answered = content.every(({ type }) => type !== "tool-call");
      if (!member?.atWork) return;
      const text = textOf(content);
      if (text) Object.assign(member, { result: text, handed: false });
      if (member.metered) return;
      // The reply did not pass our gate, so no limit holds on this host.
      host.harness.disable("llm/stream");
      return queueMicrotask(() => stopRun(crew, { code: "error", detail: "this DSH lacks llm/stream" }));
    }
    case "turn/end": {
      const { reason } = event.data;
      if (member?.opened) member.verdict = verdictOfTurn(member, reason, isOverSteps({ crew, node: member }));
      else if (!member && reason.kind === "aborted") turnAborted(place, reason.reason);
      else if (!member && reason.kind === "error") rootEnded(place, { code: "rootError" });
      return;
    }
    case "user/message":
      crew.notices.delete(event.data.id);
      return;
    case "compaction/summary":
      crew.rosterDue ||= !member;
      return;
    case "command/run":
      if (event.data.name === "goal" && !GOAL_CONTROLS.has(plain(event.data.args ?? "")))
        crew.personWrote(node);
      return;
    default:
  }
}

function received(place: Place, agent: Agent, message: UserMessage): void {
  const { crew, node } = place;
  const fromPerson = isFromPerson(agent, message);
  if (fromPerson || crew.stopped) unqueue(agent, (queued) => sourceOf(place, queued) !== undefined);
  if (fromPerson) crew.personWrote(node);
  const sender = sourceOf(place, message);
  if (sender && !isSettlement(message)) return crew.reported(sender, textOf(message.content.slice(1)));
  if (sender) sender.notice = message.id;
  if (node instanceof Member && node.row.kind === "child" && isTask(place, message)) {
    // A stop may have overtaken the delivery. The task is then kept for the child's next turn.
    if (!node.atWork && !node.delivery?.signal.aborted) crew.begin(node);
    if (node.row.state === "queued") crew.claimSlot(node);
  }
  crew.notify();
}

function wentIdle(host: Host, place: Place<Member>, agent: Agent): void {
  const { crew, node: member } = place;
  const pending = pendingOf(agent);
  // With a message unclaimed, DSH would neither run the member again nor ever announce its end.
  if (pending.length > 0) {
    const unanswered = pending.some((message) => isTask(place, message));
    if (unanswered && member.verdict?.state === "done") member.verdict = UNFINISHED;
    member.mayHaveDropped = true;
    release(agent);
  }
  // DSH holds its notice back until the member's own children have ended.
  const isHeld = crew.run?.members
    .values()
    .some((other) => (other.live || other.atWork) && other.isBelow(member));
  if (isHeld) handOver(place, member.verdict ?? UNFINISHED, host.language());
}

/** Keeps each crew's account in step with what DSH does to its agents. */
export function followAgents(host: Host, crews: Crews): void {
  const { harness } = host;

  harness.eachAgent((agent) => {
    if (crews.resume(agent) || crews.find(agent.id)?.node.agent === agent) return;
    const crew = crews.crewOfChild(agent.id);
    const member = crew?.members.get(agent.id);
    if (crew && member) crews.attach(crew, member, agent);
  });

  harness.on("session/event", ({ id }, event) => {
    const place = crews.find(id);
    if (place) logged(host, place, event);
  });

  onMessage(harness, (agent, message) => {
    const place = crews.find(agent.id);
    if (place) received(place, agent, message);
  });

  harness.on("agent/status", async ({ agent, status }) => {
    const found = status === "idle" ? crews.find(agent.id) : undefined;
    if (found === undefined) return;
    if (found.node === found.crew.root) return hush(found.crew);
    // A message that came in during a cancel starts the next turn right after this event.
    await Promise.resolve();
    const place = crews.findMember(agent.id);
    if (place?.node.agent === agent && agent.status === "idle") wentIdle(host, place, agent);
  });

  harness.on("subagent/end", ({ id, stopReason }) => {
    const place = crews.findMember(id);
    if (place === undefined) return;
    const { crew, node: member } = place;
    // DSH's word can spoil a success, as when structured output is missing. It can never make one.
    const spoiled = member.verdict?.state === "done" && stopReason === "error";
    const verdict: Verdict = spoiled
      ? { state: "failed", cause: { code: "noResult" } }
      : (member.verdict ?? UNFINISHED);
    if (member.supervisor !== member.parent) {
      handOver(place, verdict, host.language());
      // The notice is its parent's, who has not had the result.
      member.handed = false;
    }
    crews.detach(id);
    crew.released(member, verdict);
  });

  harness.on("agent/disposed", async ({ agent }) => {
    const place = crews.find(agent.id);
    if (place?.node.agent !== agent) return;
    const { crew, node } = place;
    if (node instanceof Member) return void (node.agent = undefined);
    crew.journal.close();
    crews.all.delete(agent.id);
    stopCrew(crew, { code: "unload" });
    // The notices of the members that end would wake their parents, so the gates stay until all are gone.
    await drained(crew);
    crews.close(crew);
  });

  harness.onUnload(async () => {
    const unload = async (crew: Place["crew"]): Promise<void> => {
      if (crew.unsettled) {
        stopRun(crew, { code: "unload" });
        await drained(crew);
      }
      crew.journal.flush();
      crews.all.delete(crew.agent.id);
      crews.close(crew);
    };
    await Promise.all([...crews.all.values()].map(unload));
  });
}
