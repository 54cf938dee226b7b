/** The one way in which an agent waits for its children, for `wait_agent` and the barrier alike. */
import { Member } from "../agents/member.ts";
import { isTask } from "../agents/messages.ts";
import { endMembers } from "../agents/stop.ts";
import type { InTree } from "../agents/tree.ts";
import type { WaitReason } from "../protocol.ts";
import type { InUltra } from "./session.ts";

export interface Watch {
  /** If this is left out, the wait is for whomever the caller supervises, now or later. */
  readonly targets?: readonly Member[] | undefined;
  readonly until: "all" | "any";
  /** Events up to this revision are old news. */
  readonly after: number;
  readonly timeoutMs?: number | undefined;
}

/** The children that the caller waits for by default: those of the latest run, and any that are unsettled. */
export function supervised({ tree, self }: InTree): Member[] {
  const run = tree.runs.at(-1);
  return tree.children.filter((child) => (child.run === run || child.unsettled) && child.supervisor === self);
}

export function hasOpenWork({ tree, self }: InTree): boolean {
  return tree.unsettledBelow(self).some(({ traits }) => traits.resultTo === "inbox");
}

/** A queued message can only be read in a new turn. The children go on, and that turn inherits them. */
export function isOnlyQueued(caller: InTree): boolean {
  return !caller.self.agent?.inbox.nextStep.some((message) => isTask(caller, message));
}

/** Why the wait is over, if it is. Time is not considered here. */
export function reasonToWake(caller: InUltra, { targets, until, after }: Watch): WaitReason | undefined {
  const { tree, self, session } = caller;
  const watched = targets ?? supervised(caller);
  const isNew = (kind: "report" | "end", member: Member): boolean =>
    session.mirror.latest(kind, member) > after;
  const ended = watched.filter((member) => isNew("end", member));
  const open = watched.filter((member) => member.unsettled);

  // After a halt all the others end at their next request, and one step can take the whole news.
  const isHalted = tree.runs.at(-1)?.budget.isHalted;
  const failed = !isHalted && ended.some((member) => member.state.lastOutcome === "failed");
  if (open.length === 0) return failed ? "failed" : ended.length > 0 ? "all_done" : "nothing_to_wait_for";
  if (self.pending.some((message) => isTask(caller, message))) return "message";
  // The notice of a member that has just been ended is moments away, and would otherwise cost a step of its own.
  if (open.some((member) => !member.atWork && tree.unsettledBelow(member).length === 0)) return undefined;
  if (failed) return "failed";
  if (until === "all") return undefined;
  if (ended.length > 0) return "one_done";
  return watched.some((member) => isNew("report", member)) ? "report" : undefined;
}

/** When the silence below the caller becomes a stall. */
function stallsAt({ tree, self, session }: InUltra): number {
  // A member in line is silent only if those ahead of it are, and they may be in another branch.
  const inLine = tree.unsettledBelow(self).some(({ task }) => task?.atGate || task?.phase === "queued");
  const since = Math.max(tree.silentSince(inLine ? tree.root : self), session.readerOf(self).stalls?.at ?? 0);
  return since + tree.config.maxWaitMs;
}

/** Waits at no request and with no slot. A cancel ends the wait with no reason. */
export async function watch(
  caller: InUltra,
  what: Watch,
  signal: AbortSignal,
): Promise<WaitReason | undefined> {
  const { tree, self, session } = caller;
  const atOnce = reasonToWake(caller, what);
  if (atOnce) return atOnce;

  if (self instanceof Member) self.yieldSlot();
  const timeoutAt = Date.now() + (what.timeoutMs ?? Infinity);
  const deadline = (): number => Math.min(stallsAt(caller), timeoutAt);
  const reason = await tree.changes.until(() => reasonToWake(caller, what), { signal, deadline });
  if (reason || signal.aborted) return reason;
  if (Date.now() >= timeoutAt && Date.now() < stallsAt(caller)) return "timeout";

  const count = session.stallsOf(self) + 1;
  session.readerOf(self).stalls = { count, renewal: tree.renewals, at: Date.now() };
  if (count <= tree.config.maxBarrierSteps) return "stalled";
  endMembers(tree.unsettledBelow(self), { state: "cut", cause: { code: "maxBarrierSteps" } });
  // Each member settles within `barrierDrainMs`, released or not.
  return tree.changes.until(() => tree.unsettledBelow(self).length === 0 && ("drained" as const), { signal });
}
