/** A semaphore whose waiters go by priority, and then in the order in which they came. */
import PQueue from "p-queue";
import { watching } from "../harness/abort.ts";

export interface Permit {
  readonly held: boolean;
  readonly released: boolean;
  /** Waits until the permit is held or given up. An abort gives it up. */
  wait(signal: AbortSignal | undefined): Promise<void>;
  /** Frees the slot, or leaves the queue. Repeatable. */
  release(): void;
}

export class Slots {
  readonly #queue: PQueue;

  constructor(size: number) {
    this.#queue = new PQueue({ concurrency: size });
  }

  /** Shrinking takes no permit away. */
  resize(size: number): void {
    if (size !== this.#queue.concurrency) this.#queue.concurrency = size;
  }

  pause(): void {
    this.#queue.pause();
  }

  resume(): void {
    this.#queue.start();
  }

  /** `onHeld` may run before this returns. */
  take(priority: number, onHeld?: () => void): Permit {
    const decided = Promise.withResolvers<void>();
    const released = Promise.withResolvers<void>();
    // p-queue frees the slot of a task whose signal aborts, so this one fires only for a waiter.
    const leaving = new AbortController();
    let phase: "waiting" | "held" | "released" = "waiting";
    const hold = (): Promise<void> => {
      phase = "held";
      onHeld?.();
      decided.resolve();
      return released.promise;
    };
    const release = (): void => {
      if (phase === "waiting") leaving.abort("left the queue");
      phase = "released";
      decided.resolve();
      released.resolve();
    };
    // The only rejection is that of a waiter that left.
    this.#queue.add(hold, { priority, signal: leaving.signal }).catch(() => {});
    return {
      release,
      get released() {
        return phase === "released";
      },
      get held() {
        return phase === "held";
      },
      wait: (signal) => watching(signal, release, decided.promise),
    };
  }
}
