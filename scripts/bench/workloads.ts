/** The workloads by name, each with its rows of figures and its targets. */
import { availableParallelism } from "node:os";
import {
  crowd,
  forks,
  longChild,
  manyAgents,
  prefix,
  roomFor,
  spawnAmong,
  stop,
  twelve,
  twelveReporting,
} from "./delegation.ts";
import { type Figures, interleave, type Samples, seriesOf } from "./figures.ts";
import { workspaceOf } from "./files.ts";
import { PROBLEM_COUNT } from "./habits.ts";
import { always, every, type Judge, noted, ratio } from "./judges.ts";
import { leftovers } from "./leaks.ts";
import { longLogs } from "./long-log.ts";
import { OURS, OURS_STRICT, PEER, priceOf } from "./price.ts";
import { builtInReview, type Review, stockReview } from "./review.ts";
import { REAL_BUGS } from "./reviewers.ts";
import type { Route } from "./routes.ts";

interface Workload {
  readonly title: string;
  /** The repetitions, unless `--runs` is given. Short workloads that move with the machine have more than one. */
  readonly runs?: number;
  measure(runs: number): Promise<Samples>;
  readonly targets: Readonly<Record<string, Judge>>;
}

const rows =
  (measures: Readonly<Record<string, () => Promise<Figures>>>) =>
  (runs: number): Promise<Samples> =>
    interleave(runs, measures);

const byRoute = (routes: readonly Route[], measure: (route: Route) => Promise<Figures>) =>
  rows(Object.fromEntries(routes.map((route) => [route, () => measure(route)])));

/** What "does not grow" and "linear" leave for noise, at ten to a hundred times the size. */
const FLAT = 1.2;
const LINEAR = 1.5;

/** DSH's default pool lets 8 agents work at once, and so that is the plugin's width too. */
const WIDE = "workflow, 8 wide";
const STOCK_WIDTH = Math.min(16, Math.max(1, availableParallelism() - 2));
const atStockWidth = (judge: Judge): Judge =>
  noted(judge, `stock runs ${STOCK_WIDTH === 1 ? "one agent" : `${STOCK_WIDTH} agents`} at a time here`);

const zero = (value: number): boolean => value === 0;
const twoRootRequests = always("/ultra", "rootRequests", (count) => count === 2);
const allBugs = (row: string): Judge =>
  every(
    always(row, "bugs", (count) => count === REAL_BUGS.length),
    always(row, "falseAlarms", zero),
  );

function reviewWorkload(title: string, review: Review): Workload {
  const STOPPED = "/ultracode, stopped";
  return {
    title,
    async measure(runs) {
      const whole = await interleave(runs, {
        workflow: () => stockReview(review),
        [WIDE]: () => stockReview(review, 8),
        "/ultracode": () => builtInReview(review),
      });
      const stopAt = 0.8 * seriesOf(whole, "/ultracode", "cents").median;
      return { ...whole, ...(await interleave(runs, { [STOPPED]: () => builtInReview(review, stopAt) })) };
    },
    targets: {
      "At most 0.5x stock's cost": ratio(0.5, "cents", "/ultracode", ["workflow", WIDE]),
      "At most 0.25x stock's time": atStockWidth(ratio(0.25, "wallSeconds", "/ultracode", ["workflow"])),
      "The same bugs confirmed": every(...["workflow", WIDE, "/ultracode", STOPPED].map(allBugs)),
      "Stopped at 80% and finished, at most 1.1x the cost": ratio(1.1, "cents", STOPPED, ["/ultracode"]),
    },
  };
}

function crowdWorkload(count: number, runs: number): Workload {
  return {
    title: `${count} children at once`,
    runs,
    measure: byRoute(["subagent", "workflow", "/ultra"], (route) => crowd(route, count)),
    targets: {
      "CPU per child within 1.2x of the cheapest stock route": ratio(1.2, "cpuPerAgentMs", "/ultra", [
        "subagent",
        "workflow",
      ]),
      "CPU per child within 1.2x of `subagent`": ratio(1.2, "cpuPerAgentMs", "/ultra", ["subagent"]),
      "Memory within 1.1x of `subagent`": ratio(1.1, "peakMb", "/ultra", ["subagent"]),
    },
  };
}

const UNANIMOUS: Review = { depth: "high", finders: 4, overlap: 4 };
const FILE_COUNTS = ["500 files", "5,000 files", "50,000 files"] as const;

export const WORKLOADS: Readonly<Record<string, Workload>> = {
  "review-high": reviewWorkload("Review at `high`", { depth: "high", finders: 4, overlap: 2 }),
  "review-overlap": {
    title: "The same, if every finder reports every problem",
    measure: rows({ [WIDE]: () => stockReview(UNANIMOUS, 8), "/ultracode": () => builtInReview(UNANIMOUS) }),
    targets: {
      "At most 0.5x stock's cost": ratio(0.5, "cents", "/ultracode", [WIDE]),
      "The same bugs confirmed": every(allBugs(WIDE), allBugs("/ultracode")),
    },
  },
  "review-ultra": reviewWorkload("Review at `ultra`", { depth: "ultra", finders: 8, overlap: 4 }),
  "review-peer": {
    title: "A headless review of commit 3e813df",
    measure: rows(priceOf("3e813df")),
    targets: {
      "No dearer than open-code-review": ratio(1, "cents", OURS, [PEER]),
      "The same problems reported": every(
        ...[PEER, OURS, OURS_STRICT].map((row) => always(row, "bugs", (count) => count === PROBLEM_COUNT)),
      ),
    },
  },
  workflow: {
    title: "A workflow of 12 agents",
    measure: rows({
      workflow: () => twelve("workflow"),
      [WIDE]: () => twelve("workflow", { stockWidth: 8 }),
      "/ultracode": () => twelve("/ultracode"),
    }),
    targets: {
      "At most 0.25x stock's time": atStockWidth(ratio(0.25, "wallSeconds", "/ultracode", ["workflow"])),
      "Within 1.05x of stock at our width": ratio(1.05, "wallSeconds", "/ultracode", [WIDE]),
    },
  },
  fanout: {
    title: "12 children",
    measure: byRoute(["subagent", "workflow", "/ultra"], (route) => twelve(route, roomFor(12))),
    targets: {
      "2 root requests": twoRootRequests,
      "No dearer than the cheapest stock route": ratio(1, "cents", "/ultra", ["subagent", "workflow"]),
      "Root tokens at most 0.15x those of `subagent`": ratio(0.15, "rootTokens", "/ultra", ["subagent"]),
      "Total tokens no more than any stock route": ratio(1, "totalTokens", "/ultra", [
        "subagent",
        "workflow",
      ]),
      "Time within 1.05x of the fastest stock route": ratio(1.05, "wallSeconds", "/ultra", [
        "subagent",
        "workflow",
      ]),
    },
  },
  agents: {
    title: "100, then 1,000 workflow agents",
    measure: rows({
      "workflow, 100": () => manyAgents("workflow", 100),
      "/ultracode, 100": () => manyAgents("/ultracode", 100),
      "workflow, 1,000": () => manyAgents("workflow", 1000),
      "/ultracode, 1,000": () => manyAgents("/ultracode", 1000),
    }),
    targets: {
      "CPU per agent no more than stock's": every(
        ...["100", "1,000"].map((size) =>
          ratio(1, "cpuPerAgentMs", `/ultracode, ${size}`, [`workflow, ${size}`]),
        ),
      ),
      "CPU per agent flat within 1.2x": ratio(FLAT, "cpuPerAgentMs", "/ultracode, 1,000", [
        "/ultracode, 100",
      ]),
      "Memory within 1.1x of stock's": every(
        ...["100", "1,000"].map((size) => ratio(1.1, "peakMb", `/ultracode, ${size}`, [`workflow, ${size}`])),
      ),
    },
  },
  files: {
    title: "A copy, the start of a review, and a fingerprint",
    measure: rows(
      Object.fromEntries(FILE_COUNTS.map((row, index) => [row, () => workspaceOf(500 * 10 ** index)])),
    ),
    targets: {
      "From Enter to a finder's request, within 1.2x of one copy": every(
        ...FILE_COUNTS.slice(1).map((row) => ratio(1.2, "reviewMs", row, [row], "copyMs")),
      ),
      "Linear: ten times the files take at most 15x": every(
        ratio(10 * LINEAR, "copyMs", FILE_COUNTS[2], [FILE_COUNTS[1]]),
        ratio(10 * LINEAR, "reviewMs", FILE_COUNTS[2], [FILE_COUNTS[1]]),
        ratio(10 * LINEAR, "resumeMs", FILE_COUNTS[2], [FILE_COUNTS[1]]),
      ),
      "DSH answers within 100 ms meanwhile": every(
        ...FILE_COUNTS.map((row) => always(row, "longestWaitMs", (ms) => ms <= 100)),
      ),
    },
  },
  report: {
    title: "12 children that each send a message first",
    measure: byRoute(["subagent", "/ultra"], twelveReporting),
    targets: {
      "Still 2 root requests": every(
        twoRootRequests,
        always("/ultra", "reports", (count) => count === 12),
      ),
    },
  },
  fork: {
    title: "3 forks of a 50k-token session, on Pro",
    measure: byRoute(["subagent", "/ultra"], forks),
    targets: {
      "They share 98% of the parent's request, and can report": every(
        always("/ultra", "sharedPercent", (share) => share >= 98),
        always("/ultra", "reports", (count) => count === 3),
      ),
    },
  },
  patience: {
    title: "A child that works for ten times `maxWaitMs`",
    measure: byRoute(["/ultra"], longChild),
    targets: {
      "No root request while it works": every(
        always("/ultra", "rootRequestsMeanwhile", zero),
        always("/ultra", "waitsOutlasted", (times) => times >= 10),
      ),
    },
  },
  prefix: {
    title: "Two runs in one session",
    measure: byRoute(["subagent", "/ultra"], prefix),
    targets: {
      "The first request is no larger than stock's": ratio(1, "firstRequestTokens", "/ultra", ["subagent"]),
      "Each later request extends the one before": always("/ultra", "rewrites", zero),
    },
  },
  "crowd-20": crowdWorkload(20, 3),
  "crowd-200": crowdWorkload(200, 1),
  stored: {
    title: "20 children among stored sessions",
    measure: rows({ "20 stored": () => spawnAmong(20), "2,000 stored": () => spawnAmong(2000) }),
    targets: {
      "The time to spawn is flat within 1.2x": ratio(FLAT, "spawnMs", "2,000 stored", ["20 stored"]),
    },
  },
  stop: {
    title: "Stop with 12 at work",
    measure: byRoute(["/ultra", "/ultracode"], stop),
    targets: {
      "Every request closes within 100 ms": every(
        ...["/ultra", "/ultracode"].flatMap((row) => [
          always(row, "stopMs", (ms) => ms <= 100),
          always(row, "lateRequests", zero),
        ]),
      ),
    },
  },
  // Last, because they load DSH into the process that serves the scripted model.
  leaks: {
    title: "50 runs in a row",
    measure: rows({ "both modes": leftovers }),
    targets: {
      "Nothing is left": every(
        ...(["trees", "workers", "timers", "listeners", "copies"] as const).map((kind) =>
          always("both modes", kind, zero),
        ),
      ),
    },
  },
  log: {
    title: "A long log",
    measure: longLogs,
    targets: {
      "Our time per step is flat within 1.2x": ratio(FLAT, "ownStepMs", "100,000 events", ["10,000 events"]),
      "Our time per step is under 1 ms": every(
        ...["10,000 events", "100,000 events"].map((row) => always(row, "ownStepMs", (ms) => ms < 1)),
      ),
      "Folding is linear within 1.5x": ratio(LINEAR, "foldPerEventNs", "100,000 events", ["10,000 events"]),
    },
  },
};
