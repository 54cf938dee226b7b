/** Adds up what the provider reported for one run, by model. */
import { addTokens, type Cost, type ModelCost, NO_TOKENS, type Tokens } from "../protocol.ts";
import type { Prices } from "./prices.ts";

export class Ledger {
  readonly #prices: Prices;
  readonly #tokens = new Map<string, Tokens>();

  /** `earlier` is what a stored run had cost when DSH last ran. */
  constructor(prices: Prices, earlier?: Cost) {
    this.#prices = prices;
    for (const { model, tokens } of earlier?.models ?? []) this.add(model, tokens);
  }

  add(model: string, tokens: Tokens): void {
    this.#tokens.set(model, addTokens(this.#tokens.get(model) ?? NO_TOKENS, tokens));
  }

  /** The models are in the order of their first use. */
  get cost(): Cost {
    const prices = this.#prices;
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
