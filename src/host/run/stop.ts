import { release } from "../harness/children.ts";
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
  crew.rosterDue ||= members.length > 0;
  endMembers(crew, members, { state: "stopped", cause });
  return members.length;
}

/** A stop that does not come from DSH's own button has to end the root's turn as well. */
export function stopRun(crew: Crew, cause: Cause): number {
  const count = stopCrew(crew, cause);
  crew.agent.cancel({ kind: "user" }, { keepInbox: true });
  return count;
}

/** Resolves when DSH has released every member and the root is at rest, or after `barrierDrainMs`. */
export async function drained(crew: Crew): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, crew.config.barrierDrainMs);
  // The last notice wakes the root, and that step must still meet the gate.
  const check = (): void => void (crew.busy.size === 0 && crew.agent.whenIdle().then(resolve, resolve));
  crew.listeners.add(check);
  check();
  await promise;
  clearTimeout(timer);
}
