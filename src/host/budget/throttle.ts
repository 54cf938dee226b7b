/** Decides how many requests may be in flight at one provider, for all sessions together. */
import { Changes } from "../harness/changes.ts";
import type { LlmFailure } from "../harness/types.ts";
import { type Permit, Slots } from "./slots.ts";

/** The longest Retry-After that is sat out. */
const MAX_PAUSE_MS = 120_000;
/** How often one request is sent again after the provider has turned it away. */
export const MAX_RETRIES = 10;
const FIRST_PAUSE_MS = 1_000;
const MAX_BACKOFF_MS = 30_000;
/** How long a root waits for a place at first. It doubles each time that the root is turned away. */
const ROOT_PATIENCE_MS = 2_000;
/** After this long with no request, what was learned of the provider is forgotten. */
const FORGET_MS = 60_000;
/** After a refusal, each open place serves this many requests before one more is opened. */
const ROUNDS_BEFORE_WIDENING = 3;

/** `pause` is worth sitting out, `halt` would meet every other request too, and `own` is this request's alone. */
export function kindOfFailure({
  status,
  code,
  providerRetryAfterMs = 0,
}: LlmFailure): "pause" | "halt" | "own" {
  if (status === 401 || status === 402 || ["AUTH", "QUOTA", "ACCOUNT_QUOTA"].includes(code)) return "halt";
  if (status !== 429 && status !== 503 && code !== "RATE_LIMIT") return "own";
  return providerRetryAfterMs > MAX_PAUSE_MS ? "halt" : "pause";
}

export interface Sender {
  /** An `outsider` is a session that uses neither mode. Its requests are counted, and never held. */
  readonly role: "member" | "root" | "outsider";
  /** How often this request has been turned away already. */
  readonly retries: number;
  /** Called while the request waits, whenever a pause begins, grows or ends. */
  readonly onPause?: () => void;
}

/** One request's place at the provider. */
export interface RequestPermit {
  /** Resolves when the request may leave, or when `signal` aborts. */
  wait(signal: AbortSignal | undefined): Promise<void>;
  /** A piece of the answer has arrived. */
  heard(): void;
  /** Call this before `release`, so that no other request slips through ahead of the pause. */
  refused(retryAfterMs: number | undefined): void;
  release(): void;
}

export class Throttle {
  /** When the latest pause ends or ended. */
  pausedUntil = 0;
  readonly #slots = new Slots(Infinity);
  readonly #waiting = new Set<Sender>();
  readonly #changes = new Changes();
  #pause: NodeJS.Timeout | undefined;
  #width = Infinity;
  #inFlight = 0;
  #heardAt = 0;
  /** Pauses since the provider last answered anyone. */
  #streak = 0;
  #answers = 0;
  #answersToWiden = 0;

  get isPaused(): boolean {
    return this.#pause !== undefined;
  }

  /** The provider has answered nobody through as many pauses as one request sits out. */
  get isDown(): boolean {
    return this.#streak > MAX_RETRIES;
  }

  /** Up to this time the queue has been moving or paused, so a request in it was not silent by its own fault. */
  get busyUntil(): number {
    return Math.max(this.#heardAt, this.pausedUntil);
  }

  enter(sender: Sender): RequestPermit {
    if (this.#inFlight + this.#waiting.size === 0 && Date.now() - this.busyUntil > FORGET_MS) {
      this.#streak = 0;
      this.#resize(Infinity);
    }
    // A request that was turned away goes first, so that the same one is not always the one too many.
    const priority = sender.role === "member" ? sender.retries : MAX_RETRIES + 1;
    const permit = this.#slots.take(priority, () => this.#changes.emit());
    let phase: "waiting" | "sent" | "answered" | "over" = "waiting";
    const land = (): void => {
      if (phase === "sent" || phase === "answered") this.#inFlight -= 1;
      phase = "over";
    };
    return {
      wait: async (signal) => {
        if (sender.role !== "outsider") await this.#wait(sender, permit, signal);
        if (phase !== "waiting" || signal?.aborted) return;
        phase = "sent";
        this.#inFlight += 1;
      },
      heard: () => {
        this.#heardAt = Date.now();
        if (phase !== "sent") return;
        phase = "answered";
        this.#answered();
      },
      refused: (retryAfterMs) => {
        land();
        this.#refused(retryAfterMs, sender.retries);
      },
      release: () => {
        land();
        permit.release();
      },
    };
  }

  /** Ends the pause, if there is one. */
  resume(): void {
    if (this.#pause === undefined) return;
    clearTimeout(this.#pause);
    this.#pause = undefined;
    for (const { onPause } of this.#waiting) onPause?.();
    this.#slots.resume();
    this.#changes.emit();
  }

  async #wait(sender: Sender, permit: Permit, signal: AbortSignal | undefined): Promise<void> {
    this.#waiting.add(sender);
    if (this.isPaused) sender.onPause?.();
    // Silent members may hold every place, and only the root can end them. So it does not wait for ever.
    const giveUpAt = Date.now() + ROOT_PATIENCE_MS * 2 ** sender.retries;
    const deadline = sender.role === "root" ? () => giveUpAt : undefined;
    await this.#changes.until(() => permit.held, { signal, deadline });
    await this.#changes.until(() => !this.isPaused, { signal });
    this.#waiting.delete(sender);
  }

  /** Each widening that the provider accepts brings the next one closer. */
  #answered(): void {
    this.#streak = 0;
    this.#answers += 1;
    if (this.#answers < this.#answersToWiden) return;
    this.#answers = 0;
    this.#answersToWiden /= 2;
    this.#resize(this.#width + 1);
  }

  /** The others in flight are the best guess at the provider's limit. With none, it is down and has shown no limit. */
  #refused(retryAfterMs: number | undefined, retries: number): void {
    this.#slots.pause();
    this.#resize(Math.max(1, Math.min(this.#width, this.#inFlight)));
    this.#answers = 0;
    this.#answersToWiden = ROUNDS_BEFORE_WIDENING * this.#inFlight;

    if (!this.isPaused) this.#streak += 1;
    const first = retryAfterMs ?? FIRST_PAUSE_MS;
    const doublings = Math.min(Math.max(this.#streak - 1, retries), MAX_RETRIES - 1);
    const pauseMs = Math.max(first, Math.min(first * 2 ** doublings, MAX_BACKOFF_MS));
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + pauseMs);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.resume(), this.pausedUntil - Date.now());
    for (const { onPause } of this.#waiting) onPause?.();
  }

  #resize(width: number): void {
    this.#width = width;
    this.#slots.resize(width);
  }
}
