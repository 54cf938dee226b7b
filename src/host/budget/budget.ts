/** What one run has spent, and what it may still do. It knows each task by its ticket. */
import type { Config } from "../config.ts";
import { Changes } from "../harness/changes.ts";
import type { Usage } from "../log/usage-fold.ts";
import type { Cause, Cost, MemberRow, RunRow, Tokens } from "../protocol.ts";
import type { Opening } from "./forecast.ts";
import { Ledger } from "./ledger.ts";
import { type Decision, Planner, ROOT_CLOSING_STEPS, type TaskPlan } from "./planner.ts";
import { Prices } from "./prices.ts";

type StartLimit = "maxTotalSubagents" | "maxWorkflowAgents";

const startLimitOf = (kind: MemberRow["kind"]): StartLimit =>
  kind === "workflow" ? "maxWorkflowAgents" : "maxTotalSubagents";

export class Budget {
  readonly #config: Config;
  readonly #onCost: () => void;
  readonly #ledger: Ledger;
  readonly #planner: Planner;
  readonly #tasks = new Map<number, TaskPlan>();
  readonly #changes = new Changes();
  readonly #started = { maxTotalSubagents: 0, maxWorkflowAgents: 0 };
  #halted = false;
  #closingSteps = 0;

  /** A budget for a run that has a cost already adds to that cost, and has the whole allowance again. */
  constructor(
    config: Config,
    { maxRunCost = config.maxRunCost, maxRunTokens, cost }: RunRow,
    onCost: () => void,
  ) {
    this.#onCost = onCost;
    this.#config = config;
    this.#ledger = new Ledger(new Prices(maxRunCost.currency, config.prices), cost);
    this.#planner = new Planner({ maxRunCost: maxRunCost.amount, maxRunTokens }, this.#ledger);
  }

  get cost(): Cost {
    return this.#ledger.cost;
  }

  /** What counts against each limit. Waking an earlier child does not count as a start. */
  get used(): Readonly<Record<StartLimit | keyof Ledger["spent"], number>> {
    return { ...this.#ledger.spent, ...this.#started };
  }

  /** The provider has refused for good, so not even a last step is possible. */
  get isHalted(): boolean {
    return this.#halted;
  }

  /** How many steps the root has left. It is undefined until `maxRunCost` is reached. */
  get rootStepsLeft(): number | undefined {
    return this.#closingSteps > 0 || this.#planner.isRootOut
      ? ROOT_CLOSING_STEPS - this.#closingSteps
      : undefined;
  }

  /** What these tokens would count against `maxRunCost`. */
  priceOf(model: string, tokens: Tokens): number {
    return this.#ledger.prices.counted(model, tokens);
  }

  /** Whether a new member of this kind may start, or a further task for one that exists. If not, it gives the cause. */
  mayStart(kind: MemberRow["kind"] | "task"): true | Cause {
    if (this.#halted) return { code: "provider" };
    const spent = this.#closingSteps > 0 ? "maxRunCost" : this.#planner.spent;
    if (spent || kind === "task") return spent ? { code: spent } : true;
    const code = startLimitOf(kind);
    return this.#started[code] < (this.#config[code] || Infinity) || { code };
  }

  countStart(kind: MemberRow["kind"], change: 1 | -1): void {
    this.#started[startLimitOf(kind)] += change;
  }

  countClosingStep(): void {
    this.#closingSteps += 1;
  }

  /** The key is bad, the balance is empty, or the provider stays away for too long. */
  halt(): void {
    this.#halted = true;
  }

  /** With `isPromised`, enough is kept back for the task to start even if those ahead of it would use everything. */
  join(ticket: number, isPromised: boolean): void {
    this.#tasks.set(ticket, this.#planner.join(isPromised && this.mayStart("task") === true));
  }

  leave(ticket: number): void {
    const task = this.#tasks.get(ticket);
    if (task) this.#planner.leave(task);
    this.#tasks.delete(ticket);
    this.#changes.emit();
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
    if (tokens) this.#ledger.add(model, tokens);
    if (task && tokens) this.#planner.settle(task, model, tokens, isAnswer);
    else if (task) this.#planner.markSent(task, false);
    if (tokens) this.#onCost();
    this.#changes.emit();
  }

  /** Keeps money back for the answer of a root that has made no request in this run. `context` is in tokens. */
  expectRoot(model: string, context: number): void {
    this.#planner.expectRoot({ model, context });
  }

  chargeRoot({ model, tokens, isStep }: Usage): void {
    this.#ledger.add(model, tokens, "root");
    if (isStep) this.#planner.learnRootStep(model, tokens);
    this.#onCost();
  }

  /** Resolves with no cause if the task ends, or `signal` aborts, during the wait. */
  async #decide(
    ticket: number,
    decide: (task: TaskPlan) => Decision<"last" | "refuse">,
    signal: AbortSignal | undefined,
  ): Promise<Cause | undefined> {
    const decided = (): Decision<"last" | "refuse"> | false => {
      const task = this.#tasks.get(ticket);
      const decision = task ? decide(task) : ({ kind: "go" } as const);
      return decision.kind !== "wait" && decision;
    };
    const decision = await this.#changes.until(decided, { signal });
    return decision && "limit" in decision ? { code: decision.limit } : undefined;
  }
}
