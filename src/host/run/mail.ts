import { isSettlement, senderOf } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import type { Place } from "./crews.ts";
import type { Member } from "./member.ts";

/** The member below the reader that a notice or a report comes from. */
export function sourceOf({ crew, node }: Place, message: UserMessage): Member | undefined {
  const sender = crew.members.get(senderOf(message) ?? "");
  return sender?.isBelow(node) ? sender : undefined;
}

/** A message that asks something of the reader: from a person, or from an agent that is not below it. */
export function isTask(place: Place, message: UserMessage): boolean {
  if (message.source.kind === "user") return true;
  return senderOf(message) !== undefined && !isSettlement(message) && sourceOf(place, message) === undefined;
}
