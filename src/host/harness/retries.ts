/** Logs a retry of ours as DSH logs its own, so that the page shows the wait in the conversation. */
import { randomUUID } from "node:crypto";
import { PLUGIN } from "../protocol.ts";
import type { Agent, Events } from "./types.ts";

export type FailedRequest = Parameters<Events["agent/request-error"]>[0];

/** DSH refuses a log unless the retries of one step at one provider share an id and count up from 1. */
interface Chain {
  readonly retryId: string;
  readonly turn: number;
  readonly step: number;
  readonly provider: string;
  readonly retry: number;
}

const chainsOfStep = new WeakMap<Agent, readonly Chain[]>();
const scheduled = new WeakMap<Agent, Chain>();

function append({ session }: Agent, type: "llm/retry" | "llm/retry-started", data: object): void {
  // The package that declares these two events is optional, so the session's types do not have them.
  (session.append as (type: string, data: object) => void).call(session, type, data);
}

export function logRetry(failed: FailedRequest, delayMs: number, maxRetries: number): void {
  const { agent, turn, step, provider, failure } = failed;
  const earlier = (chainsOfStep.get(agent) ?? []).filter(
    (chain) => chain.turn === turn && chain.step === step,
  );
  const { retryId = randomUUID(), retry = 0 } =
    earlier.findLast((chain) => chain.provider === provider) ?? {};
  const chain = { retryId, turn, step, provider, retry: retry + 1 };
  chainsOfStep.set(agent, [...earlier, chain]);
  scheduled.set(agent, chain);
  append(agent, "llm/retry", { ...chain, mode: "normal", policyKey: PLUGIN, maxRetries, delayMs, failure });
}

/** Call this when the wait of a request that is sent again is over, also if it was cancelled. */
export function logRetryStart(agent: Agent, isCancelled: boolean): void {
  const chain = scheduled.get(agent);
  scheduled.delete(agent);
  if (chain === undefined || isCancelled) return;
  const { provider: _, ...started } = chain;
  append(agent, "llm/retry-started", started);
}
