/** What the root and the members of a tree have in common: a place in it, a turn, and the notes that are due. */
import { pendingOf } from "../harness/inbox.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { type Cause, ROOT_NAME } from "../protocol.ts";

/** Why an agent has to be told something in its next step. `turn/notes.ts` has what it is told for each. */
export type NoteReason =
  /** A compaction, a restart or a fork may have taken from its context what it knew of its agents. */
  | "contextLost"
  /** A run or a workflow was stopped before it had the results. */
  | "runStopped"
  /** A cancel or a restart took messages out of its inbox. */
  | "messagesDropped"
  /** A new patch overlaps with another, or conflicts with the checkout. */
  | "patchesToMerge"
  | `limit:${Cause["code"]}`;

export abstract class TreeAgent {
  readonly parent: TreeAgent | undefined;
  readonly depth: number;
  /** A child below it has ended since it was last given the receipt. That comes with the end of a wait. */
  isReceiptDue = false;
  /** How often the provider has turned away the request of its present step. */
  retries = 0;
  #notes = new Set<NoteReason>();
  #turn: "working" | "answered" | "aborted" = "working";
  #heardAt = 0;

  constructor(parent?: TreeAgent) {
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

  /** Its latest turn was cancelled. */
  get wasCancelled(): boolean {
    return this.#turn === "aborted";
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

  addNote(reason: NoteReason): void {
    this.#notes.add(reason);
  }

  dropNote(reason: NoteReason): void {
    this.#notes.delete(reason);
  }

  /** Call this once in a step, when the step is certain. */
  takeNotes(): ReadonlySet<NoteReason> {
    const notes = this.#notes;
    this.#notes = new Set();
    return notes;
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
  /** DSH is running a `/goal` command that asks for work. */
  isSettingGoal = false;
  /** Such a command has succeeded, so the next turn has a new allowance. */
  isRenewalDue = false;
  /** Why its latest reply in this turn would not do as an answer. */
  replyFault: Cause | undefined;

  constructor(agent: Agent) {
    super();
    this.id = agent.id;
    this.agent = agent;
  }
}
