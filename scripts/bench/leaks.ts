/** What is left after many runs of every kind, once their sessions are closed. A scenario test runs this too. */
import { createHook } from "node:async_hooks";
import { globSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { queryObjects } from "node:v8";
import type { Worker } from "node:worker_threads";
import { AgentTree } from "../../src/host/agents/tree.ts";
import { UltraSession } from "../../src/host/ultra/session.ts";
import { agentsFor, HANG, play, spawn, taskFor, wait } from "../support/cast.ts";
import { until } from "../support/until.ts";
import type { Call } from "../support/wire.ts";
import type { Figures } from "./figures.ts";
import { type Chat, type Loop, startLoop } from "./loop.ts";

const SESSIONS = 5;
/** Closing may take this long. It is shorter than any timer of ours, so one that was not cleared is still there. */
const SETTLE_MS = 4000;

const KINDS = ["timers", "workers", "listeners", "copies", "trees"] as const;
type Kind = (typeof KINDS)[number];
type Counters = Disposable & Record<Kind, () => number>;

const ultra = (name: string, access = "read"): Call[] => [spawn(name, { access }), wait()];

/** Each run is a typed line and the root's reply. A member whose name begins with `hung` never answers. */
const RUNS: readonly (readonly [line: string, calls: Call[]])[] = [
  ["/ultracode high Go.", [agentsFor([taskFor("a")])]],
  ["/ultracode high Go.", [agentsFor([taskFor("hung")])]],
  ["/ultracode high Go.", [agentsFor([taskFor("b")])]],
  ["/ultra Go.", ultra("a")],
  ["/ultra Go.", ultra("hung1")],
  ["/ultra Go.", ultra("b", "copy")],
  ["/ultra Go.", ultra("hung2", "copy")],
  ["/ultra Go.", ultra("c")],
  ["/ultra Go.", ultra("d")],
  ["/ultra Go.", ultra("hung3", "copy")],
];

/** Stops each run that hangs, except the last, which is still at work when the session closes. */
async function useSession({ model }: Loop, chat: Chat, onHung: () => void): Promise<void> {
  for (const run of RUNS) {
    const [line, calls] = run;
    const replies = [calls];
    const members = play([], ({ who }) => (who.startsWith("hung") ? HANG : undefined));
    model.requests.length = 0;
    model.script = (request) => (request.who === "root" ? (replies.shift() ?? "Done.") : members(request));
    await chat.type(line);
    const { who } = await until("a member's request", () => {
      if (model.members.length > 0 || model.roots.length < 2) return model.members[0];
      throw new Error(`No member started: ${model.roots[1]?.last}`);
    });
    if (who.startsWith("hung")) {
      onHung();
      if (run === RUNS.at(-1)) return;
      await chat.type("/ultracode-run stop");
    }
    await chat.root.whenIdle();
  }
}

/** Counts what exists. Timers count if the plugin's own code started them. */
function watch(loop: Loop): Counters {
  const timers = new Set<number>();
  const workers = new Set<number>();
  const hook = createHook({
    init(id, type) {
      if (type !== "Timeout") return;
      const frames = new Error().stack?.split("\n").slice(2) ?? [];
      if (frames.find((frame) => /\.[jt]s:/.test(frame))?.includes("/src/host/")) timers.add(id);
    },
    destroy: (id) => void timers.delete(id),
  }).enable();
  const onWorker = (worker: Worker): void => {
    const { threadId } = worker;
    if (threadId < 0) return;
    workers.add(threadId);
    worker.once("exit", () => workers.delete(threadId));
  };
  process.on("worker", onWorker);

  // Each query collects the garbage first. A tree is held as two objects.
  const trees = (): number =>
    Math.max(...[AgentTree, UltraSession].map((kind) => queryObjects(kind, { format: "count" })));
  const listeners = (): number => Object.values(loop.ctx.events._hooks).flat().length;
  const listenersBefore = listeners();
  return {
    trees,
    workers: () => workers.size,
    timers: () => timers.size,
    listeners: () => listeners() - listenersBefore,
    copies: () => globSync(["**/tracker", ".*/**/tracker"], { cwd: loop.home }).length,
    [Symbol.dispose]() {
      hook.disable();
      process.off("worker", onWorker);
    },
  };
}

/** A function of its own, so that no variable holds a session afterwards. */
async function useSessions(loop: Loop, counters: Counters): Promise<void> {
  const unseen = new Set<Kind>(["trees", "workers", "timers", "copies"]);
  for (let session = 0; session < SESSIONS; session += 1) {
    await using chat = await loop.open();
    await useSession(loop, chat, () => {
      for (const kind of unseen) if (counters[kind]() > 0) unseen.delete(kind);
    });
  }
  if (unseen.size > 0) throw new Error(`The count misses the ${[...unseen].join(" and ")} of runs at work.`);
}

/** The plugin adds one listener for its whole life when it sees its first agent. */
async function warmUp(loop: Loop): Promise<void> {
  await using chat = await loop.open();
  await chat.type("/ultra Say hello.");
  await chat.root.whenIdle();
}

export async function leftovers(): Promise<Figures> {
  await using loop = await startLoop();
  await warmUp(loop);
  using counters = watch(loop);
  await useSessions(loop, counters);
  // A request holds on to its agent.
  loop.model.requests.length = 0;

  const left: Figures = {};
  for (const kind of KINDS) {
    const deadline = performance.now() + SETTLE_MS;
    while ((left[kind] = counters[kind]()) > 0 && performance.now() < deadline) await delay(100);
  }
  return left;
}
