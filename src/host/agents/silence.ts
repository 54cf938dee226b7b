/** Knows which silence of a member is the provider's doing, and so no stall. */
import type { Throttle } from "../budget/throttle.ts";
import type { Member } from "./member.ts";

/** DeepSeek may keep a request in its queue this long, and DSH passes on none of its keep-alives. */
const FIRST_ANSWER_MS = 600_000;

const excuses = new WeakMap<Member, () => number>();

/** A member that waits at the throttle is silent only if the requests ahead of it are, in whichever session. */
export function awaitingPlace(member: Member, throttle: Throttle): void {
  excuses.set(member, () => throttle.busyUntil);
}

export function awaitingAnswer(member: Member): void {
  const { maxWaitMs, maxWaitMsIsSet } = member.run.config;
  const until = maxWaitMsIsSet ? 0 : Date.now() + FIRST_ANSWER_MS - maxWaitMs;
  excuses.set(member, () => until);
  member.showLife();
}

export function heardFrom(member: Member): void {
  excuses.delete(member);
  member.showLife();
}

/** The time from which the silence of these members counts toward `maxWaitMs`, at the earliest. */
export function excusedUntil(members: Iterable<Member>): number {
  let until = 0;
  for (const member of members) until = Math.max(until, excuses.get(member)?.() ?? 0);
  return until;
}
