/** Predicts the tokens of an agent's coming requests from those that the provider has reported in this run. */
import type { Tokens } from "../protocol.ts";

/** Assumed until the run has shown better, and scaled down for a conversation shorter than `SHORT_CONTEXT`. */
const ASSUMED = { growth: 2_000, output: 500, answer: 2_000 };
const SHORT_CONTEXT = 8_000;
/** The weight of the latest request in a running average. */
const LATEST_WEIGHT = 0.3;

/** How an agent's requests go on from one to the next. */
interface Pace {
  /** The input tokens that a step adds. */
  readonly growth: number;
  /** The share of the earlier input that misses the provider's cache. */
  readonly miss: number;
  readonly output: number;
}

/** What is known of one agent's conversation. */
export interface Conversation {
  readonly model: string;
  /** The input tokens of its latest request. */
  readonly context: number;
  readonly pace?: Pace;
}

/** The first request of a task. `size` is a rough count of its input tokens. */
export interface Opening {
  readonly model: string;
  readonly size: number;
  /** It is known to miss the cache, itself or by the request that warms the cache for it. */
  readonly isCold?: boolean;
}

export const inputOf = ({ fresh, cached }: Tokens): number => fresh + cached;

function split(input: number, miss: number, output: number): Tokens {
  return { fresh: input * miss, cached: input * (1 - miss), output };
}

function blend(average: number | undefined, latest: number): number {
  return average === undefined ? latest : average + (latest - average) * LATEST_WEIGHT;
}

function blendPace(average: Pace | undefined, latest: Pace): Pace {
  return {
    growth: blend(average?.growth, latest.growth),
    miss: blend(average?.miss, latest.miss),
    output: blend(average?.output, latest.output),
  };
}

function assumed(kind: keyof typeof ASSUMED, context: number): number {
  return ASSUMED[kind] * Math.min(1, context / SHORT_CONTEXT);
}

export class Forecast {
  /** By model: reported input tokens per unit of `size`, and how much of a first request missed the cache. */
  readonly #openings = new Map<string, { readonly scale: number; readonly miss: number }>();
  #pace: Pace | undefined;
  #output: number | undefined;
  #answer: number | undefined;

  /** Whether the run has seen how long an agent's closing answer is. */
  get knowsAnswers(): boolean {
    return this.#answer !== undefined;
  }

  /** `assumedMiss` applies until a first request on this model has been reported. */
  opening({ model, size, isCold }: Opening, assumedMiss: number): Tokens {
    const { scale = 1, miss = assumedMiss } = this.#openings.get(model) ?? {};
    return split(size * scale, isCold ? 1 : miss, this.#output ?? assumed("output", size));
  }

  step({ context, pace = this.#pace }: Conversation): Tokens {
    const {
      growth = assumed("growth", context),
      miss = 0,
      output = this.#output ?? assumed("output", context),
    } = pace ?? {};
    const earlier = split(context, miss, output);
    return { ...earlier, fresh: earlier.fresh + growth };
  }

  /** A step in which the agent writes its closing answer. */
  lastStep(conversation: Conversation): Tokens {
    const step = this.step(conversation);
    const answer = this.#answer ?? assumed("answer", conversation.context);
    return { ...step, output: Math.max(step.output, answer) };
  }

  learnOpening({ model, size }: Opening, tokens: Tokens): void {
    const input = inputOf(tokens);
    if (input > 0)
      this.#openings.set(model, { scale: input / Math.max(1, size), miss: tokens.fresh / input });
  }

  learnAnswer({ output }: Tokens): void {
    this.#answer = blend(this.#answer, output);
  }

  /** Takes in one reported request, and gives the conversation as it now stands. */
  learn(before: Conversation | undefined, model: string, tokens: Tokens): Conversation {
    const context = inputOf(tokens);
    this.#output = blend(this.#output, tokens.output);
    // After a compaction or a change of model, the request before is no guide.
    if (before?.model !== model || before.context === 0 || context < before.context)
      return { model, context };
    const growth = Math.min(context - before.context, tokens.fresh);
    const pace = {
      growth,
      miss: Math.min(1, (tokens.fresh - growth) / before.context),
      output: tokens.output,
    };
    this.#pace = blendPace(this.#pace, pace);
    return { model, context, pace: blendPace(before.pace, pace) };
  }
}
