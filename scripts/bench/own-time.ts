/** Tells the plugin's time from DSH's, by the stacks that V8's sampling profiler sees. */
import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import { sum } from "./figures.ts";
import { type Loop, SOURCE } from "./loop.ts";

const SAMPLE_MICROSECONDS = 200;

async function* relay(stream: AsyncIterable<unknown>): AsyncIterable<unknown> {
  yield* stream;
}

function handOn(next: () => unknown): unknown {
  const result = next();
  return Symbol.asyncIterator in Object(result) ? relay(result as AsyncIterable<unknown>) : result;
}

/** The rest of a waterfall runs below our listener on the stack. This puts a frame between the two. */
export function markHandovers({ ctx, plugin }: Loop): void {
  const hooks = Object.values(ctx.events._hooks).flat();
  for (const hook of hooks.filter(({ ctx: owner }) => owner.fiber.uid === plugin.uid)) {
    const listener = hook.callback;
    hook.callback = function (...args: unknown[]) {
      const next = args.at(-1);
      const marked = typeof next === "function" ? args.with(-1, () => handOn(next as () => unknown)) : args;
      return listener.apply(this, marked);
    };
  }
}

/**
 * Time in the plugin's functions and in all that they call, but for what they hand on. `notIn` names further
 * functions whose time is DSH's.
 */
export function ownMs(
  { nodes, samples = [], timeDeltas = [] }: Profiler.Profile,
  notIn: readonly string[] = [],
): number {
  const borders = [handOn.name, relay.name, ...notIn];
  const calledByUs = new Set<number>();
  const ours = new Set<number>();
  // A node is listed before its children.
  for (const { id, callFrame, children = [] } of nodes) {
    const onOurBehalf = calledByUs.has(id) && !borders.includes(callFrame.functionName);
    if (!callFrame.url.startsWith(SOURCE) && !onOurBehalf) continue;
    ours.add(id);
    for (const child of children) calledByUs.add(child);
  }
  return sum(samples.map((id, index) => (ours.has(id) ? (timeDeltas[index] ?? 0) : 0))) / 1000;
}

export async function profile(work: () => Promise<void>): Promise<Profiler.Profile> {
  const inspector = new Session();
  inspector.connect();
  try {
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
    await inspector.post("Profiler.start");
    await work();
    return (await inspector.post("Profiler.stop")).profile;
  } finally {
    inspector.disconnect();
  }
}
