/** Folds what an agent was sent and has not read: messages of its inbox, and the results of a workflow. */
import type { Fold } from "../harness/log.ts";
import { firstIdOf } from "../harness/internals/notices.ts";
import { senderOf } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import { recordsOf, type ResultRecord } from "./records.ts";

interface UnreadState {
  /** Whose log this is: a child's, or that of the root with this id. It is null until a root's first run is recorded. */
  readonly owner: string | null;
  readonly messages: readonly UserMessage[];
}

const CHILD = "child";

/**
 * The messages that reached the inbox and never the model, as far as they can be delivered again: all of a child's,
 * and those that agents sent to a root with a run. A run is recorded before any of its members can send one.
 */
export const unreadFold: Fold<UnreadState> = {
  init: () => ({ owner: null, messages: [] }),
  apply(state, event) {
    const { owner, messages } = state;
    // The log of a fork, be it a child or a root, opens with the events of the session that it came from.
    if (event.type === "subagent/descriptor") return { owner: CHILD, messages: [] };
    const root = recordsOf(event).find((record) => record.type === "run")?.root;
    if (root !== undefined && root !== owner) return { owner: root, messages: [] };
    if (event.type === "user/message") {
      const index = messages.findIndex((message) => firstIdOf(message) === firstIdOf(event.data));
      return index < 0 ? state : { owner, messages: messages.toSpliced(index, 1) };
    }
    if (event.type !== "agent/inbox/spliced" || owner === null) return state;
    const sent = event.data.inserted.filter(
      (message) => senderOf(message) || (owner === CHILD && message.source.kind === "user"),
    );
    if (sent.length === 0) return state;
    return {
      owner,
      messages: [...new Map([...messages, ...sent].map((last) => [firstIdOf(last), last])).values()],
    };
  },
};

/** The results of workflow agents that have not been handed to their root. */
export const keptFold: Fold<readonly ResultRecord[]> = {
  init: () => [],
  apply: (state, event) =>
    recordsOf(event).reduce((kept, record) => {
      if (record.type === "result") return [...kept, record];
      return record.type === "handed" ? kept.filter(({ root }) => root !== record.root) : kept;
    }, state),
};
