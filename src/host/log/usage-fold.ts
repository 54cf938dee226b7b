/** Folds what an agent has used in its present turn, because a run counts from the start of the turn that opens it. */
import type { Fold } from "../harness/log.ts";
import type { SessionEvent } from "../harness/types.ts";
import { tokensOf } from "../harness/usage.ts";
import { addTokens, type Tokens } from "../protocol.ts";

export interface Usage {
  readonly model: string;
  readonly tokens: Tokens;
  /** These are the tokens of one step, and not of a compaction or of several requests. */
  readonly isStep: boolean;
}

/** The latest requests are kept apart, because the next is forecast from them. */
const KEPT_APART = 2;

function usageOf({ type, data }: SessionEvent): Usage | undefined {
  if (type === "assistant/message" && data.usage) {
    return { model: data.message.source.model, tokens: tokensOf(data.usage), isStep: true };
  }
  if (type !== "compaction/summary" || !data.usage) return undefined;
  return { model: data.model, tokens: tokensOf(data.usage), isStep: false };
}

function sumByModel(usages: readonly Usage[]): Usage[] {
  return [...Map.groupBy(usages, ({ model }) => model)].map(([model, group]) => ({
    model,
    tokens: group.map(({ tokens }) => tokens).reduce(addTokens),
    isStep: false,
  }));
}

export const turnUsageFold: Fold<readonly Usage[]> = {
  init: () => [],
  apply(state, event) {
    if (event.type === "turn/start" || event.type === "turn/end") return state.length === 0 ? state : [];
    const usage = usageOf(event);
    if (usage === undefined) return state;
    const all = [...state, usage];
    return [...sumByModel(all.slice(0, -KEPT_APART)), ...all.slice(-KEPT_APART)];
  },
};
