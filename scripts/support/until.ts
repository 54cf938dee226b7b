import { setTimeout as delay } from "node:timers/promises";

/** Polls `read` until it gives something truthy. `what` completes "Gave up waiting for ...". */
export async function until<T>(
  what: string,
  read: () => T | Promise<T>,
  timeoutMs = 60_000,
): Promise<Exclude<NonNullable<T>, false>> {
  const deadline = performance.now() + timeoutMs;
  do {
    const value = await read();
    // The compiler does not narrow a type parameter by truthiness.
    if (value) return value as Exclude<NonNullable<T>, false>;
    await delay(40);
  } while (performance.now() < deadline);
  throw new Error(`Gave up waiting for ${what} after ${timeoutMs} ms.`);
}
