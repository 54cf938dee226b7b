/** What one run may still do. It knows each task by its ticket, and makes a request wait for the planner's decision. */
import type { Config } from "../config.ts";
import { watching } from "../harness/abort.ts";
import type { Cause, MemberRow, Tokens } from "../protocol.ts";
import type { Opening } from "./forecast.ts";
import { type Decision, Planner, ROOT_CLOSING_STEPS, type TaskPlan } from "./planner.ts";
import { Prices } from "./prices.ts";

export class Budget {
  readonly #config: Config;
  readonly #onLimit: (cause: Cause) => void;
  readonly #planner: Planner;
  readonly #tasks = new Map<number, TaskPlan>();
  /** Each of these asks the planner again, in the order in which they began to wait. */
  readonly #waiting = new Set<() => void>();
  /** The limits that were reached, each with whether the root has been told. */
  readonly #reached = new Map<Cause["code"], boolean>();
  readonly #started = { child: 0, workflow: 0, stock: 0 };
  #halted = false;
  #closingSteps = 0;

  /** `onLimit` hears of each limit once. */
  constructor(config: Config, onLimit: (cause: Cause) => void) {
    const { maxRunCost, maxRunTokens, prices } = config;
    this.#config = config;
    this.#onLimit = onLimit;
    this.#planner = new Planner(
      { maxRunCost: maxRunCost.amount, maxRunTokens },
      new Prices(maxRunCost.currency, prices),
    );
  }

  /** The provider has refused for good, so not even a last step is possible. */
  get isHalted(): boolean {
    return this.#halted;
  }

  /** Why no member may be started or woken. */
  get spent(): Cause | undefined {
    if (this.#halted) return { code: "provider" };
    const code = this.#closingSteps > 0 ? "maxRunCost" : this.#planner.spent;
    return code && { code };
  }

  /** Why no further workflow agent may start. */
  get full(): Cause | undefined {
    const { maxWorkflowAgents: max } = this.#config;
    return (
      this.spent ?? (max > 0 && this.#started.workflow >= max ? { code: "maxWorkflowAgents" } : undefined)
    );
  }

  /** What counts against `maxTotalSubagents`. Waking an earlier child does not count as a start. */
  get childrenStarted(): number {
    return this.#started.child + this.#started.stock;
  }

  get workflowAgentsStarted(): number {
    return this.#started.workflow;
  }

  /** How many steps the root has left. It is undefined until `maxRunCost` is reached. */
  get rootStepsLeft(): number | undefined {
    return this.#closingSteps > 0 || this.#planner.isRootOut
      ? ROOT_CLOSING_STEPS - this.#closingSteps
      : undefined;
  }

  countStart(kind: MemberRow["kind"], change: 1 | -1): void {
    this.#started[kind] += change;
  }

  countClosingStep(): void {
    this.#closingSteps += 1;
    this.hit({ code: "maxRunCost" }, true);
  }

  /** The key is bad, the balance is empty, or the provider stays away for too long. */
  halt(): void {
    this.#halted = true;
  }

  /** `isTold` says that the root hears of it another way. */
  hit({ code }: Cause, isTold = false): void {
    const wasTold = this.#reached.get(code);
    this.#reached.set(code, wasTold || isTold);
    if (wasTold === undefined) this.#onLimit({ code });
  }

  /** Returns the limits that the root has not heard of, which count as told from now on. */
  takeUntold(): Cause[] {
    const codes = [...this.#reached].flatMap(([code, told]) => (told ? [] : [code]));
    for (const code of codes) this.#reached.set(code, true);
    return codes.map((code) => ({ code }));
  }

  /** With `isPromised`, enough is kept back for the task to start even if those ahead of it would use everything. */
  join(ticket: number, isPromised: boolean): void {
    this.#tasks.set(ticket, this.#planner.join(isPromised && !this.spent));
  }

  leave(ticket: number): void {
    const task = this.#tasks.get(ticket);
    if (task) this.#planner.leave(task);
    this.#tasks.delete(ticket);
    this.#askAgain();
  }

  /** Before a step. Returns the limit that makes it the task's last. */
  async planStep(ticket: number, isReady: boolean, signal: AbortSignal): Promise<Cause | undefined> {
    return this.#decide(ticket, (task) => this.#planner.step(task, isReady), signal);
  }

  /** Before a request leaves. Only a task's first request can be refused, because it has no paid work to lose. */
  async admit(
    ticket: number,
    measure: () => Opening,
    signal: AbortSignal | undefined,
  ): Promise<Cause | undefined> {
    const task = this.#tasks.get(ticket);
    if (task?.phase !== "queued") {
      if (task) this.#planner.markSent(task, true);
      return undefined;
    }
    const opening = measure();
    return this.#decide(ticket, () => this.#planner.start(task, opening), signal);
  }

  /** A member's request has ended. `ticket` is left out for a request that is no step, such as a compaction. */
  settle(ticket: number | undefined, model: string, tokens: Tokens | undefined, isAnswer: boolean): void {
    const task = ticket === undefined ? undefined : this.#tasks.get(ticket);
    if (task && tokens) this.#planner.settle(task, model, tokens, isAnswer);
    else if (task) this.#planner.markSent(task, false);
    else if (tokens) this.#planner.chargeMember(model, tokens);
    this.#askAgain();
  }

  /** `isStep` says that these are the tokens of one step, from which the next can be forecast. */
  chargeRoot(model: string, tokens: Tokens, isStep: boolean): void {
    this.#planner.chargeRoot(model, tokens, isStep);
  }

  /** Resolves with no cause if the task ends, or `signal` aborts, during the wait. */
  async #decide(
    ticket: number,
    decide: (task: TaskPlan) => Decision<"last" | "refuse">,
    signal: AbortSignal | undefined,
  ): Promise<Cause | undefined> {
    const { promise, resolve } = Promise.withResolvers<Cause | undefined>();
    const end = (cause?: Cause): void => {
      this.#waiting.delete(ask);
      resolve(cause);
    };
    const ask = (): void => {
      const task = this.#tasks.get(ticket);
      const decision = task && decide(task);
      if (decision?.kind !== "wait")
        end(decision && "limit" in decision ? { code: decision.limit } : undefined);
    };
    this.#waiting.add(ask);
    ask();
    return watching(signal, () => end(), promise);
  }

  #askAgain(): void {
    for (const ask of this.#waiting) ask();
  }
}
