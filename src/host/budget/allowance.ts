/** Counts what a run has used, and says when a limit is reached. */
import type { Config } from "../config.ts";
import { type Cause, charged, type MemberRow, type Tokens } from "../protocol.ts";
import type { Throttle } from "./throttle.ts";

export class Allowance {
  readonly #config: Config;
  readonly #throttle: Throttle;
  /** The limits that were reached, each with whether the root has been told. */
  readonly #reached = new Map<Cause["code"], boolean>();
  readonly #started = { child: 0, workflow: 0, stock: 0 };
  #halted = false;
  #charged = 0;
  #requests = 0;

  constructor(config: Config, throttle: Throttle) {
    this.#config = config;
    this.#throttle = throttle;
  }

  /** Why no member may make another request. */
  get spent(): Cause | undefined {
    if (this.#halted) return { code: "provider" };
    const { maxRunTokens } = this.#config;
    return maxRunTokens > 0 && this.#charged >= maxRunTokens ? { code: "maxRunTokens" } : undefined;
  }

  /** Why no further workflow agent may start. */
  get full(): Cause | undefined {
    const { maxWorkflowAgents: max } = this.#config;
    return (
      this.spent ?? (max > 0 && this.#started.workflow >= max ? { code: "maxWorkflowAgents" } : undefined)
    );
  }

  /** Waking an earlier child does not count as a start. */
  get childrenStarted(): number {
    return this.#started.child;
  }

  get workflowAgentsStarted(): number {
    return this.#started.workflow;
  }

  countStart(kind: MemberRow["kind"], change: 1 | -1): void {
    this.#started[kind] += change;
  }

  /** The provider has refused for good: the key is bad, the balance is empty, or the pause is too long. */
  halt(): void {
    this.#halted = true;
  }

  hit({ code }: Cause): void {
    if (!this.#reached.has(code)) this.#reached.set(code, false);
  }

  /** Returns the limits that the root has not heard of, which count as told from now on. */
  takeUntold(): Cause[] {
    const codes = [...this.#reached].flatMap(([code, told]) => (told ? [] : [code]));
    for (const code of codes) this.#reached.set(code, true);
    return codes.map((code) => ({ code }));
  }

  charge(tokens: Tokens): void {
    this.#charged += charged(tokens);
    this.#requests += 1;
    this.#narrow(this.#charged / this.#requests);
  }

  /** Until the provider has reported what a request costs, its size is the only guide. */
  expect(size: () => number): void {
    if (this.#requests === 0 && this.#config.maxRunTokens > 0) this.#narrow(size());
  }

  /** Near the end of the allowance fewer requests go out together, so that they do not overshoot it. */
  #narrow(perRequest: number): void {
    const { maxRunTokens } = this.#config;
    if (maxRunTokens === 0) return;
    this.#throttle.afford(Math.max(1, Math.ceil((maxRunTokens - this.#charged) / Math.max(1, perRequest))));
  }
}
