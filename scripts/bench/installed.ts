/** The workloads that run through an installed `dsh`. Each call is one measurement on a fresh host. */
import { setTimeout as delay } from "node:timers/promises";
import { HANG, numbered, resultOf } from "../support/cast.ts";
import { sharedLength } from "../support/prefix-cache.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Reply } from "../support/script.ts";
import { until } from "../support/until.ts";
import type { Figures } from "./figures.ts";
import type { Route } from "./routes.ts";
import { closedAt, type Job, type Played, QUIET_MS, Stage } from "./stage.ts";
import { storeSessions } from "./stored.ts";

const OTHER_MODEL = { provider: "deepseek-official", model: "deepseek-v4-pro" };
const FORKED_TOKENS = 50_000;
const MAX_WAIT_MS = 500;

const capOf = (count: number): object => ({ maxConcurrentSubagents: count, maxTotalSubagents: count });

const result = (name: string, length = 800): string => resultOf(name).padEnd(length, " A finding.");

const reportOf = (name: string): string => `[report of ${name}]`;

const report = (name: string): Reply => ({ calls: [["report", { output: reportOf(name) }]] });

function reportsHeard({ closing }: Played, names: readonly string[]): number {
  const heard = names.filter((name) => closing.wire.includes(reportOf(name))).length;
  if (heard < names.length) throw new Error(`The root heard ${heard} of ${names.length} reports.`);
  return heard;
}

/** No child is answered until all of them have asked. */
function allAtOnce(names: readonly string[]): Job {
  const asked = new Set<string>();
  const everyone = Promise.withResolvers<void>();
  return {
    names,
    child(name) {
      if (asked.add(name).size === names.length) everyone.resolve();
      return { text: result(name, 100), after: everyone.promise };
    },
  };
}

export async function fanOut(route: Route, reporting: boolean): Promise<Figures> {
  const names = numbered("c", 12);
  await using stage = await Stage.open(route, { config: capOf(names.length) });
  const played = await stage.play({
    names,
    child(name, { step }) {
      const workMs = 300 + (2700 * names.indexOf(name)) / (names.length - 1);
      if (!reporting) return { text: result(name), delayMs: workMs };
      return { ...(step === 0 ? report(name) : { text: result(name) }), delayMs: workMs / 2 };
    },
  });
  return { ...played.figures, ...(reporting && { reports: reportsHeard(played, names) }) };
}

export async function forks(route: Route): Promise<Figures> {
  const names = numbered("c", 3);
  await using stage = await Stage.open(route);
  const session = await stage.dsh.newSession();
  await stage.dsh.rpc("session.selectModel", { sessionId: session, ...OTHER_MODEL });
  await stage.chat(session, "".padEnd(FORKED_TOKENS * 4, "A line of an earlier conversation.\n"));
  const played = await stage.play({
    names,
    session,
    fork: true,
    child: (name, { step }) => ({ ...(step === 0 ? report(name) : { text: result(name) }), delayMs: 300 }),
  });

  const { opening: parent, children } = played;
  if (parent.model !== OTHER_MODEL.model || children.some(({ wire }) => wire.length < FORKED_TOKENS * 4)) {
    throw new Error("The children are not forks of a long session on the chosen model.");
  }
  // A cache of the parent's request alone, so that what siblings share does not count.
  const reused = ({ model, wire }: ModelRequest): number =>
    model === parent.model ? sharedLength(parent.wire, wire) : 0;
  return {
    ...played.figures,
    reports: reportsHeard(played, names),
    parentTokens: parent.wire.length / 4,
    reusedPercent: (100 * Math.min(...children.map(reused))) / parent.wire.length,
  };
}

export async function longChild(): Promise<Figures> {
  await using stage = await Stage.open("ours", { config: { maxWaitMs: MAX_WAIT_MS } });
  let since: number | undefined;
  const { root, children, figures } = await stage.play({
    names: ["c1"],
    child(name, { startedAt, step }) {
      if (startedAt - (since ??= startedAt) >= 10 * MAX_WAIT_MS) return { text: result(name) };
      return { calls: [["glob", { pattern: `part-${step}/*` }]], delayMs: MAX_WAIT_MS / 5 };
    },
  });
  const from = Math.min(...children.map(({ startedAt }) => startedAt));
  const to = Math.max(...children.map(closedAt));
  return {
    requests: figures.requests,
    rootRequests: figures.rootRequests,
    waitsOutlasted: (to - from) / MAX_WAIT_MS,
    rootRequestsMeanwhile: root.filter(({ startedAt }) => from < startedAt && startedAt < to).length,
  };
}

export async function prefix(route: Route): Promise<Figures> {
  await using stage = await Stage.open(route);
  const child = (name: string): Reply => ({ text: result(name) });
  const first = await stage.play({ names: numbered("a", 3), child });
  const second = await stage.play({ names: numbered("b", 3), child, session: first.session });
  const wires = [...first.root, ...second.root].map(({ wire }) => wire);
  return {
    rootRequests: wires.length,
    firstRequestBytes: Buffer.byteLength(first.opening.body ?? ""),
    rewrites: wires.filter((wire, index) => !wire.startsWith(wires[index - 1] ?? "")).length,
  };
}

export async function crowd(route: Route, count: number): Promise<Figures> {
  const names = numbered("c", count);
  await using stage = await Stage.open(route, { config: capOf(count) });
  // These two start a child only when an earlier one has ended.
  const inBatches = route === "foreground" || route === "workflow";
  const job: Job = inBatches ? { names, child: (name) => ({ text: result(name, 100) }) } : allAtOnce(names);
  return (await stage.play(job)).figures;
}

export async function spawnAmong(stored: number): Promise<Figures> {
  const names = numbered("c", 20);
  await using stage = await Stage.open("ours", {
    config: capOf(names.length),
    prepare: (fresh) => storeSessions(fresh, stored),
  });
  const { opening, children, figures } = await stage.play(allAtOnce(names));
  const lastAskedAt = Math.max(...children.map(({ startedAt }) => startedAt));
  return { cpuPerChildMs: figures.cpuPerChildMs, spawnMs: (lastAskedAt - closedAt(opening)) / names.length };
}

export async function stop(): Promise<Figures> {
  const names = numbered("c", 12);
  await using stage = await Stage.open("ours", { config: capOf(names.length) });
  const { session, root, children } = await stage.begin(
    { names, child: () => HANG },
    await stage.dsh.newSession(),
  );
  await until("every child to be at work", () => children.length === names.length);
  await delay(QUIET_MS);
  const open = children.filter((request) => request.closedAt === undefined);
  if (open.length < names.length) throw new Error(`Only ${open.length} requests were open at the Stop.`);

  const pressedAt = performance.now();
  await stage.dsh.cancel(session);
  await until("the requests to close", () => open.every(({ signal }) => signal.aborted));
  await delay(QUIET_MS);
  return {
    atOnce: open.length,
    stopMs: Math.max(...open.map(closedAt)) - pressedAt,
    lateRequests: [...root, ...children].filter(({ startedAt }) => startedAt > pressedAt).length,
  };
}
