import type { Config } from "../config.ts";
import { addTokens, type Cause, charged, NO_TOKENS, type RunRow, type Tokens } from "../protocol.ts";
import type { Member } from "./member.ts";
import { Slots } from "./slots.ts";
import { Throttle } from "./throttle.ts";

/** The work done on one allowance. It keeps the settings that it began with. */
export class Run {
  readonly config: Config;
  readonly slots: Slots;
  readonly throttle: Throttle;
  readonly members = new Set<Member>();
  /** The limits that were hit, and whether the root has been told. */
  readonly limitsHit = new Map<Cause["code"], boolean>();
  row: RunRow;
  /** How many of each kind were started. Waking an earlier child is no start. */
  readonly started = { child: 0, workflow: 0 };
  /** The provider has refused for good: a bad key, no balance, or a pause beyond the bound. */
  halted = false;
  #tokens: Tokens = NO_TOKENS;
  #requests = 0;

  constructor(row: RunRow, config: Config, onPause: () => void) {
    this.row = row;
    this.config = config;
    this.slots = new Slots(config.maxConcurrentSubagents);
    this.throttle = new Throttle(onPause);
  }

  /** Why no member may make another request. */
  get spent(): Cause | undefined {
    if (this.halted) return { code: "provider" };
    const { maxRunTokens } = this.config;
    return maxRunTokens > 0 && charged(this.#tokens) >= maxRunTokens ? { code: "maxRunTokens" } : undefined;
  }

  /** Why no further workflow agent may start. */
  get full(): Cause | undefined {
    const { maxWorkflowAgents: max } = this.config;
    return (
      this.spent ?? (max > 0 && this.started.workflow >= max ? { code: "maxWorkflowAgents" } : undefined)
    );
  }

  setAtWork(atWork: boolean): void {
    const { number, startedAt, maxRunTokens, endedAt } = this.row;
    const { paused, pausedUntil } = this.throttle;
    if (atWork) this.row = { number, startedAt, maxRunTokens, ...(paused && { pausedUntil }) };
    else if (endedAt === undefined) this.row = { number, startedAt, maxRunTokens, endedAt: Date.now() };
  }

  hit({ code }: Cause): void {
    if (!this.limitsHit.has(code)) this.limitsHit.set(code, false);
  }

  charge(tokens: Tokens): void {
    this.#tokens = addTokens(this.#tokens, tokens);
    this.#requests += 1;
    this.#budget(charged(this.#tokens) / this.#requests);
  }

  /** Until the provider has reported a request's cost, its size is the only guide. */
  expect(size: () => number): void {
    if (this.#requests === 0 && this.config.maxRunTokens > 0) this.#budget(size());
  }

  /** Near the end of the allowance fewer requests go out together, so that they do not overshoot it. */
  #budget(perRequest: number): void {
    const { maxRunTokens } = this.config;
    if (maxRunTokens === 0) return;
    this.throttle.afford(
      Math.max(1, Math.ceil((maxRunTokens - charged(this.#tokens)) / Math.max(1, perRequest))),
    );
  }
}
