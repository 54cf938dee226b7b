/** The one way to end members and to stop a run. */
import { setTimeout as sleep } from "node:timers/promises";
import { cancelChild } from "../harness/children.ts";
import { isFromPerson, textOf } from "../harness/messages.ts";
import type { Cause } from "../protocol.ts";
import { clip } from "../text/format.ts";
import type { Ending } from "./member-state.ts";
import type { Member } from "./member.ts";
import type { AgentTree } from "./tree.ts";

const MAX_UNREAD_CHARS = 500;

/** A cancel empties DSH's queue. The messages are delivered later, so the row keeps them in the person's view. */
function queuedByPerson({ agent, pending }: Member): string | undefined {
  const written = pending.filter((message) => agent && isFromPerson(agent, message));
  return clip(written.map(({ content }) => textOf(content)).join("\n"), MAX_UNREAD_CHARS) || undefined;
}

/** Ends members at once, and returns how many were at work. Their requests close during this call. */
export function endMembers(members: readonly Member[], ending: Ending): number {
  // Every outcome is set first, so that no freed slot goes to a member that is about to be ended.
  const atWork = members.filter((member) => member.atWork);
  for (const member of atWork) member.end(ending, { unread: queuedByPerson(member) });
  for (const member of atWork) {
    member.abortSending();
    if (member.agent) cancelChild(member.agent);
  }
  return atWork.length;
}

/**
 * Ends every member, and keeps the root from making a request until a person writes. Returns how many were at work.
 * The root's turn is cancelled, unless DSH is `ending` it already.
 */
export function stopRun(tree: AgentTree, cause: Cause, rootTurn: "cancel" | "ending" = "cancel"): number {
  const members = tree.unsettledBelow();
  // An idle root would have answered once these members had ended.
  const isAwaited = members.some(({ atWork, state }) => atWork && !state.askedByPerson);
  if (isAwaited && tree.root.agent.status === "idle") tree.current?.expectAnswer();
  tree.settleAnswer(cause);
  tree.markStopped(members.length > 0);
  const count = endMembers(members, { state: "stopped", cause });
  if (count > 0) tree.root.addNote("runStopped");
  if (rootTurn === "ending") return count;
  tree.root.agent.cancel({ kind: "user" }, { keepInbox: true });
  holdRootIdle(tree);
  return count;
}

/** Resolves when DSH has released every member, when a person has written, or after `barrierDrainMs`. */
function released(tree: AgentTree): Promise<unknown> {
  const giveUpAt = Date.now() + tree.config.barrierDrainMs;
  const isOver = (): boolean => tree.unsettledBelow().length === 0 || tree.phase === "open";
  return tree.changes.until(isOver, { deadline: () => giveUpAt });
}

/** Once the root of a stopped run is idle, it stays so while the notices of the ended members arrive. */
export function holdRootIdle(tree: AgentTree): void {
  const { agent } = tree.root;
  if (tree.phase !== "stopping" || agent.status !== "idle") return;
  tree.markStopped(false);
  // DSH refuses this while the root compacts. The gate before its step holds all the same.
  tree.host.inboxes.holdAsleep(agent, released(tree), () => tree.phase !== "open").catch(() => {});
}

/** Resolves when a stopped tree no longer needs its gates. */
export async function drained(tree: AgentTree): Promise<void> {
  await released(tree);
  const giveUp = new AbortController();
  // A notice may have woken the root, and that step must still meet the gate.
  await Promise.race([
    tree.root.agent.whenIdle(),
    sleep(tree.config.barrierDrainMs, undefined, { signal: giveUp.signal }),
  ]);
  giveUp.abort();
}
