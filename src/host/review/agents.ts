/** Starts the review's agents, and estimates how many more of them the run's limits allow. */
import type { Access } from "../protocol.ts";
import type { BuiltInScope, ScopeMeter } from "../workflow/sandbox/built-in.ts";
import type { AgentOptions, AgentResult } from "../workflow/sandbox/messages.ts";

/** The next agents are planned as this many times dearer than the average so far. */
const COST_MARGIN = 1.5;

/** All that an agent of the review is shown, by its access. None of them needs the web. */
const READING_TOOLS = ["read", "grep", "glob"];
const SHELL_TOOLS = [...READING_TOOLS, "bash", "pwsh"];
const TOOLS: Readonly<Partial<Record<Access, readonly string[]>>> = {
  read: READING_TOOLS,
  shell: SHELL_TOOLS,
  copy: [...SHELL_TOOLS, "write", "edit"],
};

export type Limit = "maxWorkflowAgents" | "maxRunTokens" | "maxRunCost";

/** What agents of one kind have in common. */
export interface Role {
  readonly phase: "Scope" | "Find" | "Check" | "Check completeness";
  /** The agent gets the first of these that can be had, and else only reads. */
  readonly wantedAccess: readonly Access[];
  /** The JSON Schema of its answer. */
  readonly schema: Readonly<Record<string, unknown>>;
}

export interface Assignment extends Role {
  readonly label: string;
}

export interface ReviewerResult<Answer> extends Pick<AgentResult, "outcome" | "id" | "cause" | "refused"> {
  readonly access: Access;
  /** It has been checked against the schema. An agent that was cut may have handed one back too. */
  readonly answer: Answer | undefined;
}

export class Reviewers {
  readonly #scope: BuiltInScope;
  readonly #spentAtStart: { readonly tokens: number; readonly cost: number };
  #snapshot: AgentOptions["snapshot"];
  #paidFor = 0;
  #atWork = 0;
  /** Agents that are about to be asked for, once their opening is in the provider's cache. */
  #booked = 0;

  constructor(scope: BuiltInScope) {
    this.#scope = scope;
    this.#spentAtStart = { tokens: scope.budget.spent(), cost: scope.budget.cost.spent() };
  }

  /** Later agents work in the snapshot, or in copies of it. */
  useSnapshot(snapshot: AgentOptions["snapshot"]): void {
    this.#snapshot = snapshot;
  }

  /** The agent reads `prefix`, if there is one, and then `brief`. */
  async ask<Answer>(brief: string, assignment: Assignment, prefix?: string): Promise<ReviewerResult<Answer>> {
    const options = { ...this.#optionsFor(assignment), label: assignment.label, prefix };
    this.#atWork += 1;
    const { outcome, value, id, cause, reused, refused } = await this.#scope.agent.settled(brief, options);
    this.#atWork -= 1;
    if (id && !reused && !refused) this.#paidFor += 1;
    const answer = (value ?? undefined) as Answer | undefined;
    return { outcome, id, cause, refused, access: options.access, answer };
  }

  /** Puts `prefix` in the provider's cache, and meanwhile keeps room for the `count` agents that will share it. */
  async warm(prefix: string, role: Role, count: number): Promise<void> {
    this.#booked += count;
    await this.#scope.agent.warm(prefix, this.#optionsFor(role));
    this.#booked -= count;
  }

  /** How many more agents can be started, beside those that are at work. */
  left(): number {
    return Math.floor(Math.max(0, this.#allowed()[this.tightestLimit()] - this.#booked));
  }

  /** The limit that decides what `left` gives. */
  tightestLimit(): Limit {
    const allowed = this.#allowed();
    const limits = Object.keys(allowed) as Limit[];
    return limits.reduce((tightest, limit) => (allowed[limit] < allowed[tightest] ? limit : tightest));
  }

  #optionsFor({ phase, wantedAccess, schema }: Role): AgentOptions & { readonly access: Access } {
    const access = wantedAccess.find((one) => this.#scope.workflow.access.includes(one)) ?? "read";
    return { phase, access, schema, tools: TOOLS[access], snapshot: this.#snapshot, isScratch: true };
  }

  #allowed(): Record<Limit, number> {
    const { budget } = this.#scope;
    return {
      maxRunCost: this.#allowedBy(budget.cost, this.#spentAtStart.cost),
      maxRunTokens: this.#allowedBy(budget, this.#spentAtStart.tokens),
      maxWorkflowAgents: budget.agents.remaining(),
    };
  }

  #allowedBy(limit: ScopeMeter, spentAtStart: number): number {
    if (limit.remaining() === 0) return 0;
    const each = (limit.spent() - spentAtStart) / this.#paidFor;
    return this.#paidFor > 0 && each > 0 ? limit.remaining() / (each * COST_MARGIN) - this.#atWork : Infinity;
  }
}
