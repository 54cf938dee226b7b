/** What the plugin needs to know of a session's log: its format, whose it is, and the shape of a fold over it. */
import type { Agent, Session, SessionEvent } from "./types.ts";

/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;

/** DSH 0.3 reworked its sessions, so any field may be missing. */
export function headerOf(session: Partial<Session>): Partial<Session["header"]> {
  return session.header ?? {};
}

/** What keeps the plugin from writing to this log, if anything does. */
export function lacksForWriting(session: Session): string | undefined {
  const { version } = headerOf(session);
  if (version === undefined) return "session.header";
  return version <= NEWEST_FORMAT ? undefined : `a known log format (it has ${version})`;
}

/** The route and the tools of the session's last request. Nothing before the first, or on a host that does not tell. */
export function lastRequestOf(session: Partial<Session>): ReturnType<Session["requestHeader"]> {
  return session.requestHeader?.();
}

/** A person's fork has a parent session too, so only these two fields tell a child. */
export function isTopLevel({ session }: Agent): boolean {
  const header = headerOf(session);
  return header.origin !== "subagent" && !header.delegationDepth;
}

/** DSH 0.1.0 logs each streamed word as an event, and nothing in the plugin reads those. */
export const isChunk = ({ type }: SessionEvent): boolean => type === "assistant/chunk";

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
