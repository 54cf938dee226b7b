/** Starts the review's agents, and estimates how many more of them the run's limits allow. */
import type { Access } from "../protocol.ts";
import type { BuiltInScope, ScopeMeter } from "../workflow/sandbox/built-in.ts";
import type { AgentResult } from "../workflow/sandbox/messages.ts";
import type { ListSchema } from "./schemas.ts";

/** The next agents are planned as this many times dearer than the average so far. */
const COST_MARGIN = 1.5;

interface Assignment<Item> {
  readonly label: string;
  readonly phase: "Find" | "Refute" | "Check completeness";
  /** The agent gets the first of these that can be had, and else only reads. */
  readonly wantedAccess: readonly Access[];
  readonly answer: ListSchema<Item>;
}

interface ReviewerResult<Item> extends Pick<AgentResult, "outcome" | "id"> {
  readonly access: Access;
  /** An agent that was cut may have handed back some items too. */
  readonly items: readonly Item[];
}

export class Reviewers {
  readonly #scope: BuiltInScope;
  readonly #reserved: number;
  readonly #spentAtStart: { readonly tokens: number; readonly cost: number };
  #paidFor = 0;

  /** `reserved` agents are kept for the end of the review, and never count as left. */
  constructor(scope: BuiltInScope, reserved: number) {
    this.#scope = scope;
    this.#reserved = reserved;
    this.#spentAtStart = { tokens: scope.budget.spent(), cost: scope.budget.cost.spent() };
  }

  async ask<Item>(brief: string, assignment: Assignment<Item>): Promise<ReviewerResult<Item>> {
    const { agent, workflow } = this.#scope;
    const { label, phase, wantedAccess, answer } = assignment;
    const access = wantedAccess.find((one) => workflow.access.includes(one)) ?? "read";
    const options = { label, phase, access, schema: answer.schema, isScratch: true };
    const { outcome, value, id, reused } = await agent.settled(brief, options);
    if (id && !reused) this.#paidFor += 1;
    // A value that is not null has been checked against the schema.
    const items = (value as Record<string, Item[]> | null)?.[answer.name] ?? [];
    return { outcome, id, access, items };
  }

  /** How many more agents can be started. */
  left(): number {
    const { budget } = this.#scope;
    const allowed = Math.min(
      budget.agents.remaining(),
      this.#allowedBy(budget, this.#spentAtStart.tokens),
      this.#allowedBy(budget.cost, this.#spentAtStart.cost),
    );
    return Math.floor(allowed) - this.#reserved;
  }

  #allowedBy(limit: ScopeMeter, spentAtStart: number): number {
    const each = (limit.spent() - spentAtStart) / this.#paidFor;
    return this.#paidFor > 0 && each > 0 ? limit.remaining() / (each * COST_MARGIN) : Infinity;
  }
}
