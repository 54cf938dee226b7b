import { expect, test, vi } from "vitest";
import { interleave, seriesOf } from "../../scripts/bench/figures.ts";
import { SOURCE } from "../../scripts/bench/loop.ts";
import { ownMs } from "../../scripts/bench/own-time.ts";
import { WORKLOADS } from "../../scripts/bench/workloads.ts";

const runsOf = (metric, ...values) => values.map((value) => ({ [metric]: value }));

test("a figure is its median, with the range where the runs differ", () => {
  const textOf = (...values) =>
    seriesOf({ ours: runsOf("rootTokens", ...values) }, "ours", "rootTokens").text;
  expect(textOf(900, 10_000, 80)).toBe("900 (80-10,000)");
  expect(textOf(2, 10, 4, 6)).toBe("5 (2-10)");
  expect(textOf(7, 7)).toBe("7");
});

test("no target is judged from a figure that was not measured", () => {
  const judges = Object.values(WORKLOADS).flatMap(({ targets }) => Object.values(targets));
  expect(judges.length).toBeGreaterThan(10);
  for (const judge of judges) expect(() => judge({ ours: [{}] })).toThrow("was not measured");
});

test("wall time is held against the fastest stock route", () => {
  const judge = WORKLOADS.fanout.targets["Time within 1.05x of the fastest stock route"];
  const wall = (seconds) => runsOf("wallSeconds", seconds);
  const stock = { subagent: wall(5), workflow: wall(4) };
  expect(judge({ ...stock, "/ultra": wall(4.1) }).met).toBe(true);
  expect(judge({ ...stock, "/ultra": wall(4.4) })).toEqual({
    met: false,
    measured: "1.10x",
  });
});

test("a count must hold in every run", () => {
  const judge = WORKLOADS.fanout.targets["2 root requests"];
  expect(judge({ "/ultra": runsOf("rootRequests", 2, 2, 2) }).met).toBe(true);
  expect(judge({ "/ultra": runsOf("rootRequests", 2, 3, 2) }).met).toBe(false);
});

test("rows take turns, and each repetition starts with the next one", async () => {
  using _ = vi.spyOn(console, "error").mockReturnValue();
  let clock = 0;
  const measure = async () => ({ requests: (clock += 1) });
  expect(await interleave(3, { a: measure, b: measure })).toEqual({
    a: runsOf("requests", 1, 4, 5),
    b: runsOf("requests", 2, 3, 6),
  });
});

test("our time includes what we call, and leaves out our callers and what we hand on", () => {
  const stack = [
    ["waterfall", "dsh"],
    ["listener", SOURCE],
    ["append", "dsh"],
    ["handOn", "bench"],
    ["next", "dsh"],
    ["inner", SOURCE],
  ];
  const profile = {
    nodes: stack.map(([functionName, url], id) => ({
      id,
      callFrame: { functionName, url },
      children: [id + 1],
    })),
    samples: [0, 1, 2, 3, 4, 5],
    timeDeltas: [1000, 2000, 4000, 8000, 16_000, 32_000],
  };
  expect(ownMs(profile)).toBe(2 + 4 + 32);
  expect(ownMs(profile, ["append"])).toBe(2 + 32);
});
