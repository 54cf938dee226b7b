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
