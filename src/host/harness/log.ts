/** What the plugin needs to know of a session's log: its format, whose it is, and the shape of a fold over it. */
import type { Agent, Session, SessionEvent } from "./types.ts";

/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;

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
