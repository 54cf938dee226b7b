import { PLUGIN } from "../protocol.ts";
import { messageOf } from "../text.ts";
import type { Context, Events } from "./types.ts";

type Waterfall =
  | "agent/pre-step"
  | "agent/request-error"
  | "system-prompt/assemble"
  | "tools/execute"
  | "tools/post-execute";
type Listener = (...args: unknown[]) => unknown;

/** DSH's events, with any fault of ours logged and kept from the turn. */
export interface Listening {
  on<K extends keyof Events>(name: K, listener: Events[K], options?: { prepend: true }): void;
  /** Wraps every listener registered so far. If it throws, the rest of the waterfall decides. */
  intercept<K extends Waterfall>(name: K, listener: Events[K]): void;
  /** Runs while the listeners are still in place, the latest registered first. */
  onUnload(cleanup: () => void | Promise<void>): void;
  warn(what: string, error?: unknown): void;
}

export function listening(ctx: Context): Listening {
  const cleanups: (() => void | Promise<void>)[] = [];
  const warn = (what: string, error?: unknown): void => {
    ctx.logger.warn("%s", `${PLUGIN}: ${what}${error === undefined ? "" : `: ${messageOf(error)}`}`);
  };
  let unloading: Promise<void> | undefined;
  const unload = async (): Promise<void> => {
    for (const cleanup of cleanups.toReversed()) {
      await Promise.resolve()
        .then(cleanup)
        .catch((error: unknown) => warn("unloading failed", error));
    }
  };
  // Cordis disposes a plugin's effects side by side, but the parts of one effect in reverse order.
  const add = (name: keyof Events, listener: Listener, options?: { prepend: true }): void => {
    ctx.effect(function* () {
      // A wrapper that fits every event cannot have any one event's type.
      yield ctx.on(name, listener as Events[typeof name], options);
      yield () => (unloading ??= unload());
    });
  };
  return {
    warn,
    onUnload: (cleanup) => void cleanups.push(cleanup),
    on(name, listener, options) {
      const report = (error: unknown): void => warn(`${name} listener failed`, error);
      const contained: Listener = (...args) => {
        try {
          const result: unknown = Reflect.apply(listener, undefined, args);
          return result instanceof Promise ? result.catch(report) : result;
        } catch (error) {
          return report(error);
        }
      };
      add(name, contained, options);
    },
    intercept(name, listener) {
      const contained: Listener = async (...args) => {
        const rest = args.pop() as () => Promise<unknown>;
        let downstream: Promise<unknown> | undefined;
        const next = (): Promise<unknown> => (downstream ??= (async () => rest())());
        try {
          return await Reflect.apply(listener, undefined, [...args, next]);
        } catch (error) {
          // This throws again when the error was the waterfall's own.
          const decision = await next();
          warn(`${name} listener failed`, error);
          return decision;
        }
      };
      add(name, contained, { prepend: true });
    },
  };
}
