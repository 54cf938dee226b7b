/**
 * Keeps DSH's notice of a child's end from its parent. DSH 0.2.1 can be asked for that at a child's start, but not when
 * the child is continued, and 0.1.0 cannot be asked at all. A notice that is taken out of the inbox has woken the parent
 * already, so the parent's ways of receiving a message are overridden, in memory and for its life.
 *
 * If DSH delivers a notice in another way, the parent reads that result a second time.
 */
import { isTopLevel } from "../log.ts";
import { isSettlement, ownMessage, senderOf } from "../messages.ts";
import type { Agent, UserMessage } from "../types.ts";

/** DSH 0.1.0 does not release a subagent until each message that it was sent has left its inbox. */
function discard({ inbox, session }: Agent, { id }: UserMessage): void {
  inbox.append("next-step", { ...ownMessage(session, "muted", "", { form: "notice", summary: "" }), id });
  inbox.remove(id);
}

export class MutedNotices {
  /** For each parent, the children whose next notice is dropped. */
  readonly #muted = new WeakMap<Agent, Set<string | undefined>>();

  muteNext(parent: Agent, childId: string): void {
    (this.#muted.get(parent) ?? this.#override(parent)).add(childId);
  }

  #override(parent: Agent): Set<string | undefined> {
    const muted = new Set<string | undefined>();
    this.#muted.set(parent, muted);
    for (const way of ["followup", "steer", "inject"] as const) {
      const receive = parent[way].bind(parent);
      parent[way] = (message) => {
        if (!isSettlement(message) || !muted.delete(senderOf(message))) return receive(message);
        if (!isTopLevel(parent)) discard(parent, message);
      };
    }
    return muted;
  }
}
