import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Reviewers } from "../../src/host/review/agents.ts";
import { Findings } from "../../src/host/review/findings/board.ts";
import { Search } from "../../src/host/review/search/index.ts";
import { SCRIPT_LIMITS } from "../../src/host/workflow/sandbox/limits.ts";

/** Searches `count` files that each fill a part, with agents that find nothing and each cost 1. */
async function search(count, { angles = ["a", "b", "c"], money = Infinity, assumedPrice = 1 } = {}) {
  const lines = [{ kind: "added", line: 1, text: "x".repeat(45_000) }];
  const files = Array.from({ length: count }, (_, at) => ({
    path: `f${at}.js`,
    kind: "added",
    digest: "",
    hunks: [{ header: "@@ -0,0 +1 @@", lines }],
  }));
  const seen = { spent: 0, asked: 0, pending: 0, mostPending: 0 };
  async function settled(prompt, { prefix }) {
    seen.pending += prefix.length + prompt.length;
    seen.asked += prefix.length + prompt.length;
    seen.mostPending = Math.max(seen.mostPending, seen.pending);
    await setImmediate();
    seen.pending -= prefix.length + prompt.length;
    seen.spent += 1;
    return { outcome: "done", value: { findings: [] } };
  }
  const unlimited = { spent: () => 0, remaining: () => Infinity };
  const reviewers = new Reviewers({
    agent: { settled },
    budget: {
      ...unlimited,
      agents: unlimited,
      cost: { spent: () => seen.spent, remaining: () => money - seen.spent },
    },
    workflow: { access: ["read"] },
    language: "en",
    priceOf: () => assumedPrice,
    refusal: () => undefined,
  });
  const change = { files, covers: () => true };
  const findings = new Findings(change, []);
  const review = { task: "", depth: "high", language: "en", angles, change, findings, reviewers };
  const running = new Search({ ...review, log() {}, progressed() {} }, files, { parts: {} });
  await running.run();
  const read = running.files().filter(({ status }) => status === "reviewed").length;
  return { ...seen, read, limit: running.limit };
}

test.each([
  ["500 parts", 500, 3],
  ["one part and 1,500 angles", 1, 1_500],
])("the prompts of %s are never all pending at once", async (_, parts, angles) => {
  const { asked, mostPending, read } = await search(parts, {
    angles: Array.from({ length: angles }, String),
  });
  expect(asked).toBeGreaterThan(SCRIPT_LIMITS.pendingChars);
  expect(mostPending).toBeLessThan(SCRIPT_LIMITS.pendingChars / 4);
  expect(read).toBe(parts);
});

test.each([0.5, 1, 100])(
  "with finders that are first taken to cost %d times their price, the money goes to whole parts",
  async (assumedPrice) => {
    const { spent, read, limit } = await search(50, { money: 30, assumedPrice });
    expect([spent, limit]).toEqual([3 * read, { code: "maxRunCost" }]);
    expect(read).toBeGreaterThanOrEqual(8);
    expect(read).toBeLessThan(10);
  },
);
