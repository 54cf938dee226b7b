/** Reads a session's log, and keeps folds of it current. */
import { type Agent, offers, type Session, type SessionEvent } from "./types.ts";

/** Session logs from 0.1.2 on. */
interface LaterSession {
  snapshotEvents(): readonly SessionEvent[];
}

/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;

export function canRead(session: Session): boolean {
  return offers<LaterSession>(session, "snapshotEvents") || "events" in session;
}

export function canWrite({ header }: Session): boolean {
  return header.version <= NEWEST_FORMAT;
}

/** A person's fork has a parent session too, so only these two fields tell a child. */
export function isTopLevel({ session: { header } }: Agent): boolean {
  return header.origin !== "subagent" && !header.delegationDepth;
}

/** Whether `event` takes the message logged at `seq` out of the model's context. */
export function shadows(event: SessionEvent, seq: number): boolean {
  return (
    event.type === "user/message" && event.surfaceOp !== "append" && !!event.sourceEventSeqs?.includes(seq)
  );
}

export interface Fold<S> {
  init(): S;
  /** Returns `state` itself for an event that changes nothing. */
  apply(state: S, event: SessionEvent): S;
}

interface Cell<S> {
  state: S;
  /** The last event that the state includes. */
  seq: number;
}

/** Keeps folds current in memory, for each session that they have been asked about. */
export class Folds {
  readonly #cells = new WeakMap<Session, Map<Fold<unknown>, Cell<unknown>>>();

  /** Returns the way to read `fold`. The first reading for a session folds its whole log. */
  track<S>(fold: Fold<S>): (agent: Agent) => S {
    return ({ session }) => {
      const cells = this.#cells.get(session) ?? new Map<Fold<unknown>, Cell<unknown>>();
      this.#cells.set(session, cells);
      if (!cells.has(fold)) {
        const log = offers<LaterSession>(session, "snapshotEvents")
          ? session.snapshotEvents()
          : (session.events ?? []);
        cells.set(fold, {
          state: log.reduce((state, event) => fold.apply(state, event), fold.init()),
          seq: log.length - 1,
        });
      }
      // The cell under a fold holds that fold's state.
      return cells.get(fold)?.state as S;
    };
  }

  observe(session: Session, event: SessionEvent): void {
    for (const [fold, cell] of this.#cells.get(session) ?? []) {
      if (event.seq <= cell.seq) continue;
      cell.state = fold.apply(cell.state, event);
      cell.seq = event.seq;
    }
  }
}
