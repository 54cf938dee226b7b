/** Reads and watches the signals by which DSH cancels a turn. */
import { addAbortListener } from "node:events";
import { isRecord } from "../protocol.ts";

/** Who cancelled a turn: `user`, `parent`, `hook` or `disposed`. */
export function cancellerOf(reason: unknown): unknown {
  return isRecord(reason) ? reason.kind : undefined;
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
