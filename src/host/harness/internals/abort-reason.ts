/**
 * Cancelled before the response headers, Node's fetch adds a `stack` to the abort reason. Up to 0.1.5 DSH logs that
 * very object, refuses it as not JSON, and leaves the turn without an end. So we take the field off again.
 * If that fails, only the log lacks the end: we learn of a cancel from the turn's signal.
 */
import { isRecord } from "../../protocol.ts";
import type { Session } from "../types.ts";

/** The log format of DSH 0.1.5. */
const LAST_FORMAT_WITH_FAULT = 3;

export function mendAbortReason({ header }: Session, reason: unknown): void {
  if (header.version > LAST_FORMAT_WITH_FAULT || !isRecord(reason) || reason instanceof Error) return;
  Reflect.deleteProperty(reason, "stack");
}
