import type { CrewEvent } from "../run/crew.ts";
import type { Member, Node } from "../run/member.ts";
import type { MemberState } from "../protocol.ts";
import { clip } from "../text.ts";

const MAX_BODY_CHARS = 2_000;

export interface TreeEvent {
  readonly revision: number;
  readonly kind: CrewEvent["kind"];
  readonly member: Member;
  readonly status: MemberState;
  readonly body: string;
  readonly handedTo: Node | undefined;
}

/** The latest events of one tree. The sessions' own logs remain the full record. */
export class EventMirror {
  readonly #capacity: number;
  readonly #events: TreeEvent[] = [];
  revision = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add({ kind, member, body = "", handedTo }: CrewEvent): void {
    const revision = (this.revision += 1);
    this.#events.push({
      revision,
      kind,
      member,
      handedTo,
      status: member.row.state,
      body: clip(body, MAX_BODY_CHARS),
    });
    if (this.#events.length > this.#capacity) this.#events.shift();
  }

  /** `truncated` says that some events after `cursor` have been dropped. */
  after(cursor: number): { readonly events: readonly TreeEvent[]; readonly truncated: boolean } {
    const dropped = this.revision - this.#events.length;
    return { events: this.#events.slice(Math.max(0, cursor - dropped)), truncated: cursor < dropped };
  }
}
