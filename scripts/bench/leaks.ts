/** What is left in memory after many runs, once their sessions are closed. */
import { createHook } from "node:async_hooks";
import { setTimeout as delay } from "node:timers/promises";
import { queryObjects } from "node:v8";
import { AgentTree } from "../../src/host/tree/agent-tree.ts";
import { UltraSession } from "../../src/host/ultra/session.ts";
import type { Figures } from "./figures.ts";
import { type Loop, SOURCE, startLoop } from "./loop.ts";

const SESSIONS = 5;
const RUNS_EACH = 10;
/** Lets closing finish. It is shorter than any timer of ours, so one that was not cleared is still there. */
const SETTLE_MS = 100;

/** Collects the garbage first. A tree is held as two objects. */
const liveTrees = (): number =>
  Math.max(...[AgentTree, UltraSession].map((kind) => queryObjects(kind, { format: "count" })));

const listenersOf = ({ ctx }: Loop): number => Object.values(ctx.events._hooks).flat().length;

/** A function of its own, so that no variable holds a session afterwards. */
async function useSessions(loop: Loop, treesBefore: number): Promise<void> {
  await using chats = new AsyncDisposableStack();
  for (let session = 0; session < SESSIONS; session += 1) {
    const chat = chats.use(await loop.open());
    while (chat.runs < RUNS_EACH) await chat.run();
  }
  if (liveTrees() - treesBefore < SESSIONS) throw new Error("The count misses the trees of open sessions.");
}

export async function leftovers(): Promise<Figures> {
  await using loop = await startLoop();
  const before = { trees: liveTrees(), listeners: listenersOf(loop) };
  const timers = new Set<number>();
  let timersStarted = 0;
  const hook = createHook({
    init(id, type) {
      if (type !== "Timeout") return;
      const caller = new Error().stack
        ?.split("\n")
        .find((frame) => /file:/.test(frame) && !frame.includes(import.meta.url));
      if (!caller?.includes(SOURCE)) return;
      timers.add(id);
      timersStarted += 1;
    },
    destroy: (id) => void timers.delete(id),
  }).enable();
  try {
    await useSessions(loop, before.trees);
    await delay(SETTLE_MS);
  } finally {
    hook.disable();
  }
  if (timersStarted === 0) throw new Error("The count misses the plugin's timers.");
  return {
    runs: SESSIONS * RUNS_EACH,
    timersStarted,
    treesLeft: liveTrees() - before.trees,
    listenersLeft: listenersOf(loop) - before.listeners,
    timersLeft: timers.size,
  };
}
