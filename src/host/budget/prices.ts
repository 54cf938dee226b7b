/** Turns a model's tokens into money, by DeepSeek's list prices and the `prices` setting. */
import type { Currency, Tokens } from "../protocol.ts";
import { plain } from "../text/format.ts";

/** The price of a million tokens of each kind. */
type Rates = Readonly<Record<keyof Tokens, number>>;

/** The `prices` setting. */
export type OwnPrices = Readonly<Record<string, Rates & { readonly currency?: Currency }>>;

/** Peak-hour prices as of 2026-11-15. DeepSeek lists both currencies, and they do not follow one exchange rate. */
const LISTED: Readonly<Record<string, Readonly<Record<Currency, Rates>>>> = {
  "deepseek-flash": {
    USD: { cached: 0.006, fresh: 0.3, output: 1.2 },
    CNY: { cached: 0.04, fresh: 2, output: 8 },
  },
  "deepseek-v4-pro": {
    USD: { cached: 0.044, fresh: 1.32, output: 3.96 },
    CNY: { cached: 0.3, fresh: 9, output: 27 },
  },
};

/** Each of these sets of names stands for one model. */
const ALIASES: readonly (readonly string[])[] = [["deepseek-flash", "deepseek-v4-flash"]];

const PER_DOLLAR: Readonly<Record<Currency, number>> = { USD: 1, CNY: 7 };

function ratesFrom(rate: (kind: keyof Tokens) => number): Rates {
  return { cached: rate("cached"), fresh: rate("fresh"), output: rate("output") };
}

function amountAt(rates: Rates, { cached, fresh, output }: Tokens): number {
  return (cached * rates.cached + fresh * rates.fresh + output * rates.output) / 1_000_000;
}

export class Prices {
  readonly currency: Currency;
  readonly #rates = new Map<string, Rates>();
  readonly #dearest: Rates;

  constructor(currency: Currency, own: OwnPrices = {}) {
    this.currency = currency;
    const listed = Object.entries(LISTED).map(([model, rates]) => [model, rates[currency]] as const);
    const set = Object.entries(own).map(([model, rates]) => {
      const factor = PER_DOLLAR[currency] / PER_DOLLAR[rates.currency ?? "USD"];
      return [plain(model), ratesFrom((kind) => rates[kind] * factor)] as const;
    });
    for (const [model, rates] of [...listed, ...set]) {
      for (const name of ALIASES.find((names) => names.includes(model)) ?? [model]) {
        this.#rates.set(name, rates);
      }
    }
    // A name with an entry of its own keeps it, whatever its alias costs.
    for (const [model, rates] of set) this.#rates.set(model, rates);
    this.#dearest = ratesFrom((kind) => Math.max(...this.#rates.values().map((rates) => rates[kind])));
  }

  /** Undefined if the model has no price. */
  amount(model: string, tokens: Tokens): number | undefined {
    const rates = this.#rates.get(plain(model));
    return rates && amountAt(rates, tokens);
  }

  /** What counts against `maxRunCost`. A model with no price counts at the dearest one known. */
  counted(model: string, tokens: Tokens): number {
    return this.amount(model, tokens) ?? amountAt(this.#dearest, tokens);
  }
}
