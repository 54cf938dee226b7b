/** Tells of the changes in one tree, and is the one way to wait for one. */
import { watching } from "../harness/abort.ts";
import type { Member } from "./member.ts";

export interface TreeEvent {
  readonly kind: "start" | "report" | "end";
  readonly member: Member;
  readonly body?: string;
  /** The id of the agent to which we have given this result. */
  readonly deliveredTo?: string;
}

interface Wait {
  readonly signal?: AbortSignal;
  /** Gives the time at which to give up. It is asked again when that comes, so it may move. */
  readonly deadline?: () => number;
}

export class Changes {
  readonly #listeners = new Set<(event?: TreeEvent) => void>();
  readonly #longestSleepMs: () => number;

  /** A deadline can also move closer, so a wait looks at it at least this often. */
  constructor(longestSleepMs: () => number) {
    this.#longestSleepMs = longestSleepMs;
  }

  /** `listener` is called after every change, with the event if there is one. Returns the undo. */
  subscribe(listener: (event?: TreeEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(event?: TreeEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Resolves with the first truthy value of `predicate`, or with nothing at the deadline or on abort. */
  async until<T>(predicate: () => T | false | undefined, wait: Wait = {}): Promise<T | undefined> {
    const { promise, resolve } = Promise.withResolvers<T | undefined>();
    let timer: NodeJS.Timeout | undefined;
    let isDue = false;
    const look = (): void => {
      isDue = false;
      const value = predicate();
      if (value) resolve(value);
    };
    const tick = (): void => {
      look();
      const leftMs = wait.deadline && wait.deadline() - Date.now();
      if (leftMs === undefined) return;
      if (leftMs <= 0) resolve(undefined);
      else timer = setTimeout(tick, Math.min(leftMs, this.#longestSleepMs()));
    };
    // Changes come in bursts, and only the state after a burst is true.
    const unsubscribe = this.subscribe(() => {
      if (!isDue) queueMicrotask(look);
      isDue = true;
    });
    try {
      tick();
      return await watching(wait.signal, () => resolve(undefined), promise);
    } finally {
      clearTimeout(timer);
      unsubscribe();
    }
  }
}
