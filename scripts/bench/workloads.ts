/** The workloads by name, each with its rows of figures and its targets. */
import { availableParallelism } from "node:os";
import { typedCommands } from "./commands.ts";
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
import { type Figures, interleave, type Metric, type Samples, seriesOf } from "./figures.ts";
import { workspaceOf } from "./files.ts";
import { always, every, type Judge, noted, ratio } from "./judges.ts";
import { leftovers } from "./leaks.ts";
import { longLogs } from "./long-log.ts";
import { EARLIER, earlierPrice, OURS, PEER, priceOf } from "./price.ts";
import { calledReview, type Review, stockReview, typedReview } from "./review.ts";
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

/** The typed review, whole and stopped, against the row `stock`, which is one of `others`. */
function reviewWorkload(
  title: string,
  review: Review,
  stock: string,
  others: Readonly<Record<string, () => Promise<Figures>>>,
  targets: Workload["targets"] = {},
): Workload {
  const STOPPED = `${OURS}, stopped`;
  return {
    title,
    async measure(runs) {
      const whole = await interleave(runs, { ...others, [OURS]: () => typedReview(review) });
      const stopAt = 0.8 * seriesOf(whole, OURS, "cents").median;
      return { ...whole, ...(await interleave(runs, { [STOPPED]: () => typedReview(review, stopAt) })) };
    },
    targets: {
      "At most 0.3x stock's cost": ratio(0.3, "cents", OURS, [stock]),
      ...targets,
      "The same bugs confirmed": every(...[...Object.keys(others), OURS, STOPPED].map(allBugs)),
      "Stopped at 80% and finished, at most 1.1x the cost": ratio(1.1, "cents", STOPPED, [OURS]),
    },
  };
}

function commitWorkload(
  commit: string,
  lines: string,
  targets: Workload["targets"] = {},
  others: Readonly<Record<string, () => Promise<Figures>>> = {},
): Workload {
  const measures = { ...priceOf(commit), ...others };
  return {
    title: `A headless review of ${lines} lines, ${commit}`,
    measure: rows(measures),
    targets: {
      ...targets,
      "Every problem is reported": every(...Object.keys(measures).map((row) => always(row, "missed", zero))),
    },
  };
}

const HIGH: Review = { depth: "high", finders: 4, overlap: 2 };
const ULTRA: Review = { depth: "ultra", finders: 8, overlap: 4 };
const READ_ONCE = `${OURS}, files read once`;
const NO_DEARER = { "No dearer than open-code-review": ratio(1, "cents", OURS, [PEER]) };
const onBothProjects = (command: string, metric: Metric): Judge =>
  every(...["small", "large"].map((size) => always(`${command}, ${size}`, metric, zero)));

function crowdWorkload(count: number, runs: number): Workload {
  return {
    title: `${count} children at once`,
    runs,
    measure: byRoute(["subagent", "/ultra"], (route) => crowd(route, count)),
    targets: {
      "CPU per child within 1.2x of `subagent`": ratio(1.2, "cpuPerAgentMs", "/ultra", ["subagent"]),
      "Memory within 1.1x of `subagent`": ratio(1.1, "peakMb", "/ultra", ["subagent"]),
    },
  };
}

const FILE_COUNTS = ["5,000 files", "50,000 files"] as const;

export const WORKLOADS: Readonly<Record<string, Workload>> = {
  "review-high": reviewWorkload(
    "Review at `high`",
    HIGH,
    "workflow",
    {
      workflow: () => stockReview(HIGH),
      "/ultracode": () => calledReview(HIGH),
      [READ_ONCE]: () => typedReview({ ...HIGH, checkersReadOnce: true }),
    },
    {
      "The same, if a checker fetches no file that it has in full": ratio(0.3, "cents", READ_ONCE, [
        "workflow",
      ]),
      "At most 0.25x stock's time": atStockWidth(ratio(0.25, "wallSeconds", OURS, ["workflow"])),
    },
  ),
  "review-ultra": reviewWorkload("Review at `ultra`", ULTRA, WIDE, { [WIDE]: () => stockReview(ULTRA, 8) }),
  "review-small": commitWorkload("cad2581", "33"),
  "review-medium": commitWorkload(
    "3e813df",
    "315",
    {
      ...NO_DEARER,
      "At most 0.4x the cost of 0.2.0": ratio(0.4, "cents", OURS, [EARLIER]),
      "At most 0.6x the requests of 0.2.0": ratio(0.6, "requests", OURS, [EARLIER]),
    },
    { [EARLIER]: () => earlierPrice("3e813df") },
  ),
  "review-large": commitWorkload("9ccad78", "6,465", NO_DEARER),
  commands: {
    title: "Preview, review, review again, fix and apply",
    measure: typedCommands,
    targets: {
      "The preview and `apply` make no request": every(
        onBothProjects("preview", "requests"),
        onBothProjects("apply", "requests"),
      ),
      "With nothing changed, a review starts no agent": onBothProjects("review again", "agents"),
    },
  },
  workflow: {
    title: "A workflow of 12 agents",
    measure: rows({
      [WIDE]: () => twelve("workflow", { stockWidth: 8 }),
      "/ultracode": () => twelve("/ultracode"),
    }),
    targets: {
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
      "CPU per agent within 1.1x of stock's": every(
        ...["100", "1,000"].map((size) =>
          ratio(1.1, "cpuPerAgentMs", `/ultracode, ${size}`, [`workflow, ${size}`]),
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
      Object.fromEntries(FILE_COUNTS.map((row, index) => [row, () => workspaceOf(5000 * 10 ** index)])),
    ),
    targets: {
      "From Enter to a finder's request, within 1.2x of one copy": every(
        ...FILE_COUNTS.map((row) => ratio(1.2, "reviewMs", row, [row], "copyMs")),
      ),
      "Linear: ten times the files take at most 15x": every(
        ratio(10 * LINEAR, "copyMs", FILE_COUNTS[1], [FILE_COUNTS[0]]),
        ratio(10 * LINEAR, "reviewMs", FILE_COUNTS[1], [FILE_COUNTS[0]]),
        ratio(10 * LINEAR, "resumeMs", FILE_COUNTS[1], [FILE_COUNTS[0]]),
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
  "crowd-20": crowdWorkload(20, 5),
  "crowd-200": crowdWorkload(200, 3),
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
