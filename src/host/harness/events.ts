/** Subscribes to DSH's events, so that a fault of ours is logged and never breaks a turn. */
import { PLUGIN } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import { type Context, type Events, offers } from "./types.ts";

declare module "@deepseek-ai/cordis" {
  interface Events {
    /** DSH 0.4 is reported to have this. Only its name is known, so it is taken to be like the older event. */
    "agent/request-finish": Events["agent/request-error"];
  }
}

type Waterfall =
  | "agent/pre-step"
  | "agent/request-error"
  | "agent/request-finish"
  | "system-prompt/assemble"
  | "tools/execute"
  | "tools/post-execute";
type Listener = (...args: unknown[]) => unknown;

/** Our folds must be current, and a typed command gone from the inbox, before another plugin hears of either. */
const HEARD_FIRST: ReadonlySet<keyof Events> = new Set(["session/event", "agent/inbox/inserted"]);

export type Listening = ReturnType<typeof listening>;

export function listening(ctx: Context) {
  const cleanups: (() => void | Promise<void>)[] = [];
  const warn = (what: string, error?: unknown): void => {
    ctx.logger.warn("%s", `${PLUGIN}: ${what}${error === undefined ? "" : `: ${messageOf(error)}`}`);
  };
  /** Returns `stage` with its faults logged instead of thrown. */
  const contain = <A extends unknown[]>(name: string, stage: (...args: A) => unknown) => {
    const report = (error: unknown): void => warn(`${name} listener failed`, error);
    return (...args: A): Promise<void> | undefined => {
      try {
        const result = stage(...args);
        if (result instanceof Promise) return result.then(() => {}, report);
      } catch (error) {
        report(error);
      }
      return undefined;
    };
  };
  let unloading: Promise<void> | undefined;
  const unload = async (): Promise<void> => {
    for (const cleanup of cleanups.toReversed()) await Promise.resolve().then(contain("unload", cleanup));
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
    contain,
    /** Settles once DSH has loaded all of its plugins. A plugin that fails to load is DSH's to report. */
    async loaded(this: void): Promise<void> {
      const loader: unknown = ctx.get("loader");
      if (offers<{ await(): Promise<unknown> }>(loader, "await")) await loader.await().catch(() => {});
    },
    /** Runs while the listeners are still in place, the latest registered first. */
    onUnload: (cleanup: () => void | Promise<void>): void => void cleanups.push(cleanup),
    /** Wraps each model request, inside other plugins' wrappers. */
    wrapRequests: (wrapper: Events["llm/stream"]): void => add("llm/stream", wrapper as Listener),
    /** Runs the stages in order. One that fails does not keep the next from running. */
    on<K extends keyof Events>(name: K, ...stages: ((...args: Parameters<Events[K]>) => unknown)[]): void {
      const contained = stages.map((stage) => contain(name, stage as Listener));
      const listener: Listener = (...args) => {
        const pending = contained.flatMap((stage) => stage(...args) ?? []);
        return pending.length > 0 ? Promise.all(pending).then(() => {}) : undefined;
      };
      add(name, listener, HEARD_FIRST.has(name) ? { prepend: true } : undefined);
    },
    /** Wraps every listener that is registered so far. If it throws, the rest of the waterfall decides. */
    intercept<K extends Waterfall>(name: K, listener: Events[K]): void {
      const contained: Listener = async (...args) => {
        // A later version may announce the event without asking for a decision.
        if (typeof args.at(-1) !== "function") return undefined;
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
