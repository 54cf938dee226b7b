import { putBack } from "../harness/inbox.ts";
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
async function park(host: Host, caller: Caller, signal: AbortSignal): Promise<void> {
  const { crew, node, agent } = caller;
  // It could not take that step, so its children answer to the agent above it.
  if (node instanceof Member && (!node.atWork || isOverSteps({ crew, node }))) return;
  const reason = await watch(caller, everyone(caller), signal);
  if (!reason || signal.aborted || (reason === "message" && isOnlyQueued(caller))) return;
  if (node.untold || hasOpenWork(caller)) agent.inject(note(host, caller, reason, false));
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
    const open = hasOpenWork(caller);

    if (news.length > 0 && news.length === messages.length && (step === 1 || node.answered)) {
      const stale = !open && !node.untold && news.every(isSettlement);
      if (stale || (open && (step > 1 || reasonToWake(caller, everyone(caller)) === undefined))) {
        // In the inbox they outlive a crash. With no message the turn ends, and the next one reads them all.
        putBack(agent, news, "next-step");
        if (open && step > 1) await park(host, caller, signal);
        return { kind: "enter", messages: [] };
      }
    }

    const { revision } = tree.mirror;
    const decision = await next();
    if (decision.kind === "reject" || signal.aborted) return decision;
    const reader = tree.readerOf(node);
    reader.seen = Math.max(reader.seen, revision);
    if (open || news.length === 0 || !node.untold || decision.messages.length === 0) return decision;
    const prompted = messages.some((message) => isTask(caller, message));
    return { ...decision, messages: [...decision.messages, note(host, caller, "all_done", prompted)] };
  });
}
