/** Tells listeners that something has changed, and is the one way to wait for a condition. */
import { watching } from "./abort.ts";

interface Wait {
  readonly signal?: AbortSignal;
  /** Gives the time at which to give up. It is asked again when that comes, so it may move. */
  readonly deadline?: () => number;
}

export class Changes<Event = never> {
  readonly #listeners = new Set<(event?: Event) => void>();
  readonly #longestSleepMs: () => number;

  /** A deadline can also move closer, so a wait looks at it at least every `longestSleepMs`. */
  constructor(longestSleepMs = (): number => Infinity) {
    this.#longestSleepMs = longestSleepMs;
  }

  /** `listener` is called after every change, with the event if there is one. Returns the undo. */
  subscribe(listener: (event?: Event) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(event?: Event): void {
    for (const listener of this.#listeners) listener(event);
  }

  /**
   * Resolves with the first truthy value of `predicate`, or with nothing at the deadline or on abort. Predicates are
   * asked in the order in which their waits began, and never once a wait is over, so they may claim what they find.
   */
  until<T>(predicate: () => T | false | undefined, { signal, deadline }: Wait = {}): Promise<T | undefined> {
    const { promise, resolve } = Promise.withResolvers<T | undefined>();
    let timer: NodeJS.Timeout | undefined;
    let phase: "waiting" | "due" | "over" = "waiting";
    const end = (value?: T): void => {
      phase = "over";
      clearTimeout(timer);
      unsubscribe();
      resolve(value);
    };
    const look = (): boolean => {
      if (phase === "over") return true;
      phase = "waiting";
      const value = predicate();
      if (value) end(value);
      return Boolean(value);
    };
    const tick = (): void => {
      if (look() || deadline === undefined) return;
      const leftMs = deadline() - Date.now();
      if (leftMs <= 0) end();
      else timer = setTimeout(tick, Math.min(leftMs, this.#longestSleepMs()));
    };
    // Changes come in bursts, and only the state after a burst is true.
    const unsubscribe = this.subscribe(() => {
      if (phase === "waiting") queueMicrotask(look);
      phase = "due";
    });
    tick();
    return watching(signal, () => end(), promise);
  }
}
