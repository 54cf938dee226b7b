/** Decides how many of a run's model requests may be in flight. */
import { type Permit, Slots } from "./slots.ts";

/** The longest Retry-After that a run sits out. */
export const MAX_PAUSE_MS = 120_000;
/** How often one request is sent again after a 429. */
export const MAX_RETRIES = 10;

export function pauseFor(retryAfterMs: number | undefined, retries: number): number {
  return retryAfterMs ?? Math.min(1_000 * 2 ** retries, 30_000);
}

export class Throttle {
  readonly #gate = new Slots(Infinity);
  readonly #onPause: () => void;
  #width = Infinity;
  #affordable = Infinity;
  #pause: Pick<PromiseWithResolvers<void>, "promise" | "resolve"> = {
    promise: Promise.resolve(),
    resolve() {},
  };
  #pauses = 0;
  #successes = 0;
  #timer: NodeJS.Timeout | undefined;
  /** When the latest pause ends or ended. */
  pausedUntil = 0;

  /** `onPause` hears each pause begin and end. */
  constructor(onPause: () => void) {
    this.#onPause = onPause;
  }

  get paused(): boolean {
    return this.#timer !== undefined;
  }

  get narrowed(): boolean {
    return this.#width !== Infinity;
  }

  enter(priority: number): Permit {
    return this.#gate.take(priority);
  }

  /** How many more requests the token allowance is likely to cover. */
  afford(requests: number): void {
    this.#affordable = requests;
    this.#resize();
  }

  /** Resolves when the present pause is over, if there is one. */
  get unpaused(): Promise<void> {
    return this.#pause.promise;
  }

  /** A request got a 429. The others in flight are the best guess at the provider's limit. */
  limited(pauseMs: number, permit: Permit | undefined): void {
    if (!this.paused) {
      this.#pauses += 1;
      this.#pause = Promise.withResolvers();
    }
    this.#successes = 0;
    this.#width = Math.max(1, Math.min(this.#width, this.#gate.held - (permit?.held ? 1 : 0)));
    this.#gate.pause();
    this.#resize();
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + pauseMs);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.resume(), this.pausedUntil - Date.now());
    this.#onPause();
  }

  /** Each try at a greater width risks another pause, so the tries get rarer. */
  succeeded(): void {
    this.#successes += 1;
    if (!this.narrowed || this.#successes < 2 * this.#width * Math.min(this.#pauses, 4)) return;
    this.#successes = 0;
    this.#width += 1;
    this.#resize();
  }

  resume(): void {
    if (!this.paused) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pause.resolve();
    this.#gate.resume();
    this.#onPause();
  }

  #resize(): void {
    this.#gate.resize(Math.min(this.#width, this.#affordable));
  }
}
