import * as fc from "fast-check";
import { expect, test } from "vitest";
import { turnUsageFold } from "../../src/host/log/usage-fold.ts";

const model = fc.constantFrom("a", "b", "c");
const usage = fc.record({
  inputTokens: fc.nat(999),
  cacheReadTokens: fc.nat(999),
  outputTokens: fc.nat(999),
});
const event = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(model, usage).map(([name, used]) => ({
      type: "assistant/message",
      data: { message: { source: { model: name } }, usage: used },
    })),
  },
  { weight: 2, arbitrary: fc.record({ model, usage }).map((data) => ({ type: "compaction/summary", data })) },
  {
    weight: 1,
    arbitrary: fc
      .constantFrom("turn/start", "step/end", "assistant/message")
      .map((type) => ({ type, data: {} })),
  },
);

test("the fold has each model's steps and compactions since the turn began, in a bounded state", async () => {
  const property = fc.property(fc.array(event, { maxLength: 40, size: "max" }), (events) => {
    const state = events.reduce((before, next) => turnUsageFold.apply(before, next), turnUsageFold.init());
    const reported = events
      .slice(events.findLastIndex(({ type }) => type === "turn/start") + 1)
      .filter(({ data }) => data.usage);

    for (const name of ["a", "b", "c"]) {
      const expected = reported.filter(({ data }) => (data.model ?? data.message.source.model) === name);
      const folded = state.filter((entry) => entry.model === name);
      for (const [kind, field] of Object.entries({
        fresh: "inputTokens",
        cached: "cacheReadTokens",
        output: "outputTokens",
      })) {
        expect(folded.reduce((sum, { tokens }) => sum + tokens[kind], 0)).toBe(
          expected.reduce((sum, { data }) => sum + data.usage[field], 0),
        );
      }
    }
    expect(state.length).toBeLessThanOrEqual(5);
  });
  await fc.assert(property, { seed: 20270101, numRuns: 100 });
});
