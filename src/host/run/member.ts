import type { Agent } from "../harness/types.ts";
import { type Cause, isAtWork, type MemberRow, type Outcome } from "../protocol.ts";
import type { Seat } from "./slots.ts";

export interface Verdict {
  readonly state: Outcome;
  readonly cause?: Cause;
}

/** What the root and the members have in common. */
export class Node {
  /** Absent while DSH has no live agent for it. */
  agent: Agent | undefined;
  readonly parent: Node | undefined;
  readonly depth: number;
  /** Its last reply ended the turn, so a further step would be a request that it did not ask for. */
  answered = false;
  /** The cancel of its current turn has been dealt with. */
  aborted = false;
  /** A member below it has ended since it last had a receipt. */
  untold = false;
  /** A cancel or a restart may have dropped messages that it never read. */
  mayHaveDropped = false;
  /** When anything below it last showed a sign of life. */
  heardAt = 0;
  /** 429s in a row. */
  retries = 0;

  constructor(parent?: Node) {
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** Whether only a message would make DSH send a request at this step, as no tool result is to be read. */
  needsMessage(step: number): boolean {
    return step === 1 || this.answered;
  }

  *ancestors(): Generator<Node> {
    for (let node = this.parent; node; node = node.parent) yield node;
  }

  isBelow(node: Node): boolean {
    return this.parent !== undefined && (this.parent === node || this.parent.isBelow(node));
  }
}

export class Member extends Node {
  declare readonly parent: Node;
  /** Its `id` is empty until DSH has created the session, or one has been reserved. */
  row: MemberRow;
  /** It belongs to an Ultra tree, whose rules outlast the mode. */
  readonly ultra: boolean;
  /** DSH has yet to announce its end, and with that to deliver its result. */
  live = false;
  /** It was ended, and DSH did not release it within `barrierDrainMs`. */
  stuck = false;
  releaseTimer: NodeJS.Timeout | undefined;
  seat: Seat | undefined;
  /** Its task's place in the queue. Parallel spawns ask for their slots in any order. */
  ticket = 0;
  /** Its request waits for a slot or for the throttle, so its silence is not its own. */
  held = false;
  /** The calls that it has under way. */
  readonly tools: string[] = [];
  /** A request of its has passed the gate. */
  metered = false;
  /** Aborts a start or a wake that is still on its way. */
  delivery: AbortController | undefined;

  /** The model has been given the current task. Until then, a turn that ends belongs to the task before. */
  opened = false;
  steps = 0;
  /** How its latest turn ended. This becomes the outcome when DSH releases it. */
  verdict: Verdict | undefined;
  /** Its row when its last task ended. */
  ended: MemberRow | undefined;
  /** Its supervisor when its last task ended. */
  answeredTo: Node | undefined;
  /** Its latest text or structured output. */
  result = "";
  /** Its latest text has been handed over, so DSH's notice would repeat it. */
  handed = false;
  /** Its latest reply hit the model's output limit. */
  truncated = false;
  /** The id of DSH's notice, which comes just before the end is announced. */
  notice: string | undefined;

  constructor(parent: Node, row: MemberRow, ultra: boolean) {
    super(parent);
    this.row = row;
    this.ultra = ultra;
  }

  get atWork(): boolean {
    return isAtWork(this.row.state);
  }

  /** Something is still to come from it, if only DSH's notice. */
  get busy(): boolean {
    return this.atWork || (this.live && !this.stuck);
  }

  /** Who waits for it: its parent, or the nearest ancestor that is still at work. */
  get supervisor(): Node {
    if (!this.busy) return this.answeredTo ?? this.parent;
    return this.ancestors().find((node) => !(node instanceof Member) || node.atWork) ?? this.parent;
  }

  showLife(): void {
    const now = Date.now();
    this.heardAt = now;
    for (const node of this.ancestors()) node.heardAt = now;
  }
}
