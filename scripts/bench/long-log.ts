/** What a step and a fold cost us on a long log, which real runs have written. */
import { levelFold } from "../../src/host/level/fold.ts";
import { runFold } from "../../src/host/store/run-fold.ts";
import { keptFold } from "../../src/host/store/unread-fold.ts";
import { type Figures, interleave, type Samples } from "./figures.ts";
import { type Chat, startLoop, STEPS_PER_RUN } from "./loop.ts";
import { markHandovers, ownMs, profile } from "./own-time.ts";

const PROFILED_RUNS = 12;
const FOLDS = 9;
const SHORT = 10_000;
const LONG = 100_000;
/** We call these to start a child and a turn. Each scans the log, as it does for any caller. */
const STARTS = ["startContinuable", "steer"];

async function grow(chat: Chat, events: number): Promise<void> {
  while (chat.root.session.seq < events) await chat.run();
}

/**
 * The passes that opening a session makes over its log. The long log is folded in pieces of `events`, so
 * that both sizes read the same memory and a short log gains nothing from the processor's cache.
 */
function foldMs({ root }: Chat, events: number): number {
  const logs = Array.from({ length: LONG / events }, (_, index) =>
    root.session.events.slice(index * events, (index + 1) * events),
  );
  const startedAt = performance.now();
  for (const log of logs) {
    log.reduce((state, event) => levelFold.apply(state, event), levelFold.init());
    const { earlier } = log.reduce((state, event) => runFold.apply(state, event), runFold.init());
    log.reduce((state, event) => keptFold.apply(state, event), keptFold.init());
    if (earlier.length === 0) throw new Error("The fold found no runs in the log.");
  }
  return (performance.now() - startedAt) / logs.length;
}

function folding(chat: Chat, events: number): Figures {
  const fastest = Math.min(...Array.from({ length: FOLDS }, () => foldMs(chat, events)));
  return { foldMs: fastest, foldPerEventNs: (fastest * 1e6) / events };
}

async function stepping(chat: Chat): Promise<Figures> {
  const size = { events: chat.root.session.seq, runs: chat.runs };
  let wholeMs = 0;
  const profiled = await profile(async () => {
    const startedAt = performance.now();
    for (let run = 0; run < PROFILED_RUNS; run += 1) await chat.run();
    wholeMs = performance.now() - startedAt;
  });
  const own = ownMs(profiled, STARTS);
  if (own === 0) throw new Error("The profile holds none of the plugin's functions.");
  const steps = PROFILED_RUNS * STEPS_PER_RUN;
  return {
    ...size,
    ownStepMs: own / steps,
    withStartsMs: ownMs(profiled) / steps,
    wholeStepMs: wholeMs / steps,
  };
}

/** Both logs are on one loop, so the code is equally warm. The long one is written only once. */
export async function longLogs(runs: number): Promise<Samples> {
  await using loop = await startLoop();
  markHandovers(loop);
  await using long = await loop.open();
  await grow(long, LONG);
  return await interleave(runs, {
    async "10,000 events"() {
      await using short = await loop.open();
      await grow(short, SHORT);
      return { ...(await stepping(short)), ...folding(long, SHORT) };
    },
    "100,000 events": async () => ({ ...(await stepping(long)), ...folding(long, LONG) }),
  });
}
