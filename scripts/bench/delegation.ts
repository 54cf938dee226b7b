/** The workloads in which a root hands out plain tasks. Each call is one measurement on a fresh host. */
import { setTimeout as delay } from "node:timers/promises";
import { HANG, names, resultOf } from "../support/cast.ts";
import { sharedLength } from "../support/prefix-cache.ts";
import type { ModelRequest } from "../support/request.ts";
import { type Reply, tokensIn } from "../support/script.ts";
import { until } from "../support/until.ts";
import type { Figures } from "./figures.ts";
import { goalFor, type Job, playJob, type Route, scriptFor, stageFor, warmUp } from "./routes.ts";
import { closedAt, type Measured, QUIET_MS, type Setup, Stage } from "./stage.ts";
import { storeSessions } from "./stored.ts";

const OTHER_MODEL = { provider: "deepseek-official", model: "deepseek-v4-pro" };
const FORKED_TOKENS = 50_000;
const MAX_WAIT_MS = 500;
const TWELVE = names(12);

/** Lets this many agents work at once by any route. */
export const roomFor = (count: number): Setup => ({
  config: { maxConcurrentSubagents: count, maxTotalSubagents: count },
  pool: count + 4,
  stockWidth: count,
});

const result = (name: string, length = 800): string => resultOf(name).padEnd(length, " A finding.");

const reportOf = (name: string): string => `[report of ${name}]`;

/** The child tells the root something in its first step, and gives its result in the second. */
function reporting({ who, step }: ModelRequest, root: string): Reply {
  return step > 0
    ? { text: result(who) }
    : { calls: [["send_message", { agent_id: root, message: reportOf(who) }]] };
}

function reportsHeard({ closing }: Measured, children: readonly string[]): number {
  return children.filter((name) => closing.wire.includes(reportOf(name))).length;
}

/** No child is answered until all of them have asked. */
function allAtOnce(children: readonly string[]): Job {
  const asked = new Set<string>();
  const everyone = Promise.withResolvers<void>();
  return {
    names: children,
    agent({ who }) {
      if (asked.add(who).size === children.length) everyone.resolve();
      return { text: result(who, 100), after: everyone.promise };
    },
  };
}

const workMs = (name: string): number => 300 + (2700 * TWELVE.indexOf(name)) / (TWELVE.length - 1);

export async function twelve(route: Route, setup?: Setup): Promise<Figures> {
  await using stage = await stageFor(route, setup);
  const job: Job = { names: TWELVE, agent: ({ who }) => ({ text: result(who), delayMs: workMs(who) }) };
  return (await playJob(stage, route, job)).figures;
}

export async function twelveReporting(route: Route): Promise<Figures> {
  await using stage = await stageFor(route, roomFor(12));
  const played = await playJob(stage, route, {
    names: TWELVE,
    agent: (request, root) => ({ ...reporting(request, root), delayMs: workMs(request.who) / 2 }),
  });
  return { ...played.figures, reports: reportsHeard(played, TWELVE) };
}

export async function forks(route: Route): Promise<Figures> {
  const children = names(3);
  await using stage = await stageFor(route);
  const session = await stage.dsh.newSession();
  await stage.dsh.rpc("session.selectModel", { sessionId: session, ...OTHER_MODEL });
  await stage.chat(session, "".padEnd(FORKED_TOKENS * 4, "A line of an earlier conversation.\n"));
  const played = await playJob(stage, route, {
    names: children,
    session,
    fork: true,
    agent: (request, root) => ({ ...reporting(request, root), delayMs: 300 }),
  });

  const { opening: parent, log } = played;
  if (
    parent.model !== OTHER_MODEL.model ||
    log.members.some(({ wire }) => tokensIn(wire.length) < FORKED_TOKENS)
  ) {
    throw new Error("The children are not forks of a long session on the chosen model.");
  }
  // Against the parent's request alone, so that what siblings share does not count.
  const shared = log.members.map(({ model, wire }) =>
    model === parent.model ? sharedLength(parent.wire, wire) : 0,
  );
  return {
    ...played.figures,
    reports: reportsHeard(played, children),
    sharedPercent: (100 * Math.min(...shared)) / parent.wire.length,
  };
}

export async function longChild(): Promise<Figures> {
  await using stage = await stageFor("/ultra", { config: { maxWaitMs: MAX_WAIT_MS, maxAgentSteps: 0 } });
  let since: number | undefined;
  const { log } = await playJob(stage, "/ultra", {
    names: ["c1"],
    agent({ who, startedAt, step }) {
      if (startedAt - (since ??= startedAt) >= 10 * MAX_WAIT_MS) return result(who);
      return { calls: [["glob", { pattern: `part-${step}/*` }]], delayMs: MAX_WAIT_MS / 5 };
    },
  });
  const from = Math.min(...log.members.map(({ startedAt }) => startedAt));
  const to = Math.max(...log.members.map(closedAt));
  return {
    waitsOutlasted: (to - from) / MAX_WAIT_MS,
    rootRequestsMeanwhile: log.roots.filter(({ startedAt }) => from < startedAt && startedAt < to).length,
  };
}

export async function prefix(route: Route): Promise<Figures> {
  await using stage = await stageFor(route);
  const agent = ({ who }: ModelRequest): string => result(who);
  const first = await playJob(stage, route, { names: names(3, "a"), agent });
  const second = await playJob(stage, route, { names: names(3, "b"), agent, session: first.session });
  const wires = [...first.log.roots, ...second.log.roots].map(({ wire }) => wire);
  return {
    firstRequestTokens: tokensIn(first.opening.wire.length),
    rewrites: wires.filter((wire, index) => !wire.startsWith(wires[index - 1] ?? "")).length,
  };
}

export async function crowd(route: Route, count: number): Promise<Figures> {
  await using stage = await stageFor(route, roomFor(count));
  return (await playJob(stage, route, allAtOnce(names(count)))).figures;
}

/** One workflow whose agents answer at once, 8 at a time, which is all that DSH's pool allows by default. */
export async function manyAgents(route: Route, count: number): Promise<Figures> {
  await using stage = await stageFor(route, { config: { maxWorkflowAgents: count }, stockWidth: 8 });
  return (await playJob(stage, route, { names: names(count), agent: ({ who }) => resultOf(who) })).figures;
}

export async function spawnAmong(stored: number): Promise<Figures> {
  const children = names(20);
  await using stage = await Stage.open(roomFor(children.length));
  await storeSessions(stage, stored);
  await warmUp(stage, "/ultra");
  const { opening, log } = await playJob(stage, "/ultra", allAtOnce(children));
  const lastAskedAt = Math.max(...log.members.map(({ startedAt }) => startedAt));
  return { spawnMs: (lastAskedAt - closedAt(opening)) / children.length };
}

export async function stop(route: Route): Promise<Figures> {
  await using stage = await stageFor(route, roomFor(12));
  const session = await stage.dsh.newSession();
  const job: Job = { names: TWELVE, agent: () => HANG };
  const log = stage.cast(scriptFor(route, job, session));
  await stage.type(session, goalFor(route, job));
  await until("every agent to be at work", () => log.members.length === TWELVE.length);
  await delay(QUIET_MS);
  const open = [...log.inFlight];
  if (open.length !== TWELVE.length) throw new Error(`${open.length} requests were open at the Stop.`);

  const pressedAt = performance.now();
  await stage.dsh.cancel(session);
  await until("the requests to close", () => open.every(({ signal }) => signal.aborted));
  await delay(QUIET_MS);
  return {
    stopMs: Math.max(...open.map(closedAt)) - pressedAt,
    lateRequests: log.requests.filter(({ startedAt }) => startedAt > pressedAt).length,
  };
}
