/** Holds a script to its limit of CPU time, of which a busy or sleeping machine uses none. */
import type { Worker } from "node:worker_threads";
import { SCRIPT_LIMITS } from "./limits.ts";

const LOOK_MS = 250;

export const millisecondsOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1000;

/** Node 24.0 to 24.5 cannot measure another thread, so there the whole process counts. */
async function usedMs(worker: Partial<Worker>): Promise<number> {
  return millisecondsOf((await worker.cpuUsage?.()) ?? process.cpuUsage());
}

/**
 * `working` gives the message on which the script is computing, if any. The watch is kept from outside the thread,
 * since QuickJS cannot be interrupted inside a built-in function. Returns the timer, for the caller to clear.
 */
export function watchCpuTime(
  worker: Worker,
  working: () => object | undefined,
  onLimit: () => void,
): NodeJS.Timeout {
  let first: { message: object; used: number } | undefined;
  async function look(): Promise<void> {
    const message = working();
    if (message === undefined) return;
    const used = await usedMs(worker);
    if (message !== working()) return;
    if (first?.message !== message) first = { message, used };
    if (used - first.used >= SCRIPT_LIMITS.computeMs) onLimit();
  }
  // A thread that has yet to start, or has ended, cannot be measured.
  return setInterval(() => void look().catch(() => {}), LOOK_MS);
}
