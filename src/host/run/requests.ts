import { mendAbortReason, watching } from "../harness/abort.ts";
import type { GenerateOptions, LlmFailure, StreamChunk, TokenUsage } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { addTokens, type Tokens } from "../protocol.ts";
import type { Crew } from "./crew.ts";
import type { Crews, Place } from "./crews.ts";
import { Member, type Node } from "./member.ts";
import type { Run } from "./run.ts";
import type { Seat } from "./slots.ts";
import { endMembers } from "./stop.ts";
import { MAX_PAUSE_MS, MAX_RETRIES, pauseFor } from "./throttle.ts";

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
function finished(run: Run, node: Node, reason: Finish, permit: Seat | undefined, isStep: boolean): void {
  const member = node instanceof Member && isStep ? node : undefined;
  if (reason.kind === "aborted") return;
  if (reason.kind !== "error") {
    if (member) member.truncated = reason.kind === "max-tokens";
    node.retries = 0;
    return run.throttle.succeeded();
  }
  const kind = kindOf(reason.failure);
  if (kind === "pause")
    run.throttle.limited(pauseFor(reason.failure.providerRetryAfterMs, node.retries), permit);
  // Only a step's failure becomes an outcome, and the halt must not be left without its cause.
  if (kind === "halt" && member) run.halted = true;
}

/** Throws if the member may not send the request. */
function admit(crew: Crew, run: Run, member: Member, signal: AbortSignal | undefined): void {
  const { spent } = run;
  if (spent) endMembers(crew, [member], { state: "cut", cause: spent });
  signal?.throwIfAborted();
  if (!member.atWork) throw new Error("the run has ended this agent");
}

/**
 * The gate is here and not before the step, because by now the task is in the member's log: a member
 * that is stopped or killed while it waits still has its task when it is continued.
 */
async function* gated(
  { crew, node }: Place,
  run: Run,
  options: GenerateOptions,
  send: () => AsyncIterable<StreamChunk>,
): AsyncIterable<StreamChunk> {
  const { signal, system, tools, messages } = options;
  const member = node instanceof Member ? node : undefined;
  let permit: Seat | undefined;
  let usage: TokenUsage | undefined;
  try {
    if (member) {
      member.held = member.metered = true;
      admit(crew, run, member, signal);
      crew.claimSlot(member);
      await member.seat?.wait(signal);
      admit(crew, run, member, signal);
      run.expect(() => JSON.stringify([system, tools, messages]).length / CHARS_PER_TOKEN);
      // Older tasks go first, so that a tight allowance finishes some tasks and does not start them all.
      permit = run.throttle.enter(-member.ticket);
      await permit.wait(signal);
      admit(crew, run, member, signal);
      member.held = false;
      member.showLife();
    } else if (run.throttle.narrowed) {
      // The root takes the first free place, but waits for the pause only: a silent member may hold every place.
      permit = run.throttle.enter(0);
      const { promise, resolve } = Promise.withResolvers<void>();
      await watching(signal, resolve, Promise.race([promise, run.throttle.unpaused]));
      signal?.throwIfAborted();
    }
    for await (const chunk of send()) {
      if (chunk.type === "usage") usage = chunk.usage;
      if (chunk.type === "finish") finished(run, node, chunk.reason, permit, options.purpose === undefined);
      else member?.showLife();
      yield chunk;
    }
  } finally {
    if (member) member.held = false;
    if (member && usage) {
      run.charge(tokensOf(usage));
      crew.progress(member, { tokens: addTokens(member.row.tokens, tokensOf(usage)) });
    }
    permit?.release();
    mendAbortReason(signal);
  }
}

async function* ungated(
  stream: AsyncIterable<StreamChunk>,
  signal?: AbortSignal,
): AsyncIterable<StreamChunk> {
  try {
    yield* stream;
  } finally {
    mendAbortReason(signal);
  }
}

/** Every model request of a run waits here for its slot, its allowance and any pause, and is counted. */
export function gateRequests({ harness }: Host, crews: Crews): void {
  harness.on("llm/stream", (options, next) => {
    const place = crews.find(options.sessionId);
    if (place === undefined || options.purpose === "session-title") return next();
    const run = place.node instanceof Member ? place.crew.run : place.crew.current;
    return run ? gated(place, run, options, next) : ungated(next(), options.signal);
  });

  // DSH's own retry gives up on a long Retry-After. The pause itself is served at the gate.
  harness.intercept("agent/request-error", async ({ agent, failure }, next) => {
    const place = crews.find(agent.id);
    if (!place?.crew.current || kindOf(failure) !== "pause") return next();
    place.node.retries += 1;
    if (place.node.retries <= MAX_RETRIES) return { kind: "retry" };
    place.node.retries = 0;
    return undefined;
  });
}
