/** Makes every model request of a run wait for its slot, its allowance and any pause, and counts it. */
import type { Permit } from "../budget/slots.ts";
import { MAX_PAUSE_MS, MAX_RETRIES, pauseFor } from "../budget/throttle.ts";
import { mendAbortReason, watching } from "../harness/abort.ts";
import type { GenerateOptions, LlmFailure, StreamChunk, TokenUsage } from "../harness/types.ts";
import type { Tokens } from "../protocol.ts";
import { Member } from "./member.ts";
import type { Run } from "./run.ts";
import { endMembers } from "./stop.ts";
import type { TreeAgent } from "./tree-agent.ts";

const CHARS_PER_TOKEN = 4;

type Finish = Extract<StreamChunk, { type: "finish" }>["reason"];

function tokensOf({
  inputTokens,
  cacheWriteTokens = 0,
  cacheReadTokens = 0,
  outputTokens,
}: TokenUsage): Tokens {
  return { fresh: inputTokens + cacheWriteTokens, cached: cacheReadTokens, output: outputTokens };
}

/** `pause` is worth sitting out, `halt` would meet every other member too, and `own` is this request's alone. */
function kindOf({ status, code, providerRetryAfterMs = 0 }: LlmFailure): "pause" | "halt" | "own" {
  if (status === 401 || status === 402 || code === "QUOTA") return "halt";
  if (status !== 429 && code !== "RATE_LIMIT") return "own";
  return providerRetryAfterMs > MAX_PAUSE_MS ? "halt" : "pause";
}

/** Runs while the request still holds its permit, so that nobody slips through before a pause. */
function finished(
  run: Run,
  self: TreeAgent,
  reason: Finish,
  permit: Permit | undefined,
  isStep: boolean,
): void {
  const member = self instanceof Member && isStep ? self : undefined;
  if (reason.kind === "aborted") return;
  if (reason.kind !== "error") {
    member?.apply({ type: "replyFinished", truncated: reason.kind === "max-tokens" });
    self.resetRetries();
    return run.throttle.succeeded();
  }
  const kind = kindOf(reason.failure);
  if (kind === "pause")
    run.throttle.limited(pauseFor(reason.failure.providerRetryAfterMs, self.retries), permit);
  // Only a step's failure becomes an outcome, and the halt must not be left without its cause.
  if (kind === "halt" && member) run.allowance.halt();
}

/** Throws if the member may not send the request. */
function admit({ allowance: { spent } }: Run, member: Member, signal: AbortSignal | undefined): void {
  if (spent) endMembers([member], { state: "cut", cause: spent });
  signal?.throwIfAborted();
  if (!member.atWork) throw new Error("the run has ended this agent");
}

/**
 * The gate is here and not before the step, because by now the task is in the member's log. A member that is
 * stopped or killed while it waits therefore still has its task when it is continued.
 */
export async function* gateRequest(
  self: TreeAgent,
  { signal, system, tools, messages, purpose }: GenerateOptions,
  send: () => AsyncIterable<StreamChunk>,
): AsyncIterable<StreamChunk> {
  if (purpose === "session-title") return yield* send();
  const member = self instanceof Member ? self : undefined;
  const run = member?.run ?? self.tree.current;
  let permit: Permit | undefined;
  let usage: TokenUsage | undefined;
  try {
    if (run && member) {
      member.apply({ type: "requestHeld" });
      admit(run, member, signal);
      await member.claimSlot()?.wait(signal);
      admit(run, member, signal);
      run.allowance.expect(() => JSON.stringify([system, tools, messages]).length / CHARS_PER_TOKEN);
      // Older tasks go first, so that a tight allowance finishes some tasks and does not start them all.
      permit = run.throttle.enter(-(member.task?.ticket ?? 0));
      await permit.wait(signal);
      admit(run, member, signal);
      member.apply({ type: "requestLeftGate" });
      member.showLife();
    } else if (run?.throttle.narrowed) {
      // The root takes the first free place, but waits only for the pause: silent members may hold every place.
      permit = run.throttle.enter(0);
      const { promise, resolve } = Promise.withResolvers<void>();
      await watching(signal, resolve, Promise.race([promise, run.throttle.unpaused]));
      signal?.throwIfAborted();
    }
    for await (const chunk of send()) {
      if (chunk.type === "usage") usage = chunk.usage;
      if (chunk.type !== "finish") member?.showLife();
      else if (run) finished(run, self, chunk.reason, permit, purpose === undefined);
      yield chunk;
    }
  } finally {
    member?.apply({ type: "requestLeftGate" });
    if (member && usage) {
      run?.allowance.charge(tokensOf(usage));
      member.apply({ type: "tokensUsed", tokens: tokensOf(usage) });
    }
    permit?.release();
    mendAbortReason(signal);
  }
}

/**
 * DSH's own retry gives up on a long Retry-After, so we decide whether a rate-limited request is sent again.
 * The result is undefined for a failure that is left to DSH. The pause itself is served at the gate.
 */
export function isRetried(self: TreeAgent, failure: LlmFailure): boolean | undefined {
  if (!(self instanceof Member || self.tree.current) || kindOf(failure) !== "pause") return undefined;
  if (self.countRetry() <= MAX_RETRIES) return true;
  self.resetRetries();
  return false;
}
