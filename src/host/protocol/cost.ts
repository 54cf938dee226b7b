/** What a run has used, in tokens and in money. */

export interface Tokens {
  /** Input that the provider did not serve from its cache. */
  readonly fresh: number;
  readonly cached: number;
  readonly output: number;
}

export const NO_TOKENS: Tokens = { fresh: 0, cached: 0, output: 0 };

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { fresh: a.fresh + b.fresh, cached: a.cached + b.cached, output: a.output + b.output };
}

/** What counts against `maxRunTokens`. */
export function charged({ fresh, output }: Tokens): number {
  return fresh + output;
}

export type Currency = "USD" | "CNY";

export interface Money {
  readonly amount: number;
  readonly currency: Currency;
}

export interface ModelCost {
  readonly model: string;
  readonly tokens: Tokens;
  /** In the currency of the `Cost` that lists it. Absent if the model has no price. */
  readonly amount?: number;
}

/** An estimate at list prices. `amount` is the sum over the models that have a price. */
export interface Cost extends Money {
  /** What counts against `maxRunCost`: `amount`, plus the models with no price at the dearest known price. */
  readonly counted: number;
  readonly models: readonly ModelCost[];
}

const SIGNS: Readonly<Record<Currency, string>> = { USD: "$", CNY: "¥" };

/** `1,200,000`. The first call of `toLocaleString` would load 8 MB of locale data into DSH's process. */
export const formatCount = (value: number): string => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");

/** Two decimals, or two significant digits where that shows more: `$5`, `$0.42`, `¥2.90`, `$0.0031`. */
export function formatMoney({ amount, currency }: Money): string {
  const decimals = Number.isInteger(amount)
    ? 0
    : Math.min(8, Math.max(2, 1 - Math.floor(Math.log10(amount))));
  return SIGNS[currency] + amount.toFixed(decimals).replace(/(?<=\.\d\d+?)0+$/, "");
}
