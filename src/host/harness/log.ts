import type { Listening } from "./events.ts";
import { type Agent, offers, type Session, type SessionEvent } from "./types.ts";

/** Session logs from 0.1.2 on. */
interface LaterSession {
  snapshotEvents(): readonly SessionEvent[];
  readonly inheritedEventCount: number;
}

/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;

/** Copies the whole log, so it is never called once a step. */
export function readLog(session: Session): readonly SessionEvent[] {
  return offers<LaterSession>(session, "snapshotEvents") ? session.snapshotEvents() : session.events;
}

/** The log less what a fork inherited. */
export function readOwnLog(session: Session): readonly SessionEvent[] {
  const inherited = offers<LaterSession>(session, "snapshotEvents")
    ? session.inheritedEventCount
    : session.header.seedLength;
  return readLog(session).slice(inherited ?? 0);
}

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

/** Keeps `fold` current in memory for each session that has been asked about. */
export function mirror<S>(events: Listening, fold: Fold<S>): (session: Session) => S {
  const cells = new WeakMap<Session, { state: S; seq: number }>();
  events.on(
    "session/event",
    (session, event) => {
      const cell = cells.get(session);
      if (cell === undefined || event.seq <= cell.seq) return;
      cell.state = fold.apply(cell.state, event);
      cell.seq = event.seq;
    },
    { prepend: true },
  );
  return (session) => {
    let cell = cells.get(session);
    if (cell === undefined) {
      const log = canRead(session) ? readLog(session) : [];
      cell = {
        state: log.reduce((state, event) => fold.apply(state, event), fold.init()),
        seq: log.length - 1,
      };
      cells.set(session, cell);
    }
    return cell.state;
  };
}
