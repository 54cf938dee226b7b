/** Starts the review's agents, and estimates how many more of them the run's limits allow. */
import { type Access, type Cause, charged, type Tokens } from "../protocol.ts";
import { SEARCH_STRINGS } from "../text/search.ts";
import type { BuiltInScope, ScopeMeter } from "../workflow/sandbox/built-in.ts";
import type { AgentOptions, AgentResult } from "../workflow/sandbox/messages.ts";

/** The next agents are planned as this many times dearer than the average so far. */
const COST_MARGIN = 1.5;
/** What an agent is taken to use until one has ended: its share of a part, and a few files read in a few steps. */
const ASSUMED_USE: Tokens = { fresh: 15_000, cached: 100_000, output: 4_000 };

/** All that an agent of the review is shown, by its access. None of them needs the web. */
const READING_TOOLS = ["read", "grep", "glob"];
const SHELL_TOOLS = [...READING_TOOLS, "bash", "pwsh"];
const TOOLS: Readonly<Partial<Record<Access, readonly string[]>>> = {
  read: READING_TOOLS,
  shell: SHELL_TOOLS,
  copy: [...SHELL_TOOLS, "write", "edit"],
};

type Limit = "maxWorkflowAgents" | "maxRunTokens" | "maxRunCost";

export interface Assignment extends Pick<AgentOptions, "patches" | "keepsPatch" | "inPlaceOf"> {
  readonly label: string;
  readonly phase: keyof (typeof SEARCH_STRINGS)["en"]["phases"];
  /** The agent gets the first of these that can be had, and else only reads. */
  readonly wantedAccess: readonly Access[];
  /** In the place of those that go with its access. */
  readonly tools?: readonly string[];
  /** The JSON Schema of its answer. */
  readonly schema: Readonly<Record<string, unknown>>;
  /** What it reads before its brief, as other agents do. The provider's cache is warmed with it. */
  readonly prefix?: string;
}

export interface ReviewerResult<Answer> extends Pick<
  AgentResult,
  "outcome" | "id" | "cause" | "refused" | "patch"
> {
  readonly access: Access;
  /** It has been checked against the schema. An agent that was cut may have handed one back too. */
  readonly answer: Answer | undefined;
}

export class Reviewers {
  /** So many agents are kept for the end of the review, and do not count as left. */
  reserved = 0;
  readonly #scope: BuiltInScope;
  readonly #code: AgentOptions;
  readonly #spentAtStart: { readonly tokens: number; readonly cost: number };
  #paidFor = 0;
  #atWork = 0;
  /** Those at work that the run has not been told of yet. */
  #unannounced = 0;

  /** `code` has the options that tell every agent which code it works on. */
  constructor(scope: BuiltInScope, code: AgentOptions = {}) {
    this.#scope = scope;
    this.#code = code;
    this.#spentAtStart = { tokens: scope.budget.spent(), cost: scope.budget.cost.spent() };
  }

  /** The agent counts against what is left from this call on, also while its brief is being written. */
  async ask<Answer>(
    brief: string | Promise<string>,
    assignment: Assignment,
  ): Promise<ReviewerResult<Answer>> {
    const { agent, workflow, language } = this.#scope;
    const { wantedAccess, phase, ...options } = assignment;
    const access = wantedAccess.find((one) => workflow.access.includes(one)) ?? "read";
    this.#atWork += 1;
    this.#unannounced += 1;
    const prompt = await brief;
    this.#unannounced -= 1;
    const { outcome, value, id, cause, refused, patch } = await agent.settled(prompt, {
      ...this.#code,
      ...options,
      access,
      phase: SEARCH_STRINGS[language].phases[phase],
      tools: options.tools ?? TOOLS[access],
      isScratch: true,
    });
    this.#atWork -= 1;
    if (outcome === "done" || (outcome === "cut" && !refused)) this.#paidFor += 1;
    return { outcome, id, cause, refused, patch, access, answer: (value ?? undefined) as Answer | undefined };
  }

  /** A Stop ends the agents at work like any other ending, so a caller that would plan more work asks first. */
  throwIfStopped(): void {
    this.#scope.signal.throwIfAborted();
  }

  /** How many more agents can be started beside those at work, under one limit or under all. */
  left(limit = this.#tightest()): number {
    return Math.max(0, Math.floor(this.#allowed()[limit]) - this.reserved);
  }

  /** What keeps `left` from being more. */
  limit(): Cause {
    return this.#scope.refusal() ?? { code: this.#tightest() };
  }

  #tightest(): Limit {
    const allowed = this.#allowed();
    const limits = Object.keys(allowed) as Limit[];
    return limits.reduce((tightest, limit) => (allowed[limit] < allowed[tightest] ? limit : tightest));
  }

  #allowed(): Record<Limit, number> {
    const { budget } = this.#scope;
    const { cost, tokens } = this.#spentAtStart;
    return {
      maxRunCost: this.#allowedBy(budget.cost, cost, this.#scope.priceOf(ASSUMED_USE)),
      maxRunTokens: this.#allowedBy(budget, tokens, charged(ASSUMED_USE)),
      maxWorkflowAgents: budget.agents.remaining() - this.#unannounced,
    };
  }

  #allowedBy(limit: ScopeMeter, spentAtStart: number, assumed: number): number {
    const each = this.#paidFor > 0 ? (limit.spent() - spentAtStart) / this.#paidFor : assumed;
    return each > 0 ? limit.remaining() / (each * COST_MARGIN) - this.#atWork : Infinity;
  }
}
