/** Makes every model request of a tree wait for its slot, its allowance and its provider, and counts it. */
import { kindOfFailure, MAX_RETRIES, type RequestPermit, type Sender, Throttle } from "../budget/throttle.ts";
import { isMalformedReply } from "../harness/failures.ts";
import { mendAbortReason } from "../harness/internals/abort-reason.ts";
import { sendRequest } from "../harness/routes.ts";
import type { Agent, GenerateOptions, LlmFailure, StreamChunk } from "../harness/types.ts";
import { roughTokensOf, tokensOf } from "../harness/usage.ts";
import type { Tokens } from "../protocol.ts";
import { MAX_INVALID_REPLIES, Member } from "../agents/member.ts";
import { endMembers } from "../agents/stop.ts";
import type { InTree } from "../agents/tree.ts";
import { watching } from "../harness/abort.ts";
import { warmingRequest } from "./shared-prefix.ts";

type Send = () => AsyncIterable<StreamChunk>;

/** DeepSeek may keep a request in its queue this long, and DSH passes on none of its keep-alives. */
const FIRST_ANSWER_MS = 600_000;
/** After this long, the members stop waiting for the request that warms the cache. */
const WARMING_MS = 60_000;

/** Throws if the member may not send its request. */
function checkAtWork(member: Member, signal: AbortSignal | undefined): void {
  if (member.run.budget.isHalted) endMembers([member], { state: "cut", cause: { code: "provider" } });
  signal?.throwIfAborted();
  if (!member.atWork) throw new Error("the run has ended this agent");
}

/** Waits for the member's slot, and then for room in the allowance. */
async function admit(member: Member, ticket: number | undefined, options: GenerateOptions): Promise<void> {
  const { model, signal } = options;
  member.observe({ type: "requestHeld" });
  checkAtWork(member, signal);
  await member.claimSlot()?.wait(signal);
  checkAtWork(member, signal);
  if (ticket === undefined) return;
  const { prefix } = member.shared;
  const refusal = await member.run.budget.admit(
    ticket,
    () => ({
      model,
      size: roughTokensOf(options),
      isCold: prefix && !prefix.warming && warmingRequest(options) !== undefined,
    }),
    signal,
  );
  if (refusal) endMembers([member], { state: "cut", cause: refusal });
  checkAtWork(member, signal);
}

/** What else is done for a request. These are no generator of their own, since each one takes time for every chunk. */
interface Stages {
  before?(): Promise<void>;
  onChunk?(chunk: StreamChunk): void;
  after?(): void;
}

/** Sends a request when it has its place at the provider, and tells the throttle how the provider answers. */
async function* throttled(
  throttle: Throttle,
  sender: Sender,
  signal: AbortSignal | undefined,
  send: Send,
  stages: Stages = {},
): AsyncIterable<StreamChunk> {
  let permit: RequestPermit | undefined;
  try {
    await stages.before?.();
    permit = throttle.enter(sender);
    await permit.wait(signal);
    for await (const chunk of send()) {
      if (chunk.type !== "finish") permit.heard();
      else if (chunk.reason.kind === "error" && kindOfFailure(chunk.reason.failure) === "pause")
        permit.refused(chunk.reason.failure.providerRetryAfterMs);
      stages.onChunk?.(chunk);
      yield chunk;
    }
  } finally {
    permit?.release();
    stages.after?.();
  }
}

/** The member's request is about to leave. Unless its silence has a set limit, the provider may take its time to begin. */
function leaveGate(member: Member, signal: AbortSignal | undefined): void {
  checkAtWork(member, signal);
  member.observe({ type: "requestLeftGate" });
  const { maxWaitMs, maxWaitMsIsSet } = member.run.config;
  const until = maxWaitMsIsSet || member.spec.stallMs ? 0 : Date.now() + FIRST_ANSWER_MS - maxWaitMs;
  member.heardFrom(() => until);
}

export class RequestGate {
  readonly #throttles = new Map<string, Throttle>();
  readonly #retried = new WeakMap<InTree["self"], boolean>();
  /** The warming requests, which have passed the gate already when DSH shows them to us. */
  readonly #warming = new WeakSet<GenerateOptions>();
  readonly #isInMode: (root: Agent) => boolean;

  constructor(isInMode: (root: Agent) => boolean) {
    this.#isInMode = isInMode;
  }

  /** `at` is undefined for a session that has no tree. */
  stream(at: InTree | undefined, options: GenerateOptions, send: Send): AsyncIterable<StreamChunk> {
    if (this.#warming.has(options)) return send();
    if (at && options.purpose === undefined) this.#retried.delete(at.self);
    if (at && this.#holds(at) && options.purpose !== "session-title") {
      return this.#gated(at, options, send);
    }
    const throttle = this.#throttles.get(options.provider);
    // A request that is none of ours is never held. It does use a place, so the members make room for it.
    return throttle ? throttled(throttle, { role: "outsider", retries: 0 }, options.signal, send) : send();
  }

  /** Whether the agent's step, which has just failed, is sent again. The result is undefined if that is left to DSH. */
  isRetried({ self }: InTree): boolean | undefined {
    return this.#retried.get(self);
  }

  dispose(): void {
    for (const throttle of this.#throttles.values()) throttle.resume();
  }

  /**
   * DSH's own retry gives up after a few seconds, so we decide whether a request that was turned away is sent again.
   * That is done at the end of the response, which looks the same on every host. The pause itself is served at the gate.
   */
  #failed({ tree, self }: InTree, failure: LlmFailure, throttle: Throttle): void {
    if (self instanceof Member && isMalformedReply(failure))
      return void this.#retried.set(self, ++self.invalidReplies < MAX_INVALID_REPLIES);
    const kind = kindOfFailure(failure);
    const isHopeless = kind === "halt" || (kind === "pause" && throttle.isDown);
    // This member fails with the provider's words, so the halt of the others is never left without its cause.
    if (isHopeless && self instanceof Member) self.run.budget.halt();
    if (kind !== "pause") return;
    const isRetried = !isHopeless && (self.retries += 1) <= MAX_RETRIES;
    this.#retried.set(self, isRetried);
    // The wait is shown on the run, also if no member has started yet.
    if (isRetried && self === tree.root) tree.openRun();
  }

  #holds({ tree, self }: InTree): boolean {
    return self instanceof Member || tree.current !== undefined || this.#isInMode(tree.root.agent);
  }

  #throttleOf(provider: string): Throttle {
    const throttle = this.#throttles.get(provider) ?? new Throttle();
    this.#throttles.set(provider, throttle);
    return throttle;
  }

  /** The first member that gets here with a prefix sends the warming request, on its own slot and allowance. */
  async #awaitWarmCache(
    root: Agent,
    member: Member,
    options: GenerateOptions,
    sender: Sender,
  ): Promise<void> {
    const { prefix } = member.shared;
    const request = prefix && warmingRequest(options);
    if (!request) return;
    // If the request fails, the members only pay more.
    prefix.warming ??= this.#warm(root, member, request, sender).catch(() => {});
    const aborted = Promise.withResolvers<void>();
    await watching(options.signal, aborted.resolve, Promise.race([prefix.warming, aborted.promise]));
    checkAtWork(member, options.signal);
  }

  async #warm(root: Agent, member: Member, request: GenerateOptions, sender: Sender): Promise<void> {
    const { run } = member;
    const send: Send = () => {
      sender.onPause?.();
      checkAtWork(member, request.signal);
      const timeout = AbortSignal.timeout(Math.min(WARMING_MS, run.config.maxWaitMs));
      const sent = { ...request, signal: AbortSignal.any([timeout, request.signal ?? timeout]) };
      this.#warming.add(sent);
      return sendRequest(root, sent);
    };
    for await (const chunk of throttled(this.#throttleOf(request.provider), sender, request.signal, send)) {
      if (chunk.type !== "usage") continue;
      const tokens = tokensOf(chunk.usage);
      member.observe({ type: "tokensUsed", tokens });
      run.budget.settle(undefined, request.model, tokens, false);
    }
  }

  /**
   * The gate is here and not before the step, because by now the task is in the member's log. A member that is
   * stopped or killed while it waits therefore still has its task when it is continued.
   */
  #gated({ tree, self }: InTree, options: GenerateOptions, send: Send): AsyncIterable<StreamChunk> {
    const { provider, model, purpose, signal } = options;
    const member = self instanceof Member ? self : undefined;
    const run = member?.run ?? tree.current;
    const isStep = purpose === undefined;
    const ticket = isStep ? member?.task && member.state.ticket : undefined;
    const throttle = this.#throttleOf(provider);
    const onPause = (): void => run?.showPause(throttle.isPaused ? throttle.pausedUntil : undefined);
    const sender: Sender = { role: member ? "member" : "root", retries: self.retries, onPause };
    const leave: Send = () => {
      onPause();
      if (member) leaveGate(member, signal);
      signal?.throwIfAborted();
      return send();
    };
    let tokens: Tokens | undefined;
    let isAnswer = false;
    return throttled(throttle, sender, signal, leave, {
      before: async () => {
        if (!member) return;
        await admit(member, ticket, options);
        if (isStep) await this.#awaitWarmCache(tree.root.agent, member, options, sender);
        // A member that waits at the throttle is silent only if the requests ahead of it are, in whichever session.
        member.excusedUntil = () => throttle.busyUntil;
      },
      onChunk: (chunk) => {
        member?.heardFrom();
        if (chunk.type === "usage") tokens = tokensOf(chunk.usage);
        if (chunk.type !== "finish" || !isStep) return;
        isAnswer = chunk.reason.kind === "stop" && tree.unsettledBelow(self).length === 0;
        const truncated = chunk.reason.kind === "max-tokens";
        if (member) member.observe({ type: "replyFinished", truncated });
        else tree.root.replyFault = truncated ? { code: "outputLimit" } : undefined;
        if (chunk.reason.kind === "error") this.#failed({ tree, self }, chunk.reason.failure, throttle);
      },
      after() {
        if (member) {
          member.heardFrom();
          member.observe({ type: "requestLeftGate" });
          if (tokens) member.observe({ type: "tokensUsed", tokens, ...(isStep && { model }) });
          run?.budget.settle(ticket, model, tokens, isAnswer);
        } else if (tokens) tree.chargeRoot({ model, tokens, isStep });
        mendAbortReason(tree.root.agent.session, signal?.reason);
      },
    });
  }
}
