import { watching } from "../harness/abort.ts";
import { pendingOf } from "../harness/inbox.ts";
import type { WaitReason } from "../protocol.ts";
import { isTask } from "../run/mail.ts";
import type { Member } from "../run/member.ts";
import { endMembers } from "../run/stop.ts";
import type { Caller } from "./tree.ts";

export interface Watch {
  /** Left out: whoever the caller supervises, now or later. */
  readonly targets?: readonly Member[] | undefined;
  readonly until: "all" | "any";
  /** Events up to this revision are old news. */
  readonly after: number;
  readonly timeoutMs?: number | undefined;
}

/** The members that the caller waits for by default, busy or not. */
export function supervised({ crew, node }: Caller): Member[] {
  const members = new Set([...(crew.run?.members ?? []), ...crew.busy]);
  return [...members].filter((member) => member.row.kind === "child" && member.supervisor === node);
}

export function hasOpenWork({ crew, node }: Caller): boolean {
  return crew.busy.values().some((member) => member.row.kind === "child" && member.isBelow(node));
}

/** Why the wait is over, if it is. Time is not considered here. */
export function reasonToWake(caller: Caller, { targets, until, after }: Watch): WaitReason | undefined {
  const { tree, crew, agent } = caller;
  const watched = targets ?? supervised(caller);
  const isNew = (kind: "report" | "end", member: Member): boolean =>
    (tree.latest[kind].get(member) ?? 0) > after;
  const ended = watched.filter((member) => isNew("end", member));
  const open = watched.filter((member) => member.busy);

  // After a halt all the others end at their next request, and one step can take the whole news.
  const failed = !crew.run?.halted && ended.some((member) => member.ended?.state === "failed");
  if (open.length === 0) return failed ? "failed" : ended.length > 0 ? "all_done" : "nothing_to_wait_for";
  if (pendingOf(agent).some((message) => isTask(caller, message))) return "message";
  // The notice of a member that has just been ended is moments away, and would otherwise cost a step of its own.
  if (open.some((member) => !member.atWork && crew.busyBelow(member).length === 0)) return undefined;
  if (failed) return "failed";
  if (until === "all") return undefined;
  if (ended.length > 0) return "one_done";
  return watched.some((member) => isNew("report", member)) ? "report" : undefined;
}

/** When the silence below the caller becomes a stall. */
function stallsAt({ tree, crew, node }: Caller): number {
  // A member in line is silent only if those ahead of it are, and they may be in another branch.
  const inLine = crew.busyBelow(node).some((member) => member.held || member.row.state === "queued");
  const heardAt = (inLine ? crew.root : node).heardAt;
  const since = Math.max(heardAt, tree.readerOf(node).stalledAt, crew.run?.throttle.pausedUntil ?? 0);
  return since + crew.config.maxWaitMs;
}

/** Resolves on the first reason that `check` gives, or with none on abort. Leaves no listener or timer. */
async function first(
  caller: Caller,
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

  caller.crew.listeners.add(changed);
  try {
    tick();
    return await watching(signal, () => resolve(undefined), promise);
  } finally {
    clearTimeout(timer);
    caller.crew.listeners.delete(changed);
  }
}

/**
 * The one way to wait, for `wait_agent` and the barrier alike. It costs no request and holds no slot.
 * A cancel ends it with no reason.
 */
export async function watch(
  caller: Caller,
  what: Watch,
  signal: AbortSignal,
): Promise<WaitReason | undefined> {
  const { tree, crew, node } = caller;
  const atOnce = reasonToWake(caller, what);
  if (atOnce) return atOnce;

  crew.standBy(node);
  const deadline = Date.now() + (what.timeoutMs ?? Infinity);
  const check = (): WaitReason | undefined => {
    const now = Date.now();
    return (
      reasonToWake(caller, what) ??
      (now >= stallsAt(caller) ? "stalled" : now >= deadline ? "timeout" : undefined)
    );
  };
  const reason = await first(caller, check, () => Math.min(stallsAt(caller), deadline), signal);
  if (reason !== "stalled") return reason;

  const reader = tree.readerOf(node);
  reader.stalledAt = Date.now();
  reader.stalls += 1;
  if (reader.stalls <= crew.config.maxBarrierSteps) return "stalled";
  endMembers(crew, crew.busyBelow(node), { state: "cut", cause: { code: "maxBarrierSteps" } });
  // Each member stops being busy within `barrierDrainMs`, released or not.
  const released = (): WaitReason | undefined => (crew.busyBelow(node).length === 0 ? "drained" : undefined);
  return first(caller, released, () => Date.now() + crew.config.barrierDrainMs, signal);
}
