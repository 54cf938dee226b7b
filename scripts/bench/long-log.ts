/** What a step and a fold cost us on a long log, which real runs have written. */
import { levelFold } from "../../src/host/level/fold.ts";
import { runFold } from "../../src/host/log/run-fold.ts";
import { keptFold } from "../../src/host/log/unread-fold.ts";
import { names, read, resultOf, resultsIn, spawn, wait } from "../support/cast.ts";
import { until } from "../support/until.ts";
import { type Figures, interleave, type Samples } from "./figures.ts";
import { type Chat, type Loop, startLoop } from "./loop.ts";
import { markHandovers, ownMs, profile } from "./own-time.ts";

const PROFILED_RUNS = 12;
const PLAIN_STEPS = 80;
const FOLDS = 9;
const SHORT = 10_000;
const LONG = 100_000;
/** We call these to start a child and a turn. Each scans the log, as it does for any caller. */
const STARTS = ["startContinuable", "steer"];

const CHILDREN = 3;
/** The root delegates, reads while the children work, waits, and answers. */
const READS = 7;
const STEPS_PER_RUN = READS + 3 + CHILDREN;
/** DSH logs each streamed word as an event. */
const WORDS = "word ".repeat(150);

/** One `/ultra` run, to its end. Throws unless the root got every result in the steps planned. */
async function runOnce({ model }: Loop, chat: Chat): Promise<void> {
  const children = names(CHILDREN, `at${chat.root.session.seq}_`);
  const plan = [
    children.map((name) => spawn(name)),
    ...Array.from({ length: READS }, () => [read()]),
    [wait()],
  ];
  model.requests.length = 0;
  model.script = ({ who }) => (who === "root" ? { text: WORDS, calls: plan.shift() } : resultOf(who));
  await chat.type("/ultra Audit the project.");
  await chat.root.whenIdle();

  const heard = new Set(model.roots.slice(-1).flatMap(resultsIn));
  if (model.requests.length !== STEPS_PER_RUN || !children.every((name) => heard.has(name))) {
    throw new Error(`A run took ${model.requests.length} of ${STEPS_PER_RUN} steps, or lost a result.`);
  }
}

async function grow(loop: Loop, chat: Chat, events: number): Promise<void> {
  while (chat.root.session.seq < events) await runOnce(loop, chat);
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
  return { foldPerEventNs: (fastest * 1e6) / events };
}

/** Our time for a step of a run in which no agent starts or ends: the root reads on after its child has answered. */
async function plainStepMs({ model }: Loop, chat: Chat): Promise<number> {
  const [opening, closing] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const plan = [[spawn(`at${chat.root.session.seq}`)], [wait()]];
  const last = plan.length + PLAIN_STEPS;
  model.requests.length = 0;
  model.script = ({ who }) => {
    if (who !== "root") return resultOf(who);
    const step = model.roots.length - 1;
    if (step === last) return { text: "Done.", after: closing.promise };
    return {
      text: WORDS,
      calls: plan[step] ?? [read()],
      ...(step === plan.length && { after: opening.promise }),
    };
  };
  await chat.type("/ultra Read the project.");
  await until("the child's result", () => model.roots.length > plan.length);
  const profiled = await profile(async () => {
    opening.resolve();
    await until("the last step", () => model.roots.length > last, 300_000);
  });
  closing.resolve();
  await chat.root.whenIdle();
  return ownMs(profiled) / PLAIN_STEPS;
}

async function stepping(loop: Loop, chat: Chat): Promise<Figures> {
  let wholeMs = 0;
  const profiled = await profile(async () => {
    const startedAt = performance.now();
    for (let run = 0; run < PROFILED_RUNS; run += 1) await runOnce(loop, chat);
    wholeMs = performance.now() - startedAt;
  });
  const own = ownMs(profiled, STARTS);
  if (own === 0) throw new Error("The profile holds none of the plugin's functions.");
  const steps = PROFILED_RUNS * STEPS_PER_RUN;
  return {
    ownStepMs: own / steps,
    plainStepMs: await plainStepMs(loop, chat),
    wholeStepMs: wholeMs / steps,
  };
}

/** Both logs are on one loop, so the code is equally warm. The long one is written only once. */
export async function longLogs(runs: number): Promise<Samples> {
  await using loop = await startLoop();
  markHandovers(loop);
  await using long = await loop.open();
  await grow(loop, long, LONG);
  return await interleave(runs, {
    async "10,000 events"() {
      await using short = await loop.open();
      await grow(loop, short, SHORT);
      return { ...(await stepping(loop, short)), ...folding(long, SHORT) };
    },
    "100,000 events": async () => ({ ...(await stepping(loop, long)), ...folding(long, LONG) }),
  });
}
