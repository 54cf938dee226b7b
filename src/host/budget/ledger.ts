/** Adds up what the provider reported for one run, by model. Nothing else sums a run's tokens. */
import { addTokens, charged, type Cost, type ModelCost, NO_TOKENS, type Tokens } from "../protocol.ts";
import type { Prices } from "./prices.ts";

export class Ledger {
  /** What counts against each limit. It leaves out what the run had cost before this ledger was opened. */
  readonly spent = { maxRunCost: 0, maxRunTokens: 0 };
  readonly prices: Prices;
  readonly #tokens: Map<string, Tokens>;

  constructor(prices: Prices, earlier?: Cost) {
    this.prices = prices;
    this.#tokens = new Map(earlier?.models.map(({ model, tokens }) => [model, tokens]));
  }

  /** The root's requests count against `maxRunCost` only. */
  add(model: string, tokens: Tokens, by: "member" | "root" = "member"): void {
    this.#tokens.set(model, addTokens(this.#tokens.get(model) ?? NO_TOKENS, tokens));
    this.spent.maxRunCost += this.prices.counted(model, tokens);
    if (by === "member") this.spent.maxRunTokens += charged(tokens);
  }

  /** The models are in the order of their first use. */
  get cost(): Cost {
    const { prices } = this;
    const models = [...this.#tokens].map(([model, tokens]): ModelCost => {
      const amount = prices.amount(model, tokens);
      return amount === undefined ? { model, tokens } : { model, tokens, amount };
    });
    return {
      currency: prices.currency,
      amount: models.reduce((sum, { amount = 0 }) => sum + amount, 0),
      counted: models.reduce((sum, { model, tokens }) => sum + prices.counted(model, tokens), 0),
      models,
    };
  }
}
