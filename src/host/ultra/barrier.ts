/** Keeps an agent from finishing before its children, and keeps their notices from costing it a request each. */
import { isSettlement, noteMessage } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import type { WaitReason } from "../protocol.ts";
import { Member } from "../agents/member.ts";
import { isTask, sourceOf } from "../agents/messages.ts";
import type { Step } from "../turn/steps.ts";
import { ANSWER_NOW, STILL_OPEN } from "./prompt.ts";
import type { InUltra } from "./session.ts";
import { takeWaitSummary } from "./wait-summary.ts";
import { hasOpenWork, isOnlyQueued, reasonToWake, supervised, type Watch, watch } from "./watch.ts";

const everyone = ({ self, session }: InUltra): Watch => ({
  until: "all",
  after: session.readerOf(self).seen,
});

/** `prompted` says that the step has a message of its own to answer. */
function takeNote(at: InUltra, agent: Agent, reason: WaitReason, prompted: boolean): UserMessage {
  const open = hasOpenWork(at);
  const listed = supervised(at).filter((member) => member.atWork);
  const { lines } = takeWaitSummary(at, reason, listed);
  const next = open ? [STILL_OPEN] : prompted || reason === "drained" ? [] : [ANSWER_NOW];
  const { rows } = at.tree.host.say();
  const text = [...next, ...lines].join("\n");
  return noteMessage(agent, { tag: "barrier", text, summary: open ? rows.open : rows.receipt });
}

/** Parks an agent that has answered while its children are at work. The note then gives it one more step. */
export async function holdTurn(at: InUltra, signal: AbortSignal): Promise<WaitReason | undefined> {
  const { self } = at;
  const { agent } = self;
  // A member that could not take that step is not held, so its children answer to the agent above it.
  if (!agent || !hasOpenWork(at) || !self.atWork || (self instanceof Member && self.overSteps))
    return undefined;
  const reason = await watch(at, everyone(at), signal);
  if (!reason || signal.aborted) return undefined;
  const endsTurn = reason === "message" && isOnlyQueued(at);
  if (!endsTurn && (at.self.isReceiptDue || hasOpenWork(at)))
    agent.inject(takeNote(at, agent, reason, false));
  return reason;
}

/** Whether a step that holds nothing but news of the agent's members is not worth a request yet. */
function canWait(at: InUltra, news: readonly UserMessage[], step: number): boolean {
  if (!at.self.needsMessage(step)) return false;
  // The person reads the answer to their own question where they asked it, so that opens no turn.
  if (step === 1 && news.every((message) => sourceOf(at, message)?.state.askedByPerson)) return true;
  if (!hasOpenWork(at)) return !at.self.isReceiptDue && news.every(isSettlement);
  return step > 1 || reasonToWake(at, everyone(at)) === undefined;
}

interface PassedStep {
  /** Call this when the step is certain. It returns what arrived during the wait, and the receipt if it is due. */
  takeNews(entering: readonly UserMessage[]): UserMessage[];
}

/**
 * DSH skips `agent/turn-stopping` when a notice is waiting, so the barrier stands before the step as well.
 * It returns undefined if the turn is to end without this step.
 */
export async function holdStep(
  at: InUltra,
  { agent, messages, step, signal }: Step,
): Promise<PassedStep | undefined> {
  // The notice of a stock subagent earns a step, as it does without the plugin.
  const news = messages.filter((message) => (sourceOf(at, message)?.row.kind ?? "stock") !== "stock");
  let late: UserMessage[] = [];
  if (news.length > 0 && news.length === messages.length && canWait(at, news, step)) {
    // In the inbox the messages outlive a crash.
    at.tree.host.inboxes.putBack(agent, news, "next-step");
    const reason = step > 1 ? await holdTurn(at, signal) : undefined;
    // A new message gets a new turn, in which every listener sees it.
    if (reason === undefined || reason === "message") return undefined;
    // Anything else stays in this turn, which may be a `/goal` round.
    late = [...agent.inbox.nextStep].filter(
      ({ id }) => agent.inbox.remove(id) && !news.some((claimed) => claimed.id === id),
    );
  }

  const { session, self } = at;
  const { revision } = session.mirror;
  const finished = !hasOpenWork(at) && news.length > 0;
  return {
    takeNews(entering) {
      const reader = session.readerOf(self);
      reader.seen = Math.max(reader.seen, revision);
      if (!finished || !at.self.isReceiptDue || entering.length + late.length === 0) return late;
      const prompted = messages.some((message) => isTask(at, message));
      return [...late, takeNote(at, agent, "all_done", prompted)];
    },
  };
}
