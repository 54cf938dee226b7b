import { setTimeout as sleep } from "node:timers/promises";
import { release } from "../harness/children.ts";
import { holdAsleep } from "../harness/inbox.ts";
import type { Cause } from "../protocol.ts";
import type { Crew } from "./crew.ts";
import type { Member, Verdict } from "./member.ts";

/** Ends members at once. Their requests close in this very call, and none of them takes another step. */
export function endMembers(crew: Crew, members: readonly Member[], verdict: Verdict): void {
  // Every outcome is set first, so that no freed slot goes to a member that is about to be ended.
  const ending = members.filter((member) => member.atWork);
  for (const member of ending) crew.settle(member, verdict);
  for (const { agent, delivery } of ending) {
    delivery?.abort();
    if (agent) release(agent);
  }
}

/** Ends every member, and keeps the root from making a request until a person writes. Returns how many. */
export function stopCrew(crew: Crew, cause: Cause): number {
  const members = [...crew.busy].filter((member) => member.atWork);
  crew.stopped = true;
  crew.hushDue = crew.busy.size > 0;
  crew.rosterDue ||= members.length > 0;
  endMembers(crew, members, { state: "stopped", cause });
  return members.length;
}

/** A stop that does not come from DSH's own button has to end the root's turn as well. */
export function stopRun(crew: Crew, cause: Cause): number {
  const count = stopCrew(crew, cause);
  crew.agent.cancel({ kind: "user" }, { keepInbox: true });
  hush(crew);
  return count;
}

/** Resolves when DSH has released every member or a person has written, or after `barrierDrainMs`. */
async function released(crew: Crew): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, crew.config.barrierDrainMs);
  const check = (): void => {
    if (crew.busy.size === 0 || !crew.stopped) resolve();
  };
  crew.listeners.add(check);
  check();
  await promise;
  crew.listeners.delete(check);
  clearTimeout(timer);
}

/** Once the root of a stopped run is idle, it sleeps through the notices of the members that were ended. */
export function hush(crew: Crew): void {
  if (!crew.hushDue || crew.agent.status !== "idle") return;
  crew.hushDue = false;
  // This is refused while the root compacts. The gate before its step holds all the same.
  holdAsleep(crew.agent, released(crew), () => crew.stopped).catch(() => {});
}

/** Resolves when a stopped crew needs its gates no longer. */
export async function drained(crew: Crew): Promise<void> {
  await released(crew);
  const giveUp = new AbortController();
  // A notice may have woken the root, and that step must still meet the gate.
  await Promise.race([
    crew.agent.whenIdle(),
    sleep(crew.config.barrierDrainMs, undefined, { signal: giveUp.signal }),
  ]);
  giveUp.abort();
}
