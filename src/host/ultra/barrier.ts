import { putBack, takeNextStep } from "../harness/inbox.ts";
import { isSettlement, noteMessage } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import type { Host } from "../host.ts";
import type { WaitReason } from "../protocol.ts";
import { isOverSteps } from "../run/lifecycle.ts";
import { isTask, sourceOf } from "../run/mail.ts";
import { Member } from "../run/member.ts";
import { takeNews } from "./news.ts";
import { ANSWER_NOW, STILL_OPEN } from "./prompt.ts";
import type { Caller, Trees } from "./tree.ts";
import { isOnlyQueued } from "./wait.ts";
import { hasOpenWork, reasonToWake, supervised, type Watch, watch } from "./watch.ts";

const everyone = ({ tree, node }: Caller): Watch => ({ until: "all", after: tree.readerOf(node).seen });

/** `prompted` is whether the step has a message of its own to answer. */
function note(host: Host, caller: Caller, reason: WaitReason, prompted: boolean): UserMessage {
  const open = hasOpenWork(caller);
  const listed = supervised(caller).filter((member) => member.atWork);
  const { lines } = takeNews(caller, reason, caller.tree.readerOf(caller.node).cursor, listed);
  const next = open ? [STILL_OPEN] : prompted || reason === "drained" ? [] : [ANSWER_NOW];
  const { rows } = host.say();
  const text = [...next, ...lines].join("\n");
  return noteMessage(caller.agent, { tag: "barrier", text, summary: open ? rows.open : rows.receipt });
}

/** Holds an agent that has answered while its children are at work. The note earns it one more step. */
async function park(host: Host, caller: Caller, signal: AbortSignal): Promise<WaitReason | undefined> {
  const { crew, node, agent } = caller;
  // It could not take that step, so its children answer to the agent above it.
  if (node instanceof Member && (!node.atWork || isOverSteps({ crew, node }))) return undefined;
  const reason = await watch(caller, everyone(caller), signal);
  if (!reason || signal.aborted) return undefined;
  const endsTurn = reason === "message" && isOnlyQueued(caller);
  if (!endsTurn && (node.untold || hasOpenWork(caller))) agent.inject(note(host, caller, reason, false));
  return reason;
}

/** Whether a batch that holds nothing but news of the caller's members is not worth a request yet. */
function canWait(caller: Caller, news: readonly UserMessage[], step: number): boolean {
  if (!caller.node.needsMessage(step)) return false;
  if (!hasOpenWork(caller)) return !caller.node.untold && news.every(isSettlement);
  return step > 1 || reasonToWake(caller, everyone(caller)) === undefined;
}

/** Keeps an agent from finishing before its children, and keeps their notices from stepping it meanwhile. */
export function holdBarrier(host: Host, trees: Trees): void {
  const { harness } = host;

  harness.on("agent/turn-stopping", async ({ agent, signal }) => {
    const caller = trees.find(agent);
    if (caller && hasOpenWork(caller)) await park(host, caller, signal);
  });

  // DSH skips `turn-stopping` when a notice is waiting, so the barrier stands before the step as well.
  harness.intercept("agent/pre-step", async ({ agent, messages, step, signal }, next) => {
    const caller = trees.find(agent);
    if (caller === undefined) return next();
    const { tree, node } = caller;
    const news = messages.filter((message) => sourceOf(caller, message) !== undefined);

    let late: UserMessage[] = [];
    if (news.length > 0 && news.length === messages.length && canWait(caller, news, step)) {
      // In the inbox they outlive a crash.
      putBack(agent, news, "next-step");
      const reason = step > 1 && hasOpenWork(caller) ? await park(host, caller, signal) : undefined;
      // With no message the turn ends. A new message gets a new turn, in which every listener sees it.
      if (reason === undefined || reason === "message") return { kind: "enter", messages: [] };
      // Anything else stays in this turn, which may be a `/goal` round.
      late = takeNextStep(agent).filter(({ id }) => !news.some((claimed) => claimed.id === id));
    }

    const { revision } = tree.mirror;
    const open = hasOpenWork(caller);
    const decision = await next();
    if (decision.kind === "reject" || signal.aborted) return decision;
    const reader = tree.readerOf(node);
    reader.seen = Math.max(reader.seen, revision);
    const entering = [...decision.messages, ...late];
    if (!open && news.length > 0 && node.untold && entering.length > 0) {
      entering.push(
        note(
          host,
          caller,
          "all_done",
          messages.some((message) => isTask(caller, message)),
        ),
      );
    }
    return { ...decision, messages: entering };
  });
}
