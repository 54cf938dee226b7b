/** Keeps the root from taking a step until DSH has logged a command that the step depends on. */
import { type Inboxes, pendingOf } from "../harness/inbox.ts";
import type { Agent, UserMessage } from "../harness/types.ts";

/** A line that takes longer to reach its turn was held up, as by a Stop. */
const PREPARED_MS = 5_000;

export class PendingCommands {
  readonly #inboxes: Inboxes;
  readonly #running = new WeakMap<Agent, Promise<unknown>>();
  readonly #prepared = new WeakMap<Agent, { id: string; value: unknown; until: number }>();
  #sending: string | undefined;
  /** The ids of the lines that have had their turn. */
  readonly #taken = new Set<string>();

  constructor(inboxes: Inboxes) {
    this.#inboxes = inboxes;
  }

  /**
   * An idle root stays asleep until `command` is over, and then opens a turn only if a person's message has come for it.
   * DSH would otherwise open one for a plain-message command that has left the inbox, and fill it with context of its own.
   */
  holdRootFor(root: Agent, command: Promise<unknown>, keepsMessage = false): void {
    const over = Promise.allSettled([this.#running.get(root), command]).then(() => {});
    this.#running.set(root, over);
    const before = new Set(pendingOf(root).map(({ id }) => id));
    const isWokenForNothing = (): boolean => {
      const pending = pendingOf(root);
      return !keepsMessage && pending.length > 0 && pending.every(({ id }) => before.has(id));
    };
    // DSH refuses this while it holds the root for another reason, which keeps it asleep too.
    if (root.status === "idle") this.#inboxes.holdAsleep(root, over, isWokenForNothing).catch(() => {});
  }

  /** Settles when the commands that are under way for this root have been logged. */
  logged(root: Agent): Promise<unknown> | undefined {
    return this.#running.get(root);
  }

  /**
   * Queues a command's own line as the person's message. `isOwnLine` then tells it from a new command. What the
   * command has `prepared` is kept for the line's turn, unless another turn comes first.
   */
  sendLine(root: Agent, message: UserMessage, prepared?: unknown): void {
    if (root.status === "idle" && pendingOf(root).length === 0)
      this.#prepared.set(root, { id: message.id, value: prepared, until: performance.now() + PREPARED_MS });
    this.#sending = message.id;
    root.followup(message);
  }

  /** Returns false from the second time on. After 0.2.1, a Stop puts the line back in the inbox, and it must not run again. */
  takeLine({ id }: UserMessage): boolean {
    const isFirst = !this.#taken.has(id);
    this.#taken.add(id);
    return isFirst;
  }

  takePrepared(root: Agent, { id }: UserMessage): unknown {
    const prepared = this.#prepared.get(root);
    this.#prepared.delete(root);
    return prepared?.id === id && performance.now() < prepared.until ? prepared.value : undefined;
  }

  isOwnLine({ id }: UserMessage): boolean {
    return id === this.#sending;
  }
}
