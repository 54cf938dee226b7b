/** The workloads by name. Each fills one table. */
import { type Figures, interleave, type Samples } from "./figures.ts";
import { crowd, fanOut, forks, longChild, prefix, spawnAmong, stop } from "./installed.ts";
import { leftovers } from "./leaks.ts";
import { longLogs } from "./long-log.ts";
import { type Route, ROUTES } from "./routes.ts";

interface Workload {
  readonly title: string;
  measure(runs: number): Promise<Samples>;
}

const byRoute =
  (routes: readonly Route[], measure: (route: Route) => Promise<Figures>) =>
  (runs: number): Promise<Samples> =>
    interleave(runs, Object.fromEntries(routes.map((route) => [route, () => measure(route)])));

/** Of stock's children, only those in the background have `report`. */
const REPORTING: readonly Route[] = ["background", "ours"];

export const WORKLOADS = {
  fanout: {
    title: "12 children, replies over 0.3-3 s",
    measure: byRoute(ROUTES, (route) => fanOut(route, false)),
  },
  report: {
    title: "The same, each child also calling `report`",
    measure: byRoute(REPORTING, (route) => fanOut(route, true)),
  },
  fork: {
    title: "3 forks of a 50k-token session, not on the default model",
    measure: byRoute(REPORTING, forks),
  },
  patience: {
    title: "A child that works for ten times `maxWaitMs`",
    measure: byRoute(["ours"], longChild),
  },
  prefix: { title: "Ultra on, two runs in one session", measure: byRoute(["background", "ours"], prefix) },
  "crowd-20": { title: "20 children", measure: byRoute(ROUTES, (route) => crowd(route, 20)) },
  "crowd-200": { title: "200 children", measure: byRoute(ROUTES, (route) => crowd(route, 200)) },
  stored: {
    title: "20 children with 20, then 2,000 stored sessions",
    measure: (runs) =>
      interleave(runs, { "20 stored": () => spawnAmong(20), "2,000 stored": () => spawnAmong(2000) }),
  },
  stop: { title: "Stop with 12 at work", measure: byRoute(["ours"], stop) },
  // Last, because they load DSH into the process that serves the scripted model.
  leaks: { title: "50 runs in a row, then the sessions closed", measure: byRoute(["ours"], leftovers) },
  log: { title: "A log of 10,000, then 100,000 events", measure: longLogs },
} satisfies Record<string, Workload>;

export type WorkloadName = keyof typeof WORKLOADS;
