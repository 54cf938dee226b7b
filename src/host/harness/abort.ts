/** Reads and watches the signals by which DSH cancels a turn. */
import { addAbortListener } from "node:events";
import { isRecord } from "../protocol.ts";

/** Who cancelled a turn: `user`, `parent`, `hook` or `disposed`. */
export function cancellerOf(reason: unknown): unknown {
  return isRecord(reason) ? reason.kind : undefined;
}

/**
 * Cancelled before the response headers, Node's fetch adds a `stack` to the abort reason. Up to 0.1.5 DSH
 * logs that very object, refuses it as not JSON, and leaves the turn without an end.
 */
export function mendAbortReason(signal: AbortSignal | undefined): void {
  const reason: unknown = signal?.reason;
  if (isRecord(reason) && !(reason instanceof Error)) Reflect.deleteProperty(reason, "stack");
}

/** Awaits `work`, and calls `onAbort` if `signal` is or gets aborted meanwhile. */
export async function watching<T>(
  signal: AbortSignal | undefined,
  onAbort: () => void,
  work: Promise<T>,
): Promise<T> {
  const listener = signal && addAbortListener(signal, onAbort);
  try {
    return await work;
  } finally {
    listener?.[Symbol.dispose]();
  }
}
