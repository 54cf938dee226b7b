import { droppedMessages, putBack } from "../harness/inbox.ts";
import { isGoalRound, noteMessage, tagOf } from "../harness/messages.ts";
import { isCarrier } from "../harness/records.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { describeCause } from "../protocol.ts";
import type { Crews, Place } from "./crews.ts";
import { entitle, handOver } from "./handover.ts";
import { isOverSteps, turnAborted } from "./lifecycle.ts";
import { isTask, sourceOf } from "./mail.ts";
import { Member } from "./member.ts";
import { verdictOfTurn } from "./outcomes.ts";
import { LAST_STEP, limitText, rosterLines } from "./prompt.ts";

/** After a stop, what the root has claimed goes back to its inbox, for the turn that a person starts. */
function keepForLater(root: Agent, claimed: readonly UserMessage[]): void {
  const kept = claimed.filter((message) => !isGoalRound(message) && tagOf(message) === undefined);
  const queued = kept.at(-1)?.source.kind === "user" ? kept.splice(-1) : [];
  putBack(root, kept, "next-step");
  putBack(root, queued, "next-turn");
}

/** DSH runs a member's queued tasks back to back and announces one end, so the task before ends here. */
function openTask(host: Host, place: Place<Member>, step: number): void {
  const { crew, node: member } = place;
  // Later hosts steer the next task into the turn, which then has no end between the two.
  const answered = step > 1 && member.answered;
  const verdict = answered
    ? verdictOfTurn(member, { kind: "completed" }, isOverSteps(place))
    : member.verdict;
  if (verdict && crew.busyBelow(member).length === 0) {
    handOver(place, verdict, host.language());
    crew.begin(member);
  }
  member.steps = 0;
}

function recovered(place: Place, agent: Agent, claimed: readonly UserMessage[]): UserMessage[] {
  if (!place.node.mayHaveDropped) return [];
  place.node.mayHaveDropped = false;
  // The person can delete what is queued for the root, so only a member gets its tasks back.
  const wanted = (message: UserMessage): boolean =>
    sourceOf(place, message) !== undefined || (place.node instanceof Member && isTask(place, message));
  return droppedMessages(agent, claimed).filter(wanted);
}

function notesForRoot(host: Host, crews: Crews, { crew }: Place, root: Agent): UserMessage[] {
  const notes: UserMessage[] = [];
  const roster = crew.rosterDue ? rosterLines(crew, crews.ultra.has(root)) : [];
  if (roster.length > 0)
    notes.push(
      noteMessage(root, { tag: "roster", text: roster.join("\n"), summary: host.say().rows.roster }),
    );
  if (crew.kept.length > 0) crew.journal.add({ type: "handed", root: root.id });
  crew.rosterDue = false;
  crew.kept = [];
  for (const [code, told] of crew.current?.limitsHit ?? []) {
    if (told) continue;
    crew.current?.limitsHit.set(code, true);
    const summary = `${host.say().rows.limit}: ${describeCause({ code }, host.language())}`;
    notes.push(noteMessage(root, { tag: "limit", text: limitText({ code }), summary }));
  }
  return notes;
}

/** Decides whether the root or a member may take a step, and adds what it has to be told. */
export function superviseSteps(host: Host, crews: Crews): void {
  const { harness } = host;

  // A cancel is not always logged, so the signal is watched. The root may get its crew later in the turn.
  const watched = new WeakSet<AbortSignal>();
  const watch = (agent: Agent, signal: AbortSignal): void => {
    if (watched.has(signal)) return;
    watched.add(signal);
    const aborted = (): void => {
      const place = crews.find(agent.id);
      try {
        if (place) turnAborted(place, signal.reason);
      } catch (error) {
        harness.warn("stopping failed", error);
      }
    };
    signal.addEventListener("abort", aborted, { once: true });
  };

  harness.intercept("agent/pre-step", async ({ agent, messages: claimed, step, signal }, next) => {
    watch(agent, signal);
    const place = crews.find(agent.id);
    if (place === undefined) return next();
    const { crew, node } = place;
    const member = node instanceof Member ? { crew, node } : undefined;

    if (member) {
      if (!member.node.atWork) return { kind: "reject" };
      if (claimed.some((message) => isTask(place, message))) openTask(host, member, step);
      Object.assign(node, { opened: true, verdict: undefined });
    } else if (crew.stopped) {
      keepForLater(agent, claimed);
      return { kind: "reject" };
    }

    const decision = await next();
    if (decision.kind === "reject" || signal.aborted) return decision;
    const entering = decision.messages.filter((message) => !isCarrier(message));
    // With no message DSH makes no request here, and a note of ours would cause one.
    if (entering.length === 0 && node.needsMessage(step)) return { ...decision, messages: [] };
    if (member && isOverSteps(member)) return { kind: "reject" };

    const notes = member ? [] : notesForRoot(host, crews, place, agent);
    if (member && member.node.steps > 0 && member.node.steps === crew.config.maxAgentSteps) {
      notes.push(
        noteMessage(agent, { tag: "last-step", text: LAST_STEP, summary: host.say().rows.lastStep }),
      );
    }
    const mail = [...recovered(place, agent, [...claimed, ...entering]), ...entering].map((message) =>
      entitle(place, message, host.language()),
    );
    return { ...decision, messages: [...mail, ...notes] };
  });
}
