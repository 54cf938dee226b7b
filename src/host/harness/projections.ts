/** Keeps each fold current for every session, and publishes those that have a view to the browser. */
import type { Listening } from "./events.ts";
import { FOLD_SCHEMA } from "./internals/open-schemas.ts";
import type { Fold } from "./log.ts";
import { type Agent, type Context, offers, type Session, type SessionEvent } from "./types.ts";

/** The state must be plain JSON, because DSH stores it as a shortcut for the next start. */
export interface Projection<S> extends Fold<S> {
  readonly key: string;
  /** Raise it with any change to the state's shape or the fold's meaning: stored states are then folded anew. */
  readonly stateVersion: number;
  /** What the browser is sent. Without it, the state stays in the host. */
  readonly view?: (state: S) => unknown;
}

/** The registry of DSH 0.2.1. That of 0.1.0 gives out views only, so there we fold `session.events` ourselves. */
interface StateRegistry {
  stateOf(session: Session, key: string): unknown;
}
/** After 0.2.1, registering gives this, and the registry's own `stateOf` is deprecated. */
interface Handle {
  stateOf(session: Session): unknown;
}

interface Cell {
  state: unknown;
  /** How far into the log the state reaches. */
  seq: number;
}

/** The `stateVersion` of the folds that stay in the host. Raise it when one is added, or changes its shape or meaning. */
const HOST_STATE_VERSION = 1;

/** Several folds as one, whose state holds each of theirs under its name. */
function joined(folds: ReadonlyMap<string, Fold<unknown>>): Fold<Readonly<Record<string, unknown>>> {
  return {
    init: () => Object.fromEntries(folds.entries().map(([name, fold]) => [name, fold.init()])),
    apply(before, event) {
      let state = before;
      for (const [name, fold] of folds) {
        const part = fold.apply(before[name], event);
        if (part !== before[name]) state = { ...state, [name]: part };
      }
      return state;
    },
  };
}

export class Projections {
  readonly #ctx: Context;
  readonly #events: Listening;
  readonly #cells = new WeakMap<Session, Map<Fold<unknown>, Cell>>();
  readonly #registrations: unknown[] = [];
  readonly #inHost = new Map<string, Fold<unknown>>();
  readonly #hostStateOf: (agent: Agent) => Readonly<Record<string, unknown>>;

  constructor(ctx: Context, events: Listening) {
    this.#ctx = ctx;
    this.#events = events;
    this.#hostStateOf = this.add({
      ...joined(this.#inHost),
      key: "ultracodeHost",
      stateVersion: HOST_STATE_VERSION,
    });
  }

  canRead(session: Session): boolean {
    return offers<StateRegistry>(this.#ctx.get("sessionProjections"), "stateOf") || "events" in session;
  }

  /** Settles once DSH has taken every projection, or is known to have no registry yet. */
  registered(): Promise<unknown> {
    return Promise.allSettled(this.#registrations);
  }

  /** Registers the fold with DSH, and returns the way to read its state for an agent. */
  add<S>(projection: Projection<S>): (agent: Agent) => S {
    let readFromDsh: ((session: Session) => unknown) | undefined;
    const registering = this.#ctx.inject(["sessionProjections"], async ({ sessionProjections: registry }) => {
      const states: unknown = registry;
      if (offers<StateRegistry>(states, "stateOf"))
        readFromDsh = (session) => states.stateOf(session, projection.key);
      else if (!projection.view) return;
      // Registering throws on older hosts and rejects on newer ones. No one version's type covers both shapes.
      try {
        const handle: unknown = await Promise.resolve(registry.register(definitionOf(projection) as never));
        if (offers<Handle>(handle, "stateOf")) readFromDsh = (session) => handle.stateOf(session);
      } catch (error) {
        this.#events.warn(`${projection.key} could not be registered`, error);
      }
    });
    this.#registrations.push(registering);

    const lastRead = new WeakMap<Session, Cell>();
    return ({ session }) => {
      const last = lastRead.get(session);
      // On a host that does not number its events, no two readings are taken for the same.
      const seq = "seq" in session ? session.seq : NaN;
      const read = last?.seq === seq ? last.state : readFromDsh?.(session);
      if (read !== undefined) lastRead.set(session, { state: read, seq });
      // DSH drops a projection as soon as the plugin begins to unload, and the runs are stopped only then.
      const state = read ?? last?.state ?? this.#foldInMemory(projection, session);
      // Whoever kept it, this is the state of that fold.
      return state as S;
    };
  }

  /**
   * As `add`, for a fold that the browser is not sent. Call it while the plugin is being applied. All such folds share
   * one projection, because DSH 0.2.1 goes through every projection whenever anyone reads one, in any session.
   */
  addInHost<S>(name: string, fold: Fold<S>): (agent: Agent) => S {
    this.#inHost.set(name, fold);
    // That part of the state is made by this fold alone.
    return (agent) => this.#hostStateOf(agent)[name] as S;
  }

  /** Brings the folds that we keep ourselves up to date. */
  observe(session: Session, event: SessionEvent): void {
    for (const [fold, cell] of this.#cells.get(session) ?? []) {
      if (event.seq <= cell.seq) continue;
      cell.state = fold.apply(cell.state, event);
      cell.seq = event.seq;
    }
  }

  /** The first reading for a session folds its whole log. */
  #foldInMemory(fold: Fold<unknown>, session: Session): unknown {
    if (!("events" in session)) return fold.init();
    const cells = this.#cells.get(session) ?? new Map<Fold<unknown>, Cell>();
    this.#cells.set(session, cells);
    if (!cells.has(fold)) {
      const { events } = session;
      const state = events.reduce((before, event) => fold.apply(before, event), fold.init());
      cells.set(fold, { state, seq: events.length - 1 });
    }
    return cells.get(fold)?.state;
  }
}

/** One definition in both shapes that hosts read. */
function definitionOf<S>(projection: Projection<S>): object {
  const { view } = projection;
  // After 0.2.1 a view would otherwise also ride in the summary of every session in the list.
  return {
    ...projection,
    schema: FOLD_SCHEMA,
    stateSchema: FOLD_SCHEMA,
    wire: view && { viewSchema: FOLD_SCHEMA, view, summary: false },
  };
}
