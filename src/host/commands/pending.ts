/** Keeps the root from taking a step until DSH has logged a command that the step depends on. */
import { holdAsleep, pendingOf } from "../harness/inbox.ts";
import type { Agent } from "../harness/types.ts";

const running = new WeakMap<Agent, Promise<unknown>>();

/**
 * An idle root stays asleep until `command` is over, and then opens a turn only if a person's message has come for it.
 * DSH would otherwise open one for a plain-message command that has left the inbox, and fill it with context of its own.
 */
export function holdRootFor(root: Agent, command: Promise<unknown>, keepsMessage = false): void {
  const over = Promise.allSettled([running.get(root), command]).then(() => {});
  running.set(root, over);
  const before = new Set(pendingOf(root).map(({ id }) => id));
  const isWokenForNothing = (): boolean => {
    const pending = pendingOf(root);
    return !keepsMessage && pending.length > 0 && pending.every(({ id }) => before.has(id));
  };
  // DSH refuses this while it holds the root for another reason, which keeps it asleep too.
  if (root.status === "idle") holdAsleep(root, over, isWokenForNothing).catch(() => {});
}

/** Settles when the commands that are under way for this root have been logged. */
export function commandsLogged(root: Agent): Promise<unknown> | undefined {
  return running.get(root);
}
