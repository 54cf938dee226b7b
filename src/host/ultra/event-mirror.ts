/** The latest events of one tree, which `wait_agent` looks back on. The sessions' own logs are the full record. */
import type { MemberState } from "../protocol.ts";
import { clip } from "../text/format.ts";
import type { TreeEvent } from "../agents/tree.ts";
import { type ResultLocation, locationOfResult } from "../run/results.ts";
import type { Member } from "../agents/member.ts";

export const MAX_BODY_CHARS = 2_000;

export interface MirroredEvent extends TreeEvent {
  readonly revision: number;
  readonly status: MemberState;
  readonly body: string;
  /** Where the whole result of an `end` is. */
  readonly at: ResultLocation | undefined;
}

export class EventMirror {
  readonly #capacity: number;
  readonly #events: MirroredEvent[] = [];
  /** These outlast the events, which are dropped when the mirror is full. */
  readonly #latest = new WeakMap<Member, Partial<Record<TreeEvent["kind"], number>>>();
  #revision = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get revision(): number {
    return this.#revision;
  }

  /** Returns the event's revision. */
  add(event: TreeEvent): number {
    const { member, kind, body = "" } = event;
    const revision = (this.#revision += 1);
    this.#events.push({
      ...event,
      revision,
      status: member.row.state,
      at: kind === "end" && body ? locationOfResult(member) : undefined,
      body: clip(body, MAX_BODY_CHARS),
    });
    if (this.#events.length > this.#capacity) this.#events.shift();
    this.#latest.set(member, { ...this.#latest.get(member), [kind]: revision });
    return revision;
  }

  /** The revision of the member's latest event of this kind, or 0. */
  latest(kind: TreeEvent["kind"], member: Member): number {
    return this.#latest.get(member)?.[kind] ?? 0;
  }

  /** `truncated` says that some events after `cursor` have been dropped. */
  after(cursor: number): { readonly events: readonly MirroredEvent[]; readonly truncated: boolean } {
    const dropped = this.#revision - this.#events.length;
    return { events: this.#events.slice(Math.max(0, cursor - dropped)), truncated: cursor < dropped };
  }
}
