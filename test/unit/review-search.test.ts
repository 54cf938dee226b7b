import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answerTo, jobFor } from "../../scripts/support/reviewer.ts";
import { Reviewers } from "../../src/host/review/agents.ts";
import { Findings } from "../../src/host/review/findings/board.ts";
import { checkWaiting } from "../../src/host/review/findings/checks.ts";
import { Search } from "../../src/host/review/search/index.ts";
import { SCRIPT_LIMITS } from "../../src/host/workflow/sandbox/limits.ts";

/** Searches `count` files that each fill a part, and checks what is found. Every agent costs 1. */
async function search(count, options = {}) {
  const { angles = ["a", "b", "c"], depth = "high", money = Infinity, agents = Infinity } = options;
  const { assumedPrice = 1, cast, progress = { parts: {} }, stored = [] } = options;
  const lines = [{ kind: "added", line: 1, text: "x".repeat(45_000) }];
  const files = Array.from({ length: count }, (_, at) => ({
    path: `f${at}.js`,
    kind: "added",
    digest: "",
    hunks: [{ header: "@@ -0,0 +1 @@", lines }],
  }));
  const seen = { started: 0, spent: 0, asked: 0, pending: 0, mostPending: 0 };
  async function settled(prompt, { prefix = "", schema }) {
    if (seen.started === agents) return { outcome: "cut", value: null, refused: true };
    const size = prefix.length + prompt.length;
    seen.started += 1;
    seen.asked += size;
    seen.mostPending = Math.max(seen.mostPending, (seen.pending += size));
    await setImmediate();
    seen.pending -= size;
    seen.spent += 1;
    const value = cast ? answerTo(jobFor(schema, `${prefix}\n${prompt}`), cast) : { findings: [] };
    return { outcome: value ? "done" : "failed", value };
  }
  const meter = (total, spent) => ({ spent, remaining: () => total - spent() });
  const reviewers = new Reviewers({
    agent: { settled },
    budget: {
      ...meter(Infinity, () => 0),
      agents: meter(agents, () => seen.started),
      cost: meter(money, () => seen.spent),
    },
    workflow: { access: ["read"] },
    language: "en",
    signal: new AbortController().signal,
    priceOf: () => assumedPrice,
    refusal: () => undefined,
  });
  const change = {
    files,
    rules: options.rules,
    skipped: [],
    covers: () => true,
    read: async () => undefined,
  };
  const findings = new Findings(change, []);
  await findings.restore(stored, { hasChanged: () => false, isResume: true });
  const review = {
    task: "",
    language: "en",
    log() {},
    progressed() {},
    depth,
    angles,
    change,
    findings,
    reviewers,
    proofs: { whyNone: () => "no copy" },
  };
  const running = new Search(review, files, progress);
  await running.run();
  await checkWaiting(review, { spendsRest: true });
  const read = running.files().filter(({ status }) => status === "reviewed").length;
  const isOver = running.finished().length === count && findings.unjudged === 0;
  return { ...seen, read, isOver, findings, limit: running.limit };
}

test.each([
  ["500 parts", 500, 3, ""],
  ["one part and 1,500 angles", 1, 1_500, ""],
  ["10 parts and a huge REVIEW.md", 10, 3, "x".repeat(3_000_000)],
])("the prompts of %s are never all pending at once", async (_, parts, angles, rules) => {
  const { asked, mostPending, read } = await search(parts, {
    angles: Array.from({ length: angles }, String),
    rules,
  });
  expect(asked).toBeGreaterThan(SCRIPT_LIMITS.pendingChars);
  expect(mostPending).toBeLessThan(SCRIPT_LIMITS.pendingChars / 2);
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

test("the default of 100 agents reaches 25 parts at high, and 12 at ultra before any has a second round", async () => {
  const angles = ["a", "b", "c", "d", "e", "f"];
  expect(await search(25, { agents: 100 })).toMatchObject({ read: 25, limit: undefined });
  expect(await search(12, { agents: 99, angles, depth: "ultra" })).toMatchObject({ read: 12, isOver: false });
});

test("a finder that is owed for an angle which the review no longer has is not run", async () => {
  const progress = { parts: {} };
  await search(1, { progress, cast: { find: ({ angle }) => (angle === "c" ? null : []) } });
  expect(await search(1, { progress, angles: ["a", "b"] })).toMatchObject({ started: 0, read: 1 });
});

test("under any limit and failures, resumes end the search, lose no claim, and repeat no finder that was done", async () => {
  const property = fc.asyncProperty(
    fc.record({ agents: fc.integer({ min: 1, max: 30 }), depth: fc.constantFrom("high", "ultra") }),
    fc.integer({ min: 1, max: 3 }),
    fc.array(fc.option(fc.nat(3), { freq: 4 }), { maxLength: 20 }),
    async (options, count, answers) => {
      const [claims, done] = [[], []];
      const script = answers.values();
      function find({ files, angle, round }) {
        const { value: length = 0 } = script.next();
        if (length === null) return null;
        done.push(`${files[0]} ${angle} ${round}`);
        return Array.from({ length }, () => ({ claim: `c${claims.push(`c${claims.length + 1}`)}` }));
      }

      let [progress, run] = [{ parts: {} }];
      do {
        progress = JSON.parse(JSON.stringify(progress));
        run = await search(count, { ...options, progress, cast: { find }, stored: run?.findings.stored() });
        expect(run.started).toBeGreaterThan(0);
      } while (!run.isOver);

      expect(new Set(done).size).toBe(done.length);
      expect(done.filter((one) => one.endsWith(" 1"))).toHaveLength(3 * count);
      const { confirmed } = run.findings.lists();
      expect([confirmed.length, new Set(confirmed.map(({ claim }) => claim))]).toEqual([
        claims.length,
        new Set(claims),
      ]);
    },
  );
  await fc.assert(property, { seed: 20270102, numRuns: 100 });
});
