/**
 * Decides which requests fit in `maxRunCost` and `maxRunTokens`. A request's price is known only when it has
 * ended, so the planner books a forecast for each one, and keeps back the price of every member's last step.
 */
import { charged, type Tokens } from "../protocol.ts";
import { type Conversation, Forecast, inputOf, type Opening } from "./forecast.ts";
import type { Ledger } from "./ledger.ts";

/** How many steps the root has once it has been told that `maxRunCost` is reached. */
export const ROOT_CLOSING_STEPS = 3;
/** The share of a limit by which a forecast may exceed it, so that a small error turns no member away. */
const TOLERANCE = 0.04;
/** The share of a limit that further steps leave free, for last steps that cost more than their forecast. */
const MARGIN = 0.01;
/** The largest share of a limit that is kept back for tasks that have yet to start. */
const MAX_QUEUE_SHARE = 0.5;

export type SpendingLimit = "maxRunCost" | "maxRunTokens";

/** `wait` holds until a request has ended or a task has left. */
export type Decision<Denial extends "last" | "refuse"> =
  | { readonly kind: "go" | "wait" }
  | { readonly kind: Denial; readonly limit: SpendingLimit };

/** One member's task, as the planner sees it. Only the planner writes to it. */
export interface TaskPlan {
  /** Enough is kept back for it to start, take one step and hand back. */
  readonly isPromised: boolean;
  phase: "queued" | "working" | "last";
  /** Its first request, until that has been reported. */
  opening?: Opening;
  conversation?: Conversation;
  /** The forecast for the request that it has been granted. */
  booked?: Tokens;
  /** That request needs nothing of any other member to end, so it is safe to wait for. */
  isSent: boolean;
}

interface Meter {
  readonly limit: SpendingLimit;
  readonly max: number;
  readonly measure: (model: string, tokens: Tokens) => number;
}

export class Planner {
  /** The limit that first cost a member a step. From then on only tasks that were promised a start get one. */
  reached: SpendingLimit | undefined;
  readonly #spent: Readonly<Ledger["spent"]>;
  readonly #cost: Meter;
  readonly #meters: readonly Meter[];
  /** The tasks that have started. */
  readonly #tasks = new Set<TaskPlan>();
  /** The tasks that were promised a start and have yet to get it. */
  readonly #promised = new Set<TaskPlan>();
  readonly #forecast = new Forecast();
  /** The root's steps say little about those of the members. */
  readonly #rootForecast = new Forecast();
  #root: Conversation | undefined;
  /** Set if the root has made no request in its session yet, so that the size of its prompt is unknown. */
  #modelOfNewRoot: string | undefined;
  /** The latest first request stands for those of the tasks in the queue. */
  #latestOpening: Opening | undefined;

  /** A limit of 0 is none. `maxRunCost` is in the currency of the ledger. */
  constructor(limits: Readonly<Record<SpendingLimit, number>>, { prices, spent }: Ledger) {
    this.#spent = spent;
    const meter = (limit: SpendingLimit, measure: Meter["measure"]): Meter => ({
      limit,
      max: limits[limit] || Infinity,
      measure,
    });
    this.#cost = meter("maxRunCost", (model, used) => prices.counted(model, used));
    const tokens = meter("maxRunTokens", (_, used) => charged(used));
    this.#meters = [this.#cost, tokens].filter(({ max }) => max < Infinity);
  }

  /** Why no further task may join. */
  get spent(): SpendingLimit | undefined {
    return this.reached ?? this.#meters.find(({ limit, max }) => this.#spent[limit] >= max)?.limit;
  }

  /** Whether the root has to begin its closing steps. */
  get isRootOut(): boolean {
    const taken = this.#spent.maxRunCost + this.#keptForRoot(this.#cost);
    return this.reached === "maxRunCost" || taken >= this.#cost.max;
  }

  join(isPromised: boolean): TaskPlan {
    const task: TaskPlan = { isPromised, phase: "queued", isSent: false };
    if (isPromised) this.#promised.add(task);
    return task;
  }

  leave(task: TaskPlan): void {
    this.#promised.delete(task);
    this.#tasks.delete(task);
  }

  /** Decides on the first request of a task, which is ready to be sent. */
  start(task: TaskPlan, opening: Opening): Decision<"refuse"> {
    if (this.reached && !task.isPromised) return { kind: "refuse", limit: this.reached };
    this.#latestOpening = opening;
    const { model } = opening;
    const likely = this.#likelyOpening(opening);
    // Siblings that go out together can all miss the cache.
    const cold = { fresh: inputOf(likely), cached: 0, output: likely.output };
    if (this.#tightest((meter) => this.#withLastStep(meter, model, cold))) {
      if (this.#tasks.values().some(({ isSent }) => isSent)) return { kind: "wait" };
      const limit = this.#tightest(({ measure, max, limit: name }) =>
        this.#spent[name] >= max && !task.isPromised ? Infinity : measure(model, likely) - max * TOLERANCE,
      );
      if (limit) return { kind: "refuse", limit: this.#reach(limit) };
    }
    this.#book(task, "working", cold, true);
    task.opening = opening;
    this.#promised.delete(task);
    this.#tasks.add(task);
    return { kind: "go" };
  }

  /** Decides on a further step. `isReady` says that the member has its slot, so the request leaves at once. */
  step(task: TaskPlan, isReady: boolean): Decision<"last"> {
    const { conversation } = task;
    if (conversation === undefined) return { kind: "go" };
    const next = this.#forecast.step(conversation);
    const limit = this.#tightest(
      (meter) =>
        this.#withLastStep(meter, conversation.model, next) + this.#keptForQueue(meter) + meter.max * MARGIN,
      task,
    );
    if (limit === undefined) {
      this.#book(task, "working", next, isReady);
      return { kind: "go" };
    }
    if (this.#tasks.values().some((other) => other !== task && this.#mayFreeRoom(other))) {
      return { kind: "wait" };
    }
    this.#book(task, "last", this.#forecast.lastStep(conversation), isReady);
    return { kind: "last", limit: this.#reach(limit) };
  }

  /** A request of the task has left, or has ended with nothing reported. */
  markSent(task: TaskPlan, isSent: boolean): void {
    task.isSent = isSent;
  }

  /** A step's usage has been added to the ledger. `isAnswer` says that the reply ends the task, so nothing more is kept back for it. */
  settle(task: TaskPlan, model: string, tokens: Tokens, isAnswer: boolean): void {
    if (task.opening) this.#forecast.learnOpening(task.opening, tokens);
    if (isAnswer || task.phase === "last") this.#forecast.learnAnswer(tokens);
    task.conversation = this.#forecast.learn(task.conversation, model, tokens);
    task.opening = undefined;
    this.#book(task, isAnswer ? "last" : task.phase, undefined, false);
  }

  expectRoot(conversation: Conversation): void {
    if (conversation.context > 0) this.#root ??= conversation;
    else this.#modelOfNewRoot = conversation.model;
  }

  learnRootStep(model: string, tokens: Tokens): void {
    this.#root = this.#rootForecast.learn(this.#root, model, tokens);
  }

  #book(task: TaskPlan, phase: TaskPlan["phase"], tokens: Tokens | undefined, isSent: boolean): void {
    task.phase = phase;
    task.booked = tokens;
    task.isSent = isSent;
  }

  #reach(limit: SpendingLimit): SpendingLimit {
    if (this.reached !== "maxRunCost") this.reached = limit;
    return limit;
  }

  /** The forecast for such a request is usually too high, so its real usage is likely to free some room. */
  #mayFreeRoom({ isSent, opening, phase }: TaskPlan): boolean {
    return isSent && (opening !== undefined || (phase === "last" && !this.#forecast.knowsAnswers));
  }

  /** On the root's model, a first request is taken to find the cache as the root does. */
  #likelyOpening(opening: Opening): Tokens {
    const root = this.#root;
    return this.#forecast.opening(opening, root?.model === opening.model ? (root.pace?.miss ?? 0) : 1);
  }

  /** The first limit that has no room for `need`, beside what is spent and what the other tasks hold. */
  #tightest(need: (meter: Meter) => number, except?: TaskPlan): SpendingLimit | undefined {
    return this.#meters.find((meter) => {
      let taken = this.#spent[meter.limit] + this.#keptForRoot(meter);
      for (const task of this.#tasks) if (task !== except) taken += this.#heldBy(meter, task);
      return taken + need(meter) > meter.max;
    })?.limit;
  }

  #withLastStep({ measure }: Meter, model: string, request: Tokens, pace?: Conversation["pace"]): number {
    const last = this.#forecast.lastStep({ model, context: inputOf(request), pace });
    return measure(model, request) + measure(model, last);
  }

  #heldBy(meter: Meter, { phase, booked, opening, conversation }: TaskPlan): number {
    const model = (opening ?? conversation)?.model;
    if (model === undefined) return 0;
    if (phase === "last") return booked ? meter.measure(model, booked) : 0;
    if (booked) return this.#withLastStep(meter, model, booked, conversation?.pace);
    return conversation ? meter.measure(model, this.#forecast.lastStep(conversation)) : 0;
  }

  #keptForQueue(meter: Meter): number {
    const opening = this.#latestOpening;
    if (opening === undefined) return 0;
    const each = this.#withLastStep(meter, opening.model, this.#likelyOpening(opening));
    return Math.min(this.#promised.size * each, meter.max * MAX_QUEUE_SHARE);
  }

  /** The root takes one to three closing steps. If three would cost a large share of the limit, two are kept back. */
  #keptForRoot(meter: Meter): number {
    if (meter !== this.#cost) return 0;
    if (this.#root === undefined) return this.#keptForNewRoot(meter);
    const step = meter.measure(this.#root.model, this.#rootForecast.step(this.#root));
    return Math.min(ROOT_CLOSING_STEPS * step, step + Math.max(step, meter.max * TOLERANCE));
  }

  /** Its first request is taken to be as large as a member's, and to miss the cache. */
  #keptForNewRoot({ measure }: Meter): number {
    const [model, opening] = [this.#modelOfNewRoot, this.#latestOpening];
    return model && opening ? measure(model, this.#forecast.opening({ ...opening, model }, 1)) : 0;
  }
}
