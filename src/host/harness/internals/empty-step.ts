/**
 * Ends a turn without a request. DSH makes none for a step that has no message, but on both hosts its clock adds the
 * time to such a step, from a listener that it puts in front of ours. So we put one in front of that.
 * If another listener still comes first, the model is asked once more, and that request is metered as any other.
 */
import type { Context, PreStepDecision } from "../types.ts";

export class EmptySteps {
  readonly #ctx: Context;
  /** The signals of the turns whose present step is to stay empty. */
  readonly #skipped = new WeakSet<AbortSignal>();
  #remove: (() => unknown) | undefined;

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  /** The decision that ends the turn of `signal` here. */
  skip(signal: AbortSignal): PreStepDecision {
    this.#skipped.add(signal);
    return { kind: "enter", messages: [] };
  }

  /** Puts our listener in front of all others. Call this when an agent of a mode starts to run, since presets load late. */
  moveToFront(): void {
    // A plugin that is unloading can add no listener.
    if (this.#ctx.fiber.uid === null) return;
    this.#remove?.();
    this.#remove = this.#ctx.on(
      "agent/pre-step",
      async ({ signal }, next) => {
        const decision = await next();
        if (!this.#skipped.delete(signal) || decision.kind === "reject") return decision;
        return { ...decision, messages: [] };
      },
      { prepend: true },
    );
  }
}
