import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Ledger } from "../../src/host/budget/ledger.ts";
import { Planner } from "../../src/host/budget/planner.ts";
import { Prices } from "../../src/host/budget/prices.ts";

const prices = new Prices("USD", { dear: { cached: 0.5, fresh: 5, output: 25 } });

const FORKS = {
  maxRunCost: 5,
  maxRunTokens: 0,
  model: "deepseek-v4-pro",
  agents: 12,
  promised: true,
  width: 3,
  steps: 100,
  context: 400_000,
  growth: 3_000,
  output: 300,
  answer: 2_000,
  /** How many of the first requests miss the cache. */
  cold: 0,
  hasCache: true,
  rootSteps: 1,
  /** A list of numbers from 0 to 1 that decides the order of events and how much each step varies. */
  dice: Array.from({ length: 997 }, (_, index) => (index * 0.618) % 1),
};

function chargeRoot(ledger, planner, model, tokens) {
  ledger.add(model, tokens, "root");
  planner.learnRootStep(model, tokens);
}

/** Plays a run against the planner. Requests end in any order, and a member spends time in its tools. */
function simulate(changes) {
  const run = { ...FORKS, ...changes };
  const { model } = run;
  const ledger = new Ledger(prices);
  const planner = new Planner(run, ledger);
  let rolls = 0;
  const roll = () => run.dice[(rolls += 1) % run.dice.length];
  const used = { cost: 0, tokens: 0 };
  const request = (earlier, added, isHit, output) => {
    const cached = isHit && run.hasCache ? earlier : 0;
    const tokens = { cached, fresh: earlier + added - cached, output };
    used.cost += prices.counted(model, tokens);
    return tokens;
  };
  const rootStep = () => chargeRoot(ledger, planner, model, request(run.context, 0, true, run.output));
  rootStep();
  rootStep();

  const queue = Array.from({ length: run.agents }, () => ({
    plan: planner.join(run.promised),
    steps: 0,
    context: run.context,
  }));
  const members = [...queue];
  const active = new Set();
  let opened = 0;
  const end = (member, outcome) => {
    member.outcome = outcome;
    planner.leave(member.plan);
    active.delete(member);
  };
  const advance = (member) => {
    if (member.sent) {
      const isAnswer = member.sent === "last" || member.steps + 1 === run.steps;
      const added = member.steps === 0 ? 200 : Math.round(run.growth * (0.5 + roll()));
      const isHit = member.steps > 0 || (opened += 1) > run.cold;
      const tokens = request(member.context, added, isHit, isAnswer ? run.answer : run.output);
      used.tokens += tokens.fresh + tokens.output;
      ledger.add(model, tokens);
      planner.settle(member.plan, model, tokens, isAnswer);
      if (isAnswer) end(member, member.sent === "last" ? "handedBack" : "done");
      Object.assign(member, { sent: undefined, steps: member.steps + 1, context: member.context + added });
      return true;
    }
    const { kind } =
      member.steps === 0
        ? planner.start(member.plan, { model, size: run.context * 0.9 })
        : planner.step(member.plan, true);
    if (kind === "refuse") end(member, "refused");
    else if (kind !== "wait") member.sent = kind;
    return kind !== "wait";
  };
  while (queue.length + active.size > 0) {
    while (queue.length > 0 && active.size < run.width) active.add(queue.shift());
    const order = [...active];
    order.push(...order.splice(0, Math.floor(roll() * order.length)));
    if (!order.some(advance)) throw new Error("every member waits");
  }
  for (let step = 0; step < run.rootSteps; step += 1) rootStep();

  const count = (outcome) => members.filter((member) => member.outcome === outcome).length;
  return {
    share: Math.max(used.cost / (run.maxRunCost || Infinity), used.tokens / (run.maxRunTokens || Infinity)),
    done: count("done"),
    handedBack: count("handedBack"),
    refused: count("refused"),
    planner,
  };
}

test.for([
  ["three at a time", {}],
  ["all at once", { width: 12 }],
  ["on Flash under $1", { model: "deepseek-flash", maxRunCost: 1, width: 6 }],
  ["whose first wave misses the cache", { cold: 3 }],
  ["that all miss the cache, on Flash", { model: "deepseek-flash", cold: 12, width: 12 }],
  ["on a model with no price", { model: "other", maxRunCost: 20, rootSteps: 3 }],
  ["on a dear model", { model: "dear", maxRunCost: 20, width: 12, rootSteps: 3 }],
  ["under a token limit", { maxRunCost: 0, maxRunTokens: 500_000 }],
])("12 forks of a 400k session %s end within a tenth of the limit, and each hands back", ([, changes]) => {
  const { share, refused, handedBack } = simulate(changes);
  expect(Math.abs(share - 1)).toBeLessThan(0.1);
  expect(refused).toBe(0);
  expect(handedBack).toBeGreaterThan(6);
});

test("where the limit cannot pay for 12 cold starts, those that it can pay for hand back and the rest never start", () => {
  const { share, handedBack, refused } = simulate({ cold: 12, width: 12 });
  expect(Math.abs(share - 1)).toBeLessThan(0.1);
  expect(handedBack).toBeGreaterThanOrEqual(7);
  expect(handedBack + refused).toBe(12);
});

test("of 200 queued workflow agents, the first finish and the rest never start", () => {
  const crowd = { agents: 200, promised: false, width: 16, steps: 10, context: 9_000 };
  const { share, done, handedBack } = simulate(crowd);
  expect(Math.abs(share - 1)).toBeLessThan(0.1);
  expect(done).toBeGreaterThan(60);
  expect(handedBack).toBeLessThanOrEqual(16);
});

test("8 agents that each need 30 steps of 25k tokens all hand back, inside the tokens", () => {
  const heavy = { agents: 8, promised: false, width: 8, steps: 30, context: 9_000, growth: 25_000 };
  const { share, handedBack, planner } = simulate({ ...heavy, maxRunCost: 0, maxRunTokens: 5_000_000 });
  expect(share).toBeGreaterThan(0.9);
  expect(share).toBeLessThanOrEqual(1);
  expect([handedBack, planner.spent, planner.isRootOut]).toEqual([8, "maxRunTokens", false]);
});

test("the root alone reaches maxRunCost with room for its closing steps, and never maxRunTokens", () => {
  const ledger = new Ledger(prices);
  const planner = new Planner({ maxRunCost: 1, maxRunTokens: 10 }, ledger);
  const step = { fresh: 0, cached: 0, output: 400 };
  let steps = 0;
  for (; !planner.isRootOut; steps += 1) chargeRoot(ledger, planner, "dear", step);
  expect(steps).toBeGreaterThanOrEqual(97);
  expect(steps).toBeLessThanOrEqual(98);
  expect(planner.spent).toBeUndefined();
});

test("whatever the run, nobody waits for ever, a limit is met within a tenth, and work that fits is not cut", async () => {
  const runs = fc.record({
    model: fc.constantFrom("deepseek-flash", "deepseek-v4-pro", "dear"),
    agents: fc.integer({ min: 1, max: 40 }),
    promised: fc.boolean(),
    width: fc.integer({ min: 1, max: 16 }),
    steps: fc.integer({ min: 1, max: 40 }),
    context: fc.integer({ min: 2_000, max: 400_000 }),
    growth: fc.integer({ min: 100, max: 10_000 }),
    output: fc.integer({ min: 20, max: 2_000 }),
    answer: fc.integer({ min: 20, max: 3_000 }),
    cold: fc.nat(40),
    hasCache: fc.boolean(),
    rootSteps: fc.integer({ min: 1, max: 3 }),
    dice: fc.array(
      fc.nat(99).map((n) => n / 100),
      { minLength: 7, maxLength: 31 },
    ),
  });
  const limits = fc.constantFrom("maxRunCost", "maxRunTokens");
  const property = fc.property(runs, limits, fc.integer({ min: 5, max: 90 }), (run, limit, percent) => {
    const under = (max, changes) => simulate({ ...run, maxRunCost: 0, [limit]: max, ...changes });
    const whole = under(1e12).share * 1e12;
    const largest = { fresh: run.context + run.steps * run.growth * 1.5, cached: 0, output: 3_000 };
    const request =
      limit === "maxRunCost" ? prices.counted(run.model, largest) : largest.fresh + largest.output;
    expect(under(whole * 1.5 + 30 * request).done).toBe(run.agents);

    // No plan can be finer than one request, so the limit is at least 30 of the largest.
    const max = Math.max((whole * percent) / 100, 30 * request);
    const { share, done } = under(max);
    expect(share).toBeLessThan(1.1);
    // A member that finishes by itself leaves what was kept back for it unspent.
    const unspent = (run.promised ? done : Math.min(done, run.width)) * request;
    if (done < run.agents) expect(share).toBeGreaterThan(0.9 - unspent / max);
  });
  await fc.assert(property, { seed: 20270101, numRuns: 150 });
});
