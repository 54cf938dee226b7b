/** Folds what an agent was sent and has not read: messages of its inbox, and the results of a workflow. */
import type { Fold } from "../harness/log.ts";
import { firstIdOf, senderOf } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import { recordsOf, type ResultRecord } from "./records.ts";

/** The messages from a person or an agent that reached the inbox, and never the model. */
export const unreadFold: Fold<readonly UserMessage[]> = {
  init: () => [],
  apply(unread, event) {
    // A forked child's log opens with its parent's events.
    if (event.type === "subagent/descriptor") return [];
    if (event.type === "user/message") {
      const index = unread.findIndex((message) => firstIdOf(message) === firstIdOf(event.data));
      return index < 0 ? unread : unread.toSpliced(index, 1);
    }
    if (event.type !== "agent/inbox/spliced") return unread;
    const sent = event.data.inserted.filter((message) => message.source.kind === "user" || senderOf(message));
    return sent.length === 0
      ? unread
      : [...new Map([...unread, ...sent].map((last) => [firstIdOf(last), last])).values()];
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
