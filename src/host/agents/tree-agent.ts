/** What the root and the members of a tree have in common: a place in it, a turn, and what they are owed. */
import { pendingOf } from "../harness/inbox.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { ROOT_NAME } from "../protocol.ts";
import type { AgentTree } from "./tree.ts";

/** What an agent has to be given before it goes on. The roster is for the root only. */
type Debt = "receipt" | "roster" | "droppedMessages";

export abstract class TreeAgent {
  readonly tree: AgentTree;
  readonly parent: TreeAgent | undefined;
  readonly depth: number;
  readonly #debts = new Set<Debt>();
  #turn: "working" | "answered" | "aborted" = "working";
  #heardAt = 0;
  #retries = 0;

  constructor(tree: AgentTree, parent?: TreeAgent) {
    this.tree = tree;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  abstract readonly id: string;
  abstract readonly name: string;
  /** Undefined while DSH has no live agent for it. */
  abstract readonly agent: Agent | undefined;
  abstract readonly atWork: boolean;

  get pending(): readonly UserMessage[] {
    return this.agent ? pendingOf(this.agent) : [];
  }

  /** When it, or anything below it, last showed a sign of life. */
  get heardAt(): number {
    return this.#heardAt;
  }

  /** How often the provider has turned away the request of its present step. */
  get retries(): number {
    return this.#retries;
  }

  /** Whether DSH would send a request at this step only for a new message, because no tool result is unread. */
  needsMessage(step: number): boolean {
    return step === 1 || this.#turn === "answered";
  }

  /** Returns false for a repeat. A cancel is reported both by its signal and by the log. */
  turnIs(phase: "working" | "answered" | "aborted"): boolean {
    if (this.#turn === phase || (this.#turn === "aborted" && phase === "answered")) return false;
    this.#turn = phase;
    return true;
  }

  owe(debt: Debt): void {
    this.#debts.add(debt);
  }

  isOwed(debt: Debt): boolean {
    return this.#debts.has(debt);
  }

  /** Clears the debt, and returns whether there was one. */
  pay(debt: Debt): boolean {
    return this.#debts.delete(debt);
  }

  countRetry(): number {
    return (this.#retries += 1);
  }

  resetRetries(): void {
    this.#retries = 0;
  }

  showLife(now = Date.now()): void {
    this.#heardAt = now;
    this.parent?.showLife(now);
  }

  *ancestors(): Generator<TreeAgent> {
    for (let above = this.parent; above; above = above.parent) yield above;
  }

  isBelow(other: TreeAgent): boolean {
    return this.parent !== undefined && (this.parent === other || this.parent.isBelow(other));
  }
}

/** The session that the person talks to. */
export class Root extends TreeAgent {
  readonly id: string;
  readonly name = ROOT_NAME;
  readonly agent: Agent;
  readonly atWork = true;
  #inTurn: boolean;

  constructor(tree: AgentTree, agent: Agent) {
    super(tree);
    this.id = agent.id;
    this.agent = agent;
    this.#inTurn = agent.status !== "idle";
  }

  get inTurn(): boolean {
    return this.#inTurn;
  }

  /** The current run lasts for as long as the root's turn, which may start more members. */
  setInTurn(inTurn: boolean): void {
    this.#inTurn = inTurn;
    if (!inTurn) this.tree.current?.refresh();
  }
}
