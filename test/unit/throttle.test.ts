import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MAX_RETRIES, Throttle } from "../../src/host/budget/throttle.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A provider behind one throttle. `limit(ms)` is how many requests it serves at once at that time. */
function provider(limit, retryAfterMs) {
  const throttle = new Throttle();
  const began = Date.now();
  const stats = { serving: 0, peak: 0, refused: 0, failed: 0, tookMs: 0 };
  async function send(role, durationMs, signal) {
    for (let retries = 0; retries <= MAX_RETRIES; retries += 1) {
      const place = throttle.enter({ role, retries });
      try {
        await place.wait(signal);
        if (signal?.aborted) return;
        if (stats.serving >= limit(Date.now() - began)) {
          stats.refused += 1;
          await sleep(50);
          place.refused(retryAfterMs);
          continue;
        }
        stats.peak = Math.max(stats.peak, (stats.serving += 1));
        await sleep(100);
        place.heard();
        await sleep(durationMs);
        stats.serving -= 1;
        return;
      } finally {
        place.release();
      }
    }
    stats.failed += 1;
  }
  const member = async (steps, durationMs) => {
    for (let step = 0; step < steps; step += 1) await send("member", durationMs);
  };
  const session = async (children, steps, durationMs) => {
    await send("root", durationMs);
    await Promise.all(Array.from({ length: children }, () => member(steps, durationMs)));
    await send("root", durationMs);
  };
  async function finish(work) {
    const done = Promise.all(work).then(() => (stats.tookMs = Date.now() - began));
    await vi.runAllTimersAsync();
    await done;
    return stats;
  }
  return { throttle, stats, send, session, finish };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("10 sessions of 6 children finish against 4 places, which stay nearly full", async () => {
  const { session, finish } = provider(() => 4);
  const { failed, refused, tookMs } = await finish(times(10, (index) => session(6, 5, 10_000 + 500 * index)));
  const busyMs = (10 * (6 * 5 + 2) * 12_350) / 4;
  expect(failed).toBe(0);
  expect(refused).toBeLessThan(80);
  expect(tookMs).toBeLessThan(1.25 * busyMs);
});

test.for([undefined, 1_000, 100])(
  "20 s of refusals with a Retry-After of %s ms fail nobody, and the full width comes back",
  async (retryAfterMs) => {
    const { send, finish } = provider((ms) => (ms < 20_000 ? 0 : Infinity), retryAfterMs);
    const { failed, refused, peak } = await finish(times(16, () => send("member", 10_000)));
    expect([failed, peak]).toEqual([0, 16]);
    expect(refused).toBeLessThan(16 + MAX_RETRIES);
  },
);

test("a session that uses neither mode is never held, and its refusal holds the members", async () => {
  const throttle = new Throttle();
  const first = throttle.enter({ role: "outsider", retries: 0 });
  await first.wait(undefined);
  first.refused(5_000);
  first.release();

  const left = [];
  const onPause = vi.fn();
  for (const role of ["member", "outsider"]) {
    const place = throttle.enter({ role, retries: 0, onPause });
    void place.wait(undefined).then(() => (left.push(role), place.release()));
  }
  await vi.advanceTimersByTimeAsync(4_999);
  expect([left, onPause.mock.calls.length]).toEqual([["outsider"], 1]);
  await vi.advanceTimersByTimeAsync(1);
  expect([left, onPause.mock.calls.length]).toEqual([["outsider", "member"], 2]);
});

test("a narrow width is forgotten after a minute with no request", async () => {
  const { send, finish, stats } = provider((ms) => (ms < 10_000 ? 1 : Infinity));
  await finish(times(2, () => send("member", 1_000)));
  expect(stats.peak).toBe(1);
  await vi.advanceTimersByTimeAsync(61_000);
  expect((await finish(times(8, () => send("member", 0)))).peak).toBe(8);
});

test("whatever the provider's width and whoever is stopped, every other request is served", async () => {
  const runs = fc.record({
    width: fc.integer({ min: 1, max: 8 }),
    outageMs: fc.nat(60_000),
    retryAfterMs: fc.constantFrom(undefined, 1_000, 12_000),
    sessions: fc.array(fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 3 }), fc.nat(60_000)), {
      maxLength: 10,
    }),
    stops: fc.array(fc.tuple(fc.constantFrom("root", "member"), fc.nat(30_000)), { maxLength: 4 }),
  });
  const property = fc.asyncProperty(runs, async ({ width, outageMs, retryAfterMs, sessions, stops }) => {
    const { session, send, finish } = provider((ms) => (ms < outageMs ? 0 : width), retryAfterMs);
    const stopped = stops.map(([role, afterMs]) => {
      const stop = new AbortController();
      setTimeout(() => stop.abort(), afterMs);
      return send(role, 1_000, stop.signal);
    });
    const { failed } = await finish([...stopped, ...sessions.map((shape) => session(...shape))]);
    expect(failed).toBe(0);
  });
  await fc.assert(property, { seed: 20270101, numRuns: 40 });
});
