import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Ledger } from "../../src/host/budget/ledger.ts";
import { Prices } from "../../src/host/budget/prices.ts";
import { formatMoney } from "../../src/host/protocol.ts";

const MILLIONS = { cached: 100e6, fresh: 10e6, output: 1e6 };

test.for([
  ["USD", "deepseek-flash", 0.6 + 3 + 1.2],
  ["USD", "deepseek-v4-flash", 0.6 + 3 + 1.2],
  ["USD", "DeepSeek-V4-Pro", 4.4 + 13.2 + 3.96],
  ["CNY", "deepseek-flash", 4 + 20 + 8],
  ["CNY", "deepseek-v4-pro", 30 + 90 + 27],
])("in %s, %s costs its list price", ([currency, model, amount]) => {
  expect(new Prices(currency).amount(model, MILLIONS)).toBeCloseTo(amount);
});

test("a person's price replaces the listed one, for its aliases too, and is converted at 7 yuan to the dollar", () => {
  const own = {
    "deepseek-v4-flash": { cached: 0, fresh: 1, output: 0 },
    " Local ": { cached: 0, fresh: 0, output: 14, currency: "CNY" },
  };
  const amounts = (prices) => ["deepseek-flash", "local"].map((model) => prices.amount(model, MILLIONS));
  expect(amounts(new Prices("USD", own))).toEqual([10, 2]);
  expect(amounts(new Prices("CNY", own))).toEqual([70, 14]);
});

test("two names of one model each keep a price of their own", () => {
  const prices = new Prices("USD", {
    "deepseek-flash": { cached: 0, fresh: 0, output: 1 },
    "deepseek-v4-flash": { cached: 0, fresh: 0, output: 2 },
  });
  expect(["deepseek-flash", "deepseek-v4-flash"].map((model) => prices.amount(model, MILLIONS))).toEqual([
    1, 2,
  ]);
});

test("a model with no price has no amount, and counts at the dearest price, the person's included", () => {
  const listed = new Prices("USD");
  expect(listed.amount("constructor", MILLIONS)).toBeUndefined();
  expect(listed.counted("other", MILLIONS)).toBe(listed.amount("deepseek-v4-pro", MILLIONS));
  const own = new Prices("USD", {
    dear: { cached: 1, fresh: 10, output: 50 },
    free: { cached: 0, fresh: 0, output: 0 },
  });
  expect([own.counted("other", MILLIONS), own.counted("free", MILLIONS)]).toEqual([250, 0]);
});

test("the ledger equals the sum of its requests, also when it is stored and read back midway", async () => {
  const count = fc.nat(1_000_000);
  const request = fc.tuple(
    fc.constantFrom("deepseek-flash", "deepseek-v4-pro", "other"),
    fc.record({ fresh: count, cached: count, output: count }),
  );
  const prices = new Prices("USD");
  const property = fc.property(fc.array(request), fc.array(request), (before, after) => {
    const first = new Ledger(prices);
    for (const [model, tokens] of before) first.add(model, tokens);
    const second = new Ledger(prices, JSON.parse(JSON.stringify(first.cost)));
    for (const [model, tokens] of after) second.add(model, tokens);

    const all = [...before, ...after];
    const sum = (price) => all.reduce((total, [model, tokens]) => total + (price(model, tokens) ?? 0), 0);
    const { amount, counted, models } = second.cost;
    expect(amount).toBeCloseTo(sum(prices.amount.bind(prices)), 9);
    expect(counted).toBeCloseTo(sum(prices.counted.bind(prices)), 9);
    expect(models.map((row) => [row.model, "amount" in row])).toEqual(
      [...new Set(all.map(([model]) => model))].map((model) => [model, model !== "other"]),
    );
  });
  await fc.assert(property, { seed: 20270101, numRuns: 100 });
});

test.for([
  [0, "USD", "$0"],
  [5, "USD", "$5"],
  [0.4249, "USD", "$0.42"],
  [0.003149, "USD", "$0.0031"],
  [0.05, "USD", "$0.05"],
  [34.5, "CNY", "¥34.50"],
])("%d %s reads %s", ([amount, currency, text]) => {
  expect(formatMoney({ amount, currency })).toBe(text);
});
