/** Queues children in front of a host whose own pool refuses them when it is full. */
import { isRecord } from "../protocol.ts";
import { watching } from "./abort.ts";

export interface Admission {
  /** Places to leave free for deeper children. Without them, parents could fill the pool and wait for ever. */
  readonly reserve: number;
  readonly signal: AbortSignal;
  /** Called each time that the child has to wait. */
  readonly onQueued: () => void;
}

export function isPoolFull(error: unknown): boolean {
  return isRecord(error) && error.code === "ACTIVATION_LIMIT_REACHED";
}

/** The queue of one root. */
export class Pool {
  readonly #limit: () => number;
  readonly #residents: () => readonly { readonly id: string }[];
  readonly #known = new Set<string>();
  readonly #waiting: { reserve: number; admit(): void }[] = [];
  #entering = 0;

  /** `residents` lists the host's live agents, which are few however many this root has started. */
  constructor(limit: () => number, residents: () => readonly { readonly id: string }[]) {
    this.#limit = limit;
    this.#residents = residents;
  }

  /** Runs `enter`, which gives the child's id, once there is room, and again if the host finds none. */
  async admit(admission: Admission, enter: () => Promise<string>): Promise<void> {
    for (let refused = false; ; refused = true) {
      await this.#turn(admission, refused);
      try {
        this.#known.add(await enter());
        this.#entering -= 1;
        return this.advance();
      } catch (error) {
        this.#entering -= 1;
        if (isPoolFull(error)) continue;
        this.advance();
        throw error;
      }
    }
  }

  /** Lets in whoever fits. Called when any child of the host has ended. */
  advance(): void {
    if (this.#waiting.length === 0) return;
    const free = this.#limit() - this.#residents().filter(({ id }) => this.#known.has(id)).length;
    for (const waiter of this.#waiting.slice()) if (this.#entering + waiter.reserve < free) waiter.admit();
  }

  async #turn({ reserve, signal, onQueued }: Admission, refused: boolean): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const leave = (): boolean => {
      const index = this.#waiting.indexOf(waiter);
      return index >= 0 && this.#waiting.splice(index, 1).length > 0;
    };
    const waiter = {
      reserve,
      admit: (): void => {
        leave();
        this.#entering += 1;
        resolve();
      },
    };
    signal.throwIfAborted();

    if (refused) {
      // Others hold places that we cannot count, so only an ending is worth another try.
      this.#waiting.unshift(waiter);
    } else {
      this.#waiting.push(waiter);
      this.advance();
    }
    if (this.#waiting.includes(waiter)) onQueued();
    await watching(signal, () => leave() && reject(signal.reason), promise);
  }
}
