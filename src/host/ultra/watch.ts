/** The one way in which an agent waits for its children, for `wait_agent` and the barrier alike. */
import { watching } from "../harness/abort.ts";
import type { WaitReason } from "../protocol.ts";
import { type Member, yieldSlot } from "../agents/member.ts";
import { isTask } from "../agents/messages.ts";
import { excusedUntil } from "../agents/silence.ts";
import { endMembers } from "../agents/stop.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import { ultraOf } from "./session.ts";

export interface Watch {
  /** If this is left out, the wait is for whomever the caller supervises, now or later. */
  readonly targets?: readonly Member[] | undefined;
  readonly until: "all" | "any";
  /** Events up to this revision are old news. */
  readonly after: number;
  readonly timeoutMs?: number | undefined;
}

/** The members that the caller waits for by default, busy or not. */
export function supervised(caller: TreeAgent): Member[] {
  const { tree } = caller;
  const members = new Set([...(tree.run?.members ?? []), ...tree.busy]);
  return [...members].filter((member) => member.spec.resultTo === "inbox" && member.supervisor === caller);
}

export function hasOpenWork(caller: TreeAgent): boolean {
  return caller.tree.busy
    .values()
    .some((member) => member.spec.resultTo === "inbox" && member.isBelow(caller));
}

/** A queued message can only be read in a new turn. The children go on, and that turn inherits them. */
export function isOnlyQueued(caller: TreeAgent): boolean {
  return !caller.agent?.inbox.nextStep.some((message) => isTask(caller, message));
}

/** Why the wait is over, if it is. Time is not considered here. */
export function reasonToWake(caller: TreeAgent, { targets, until, after }: Watch): WaitReason | undefined {
  const { tree } = caller;
  const watched = targets ?? supervised(caller);
  const isNew = (kind: "report" | "end", member: Member): boolean =>
    ultraOf(tree).mirror.latest(kind, member) > after;
  const ended = watched.filter((member) => isNew("end", member));
  const open = watched.filter((member) => member.busy);

  // After a halt all the others end at their next request, and one step can take the whole news.
  const failed = !tree.run?.budget.isHalted && ended.some((member) => member.state.lastOutcome === "failed");
  if (open.length === 0) return failed ? "failed" : ended.length > 0 ? "all_done" : "nothing_to_wait_for";
  if (caller.pending.some((message) => isTask(caller, message))) return "message";
  // The notice of a member that has just been ended is moments away, and would otherwise cost a step of its own.
  if (open.some((member) => !member.atWork && tree.busyBelow(member).length === 0)) return undefined;
  if (failed) return "failed";
  if (until === "all") return undefined;
  if (ended.length > 0) return "one_done";
  return watched.some((member) => isNew("report", member)) ? "report" : undefined;
}

/** When the silence below the caller becomes a stall. */
function stallsAt(caller: TreeAgent): number {
  const { tree } = caller;
  // A member in line is silent only if those ahead of it are, and they may be in another branch.
  const inLine = tree.busyBelow(caller).some(({ task }) => task?.held || task?.phase === "queued");
  const heardAt = (inLine ? tree.root : caller).heardAt;
  const since = Math.max(
    heardAt,
    ultraOf(tree).readerOf(caller).stalls?.at ?? 0,
    excusedUntil(inLine ? tree.busy : tree.busyBelow(caller)),
  );
  return since + tree.config.maxWaitMs;
}

/** Resolves on the first reason that `check` gives, or with none on abort. Leaves no listener or timer. */
async function first(
  caller: TreeAgent,
  check: () => WaitReason | undefined,
  nextCheckAt: () => number,
  signal: AbortSignal,
): Promise<WaitReason | undefined> {
  const { promise, resolve } = Promise.withResolvers<WaitReason | undefined>();
  let timer: NodeJS.Timeout | undefined;
  let due = false;
  const look = (): void => {
    due = false;
    const reason = check();
    if (reason) resolve(reason);
  };
  // Changes come in bursts, and only the state after a burst is true.
  const changed = (): void => {
    if (!due) queueMicrotask(look);
    due = true;
  };
  const tick = (): void => {
    look();
    timer = setTimeout(tick, Math.max(1, nextCheckAt() - Date.now()));
  };

  caller.tree.listeners.add(changed);
  try {
    tick();
    return await watching(signal, () => resolve(undefined), promise);
  } finally {
    clearTimeout(timer);
    caller.tree.listeners.delete(changed);
  }
}

/** Waits at no request and with no slot. A cancel ends the wait with no reason. */
export async function watch(
  caller: TreeAgent,
  what: Watch,
  signal: AbortSignal,
): Promise<WaitReason | undefined> {
  const { tree } = caller;
  const atOnce = reasonToWake(caller, what);
  if (atOnce) return atOnce;

  yieldSlot(caller);
  const deadline = Date.now() + (what.timeoutMs ?? Infinity);
  const check = (): WaitReason | undefined => {
    const now = Date.now();
    return (
      reasonToWake(caller, what) ??
      (now >= stallsAt(caller) ? "stalled" : now >= deadline ? "timeout" : undefined)
    );
  };
  // An excuse for silence can end early, which brings the stall closer.
  const nextCheckAt = (): number => Math.min(stallsAt(caller), deadline, Date.now() + tree.config.maxWaitMs);
  const reason = await first(caller, check, nextCheckAt, signal);
  if (reason !== "stalled") return reason;

  const count = ultraOf(tree).stallsOf(caller) + 1;
  ultraOf(tree).readerOf(caller).stalls = { count, renewal: tree.renewals, at: Date.now() };
  if (count <= tree.config.maxBarrierSteps) return "stalled";
  endMembers(tree.busyBelow(caller), { state: "cut", cause: { code: "maxBarrierSteps" } });
  // Each member stops being busy within `barrierDrainMs`, released or not.
  const released = (): WaitReason | undefined =>
    tree.busyBelow(caller).length === 0 ? "drained" : undefined;
  return first(caller, released, () => Date.now() + tree.config.barrierDrainMs, signal);
}
