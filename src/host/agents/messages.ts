/** Tells the messages in an agent's inbox apart: news from a member below it, or a task for it. */
import { isSettlement, senderOf, textBlock } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import type { Member } from "./member.ts";
import type { InTree } from "./tree.ts";

/** The member below the reader that a notice or an interim message comes from. */
export function sourceOf({ tree, self }: InTree, message: UserMessage): Member | undefined {
  const sender = tree.member(senderOf(message));
  return sender?.isBelow(self) ? sender : undefined;
}

/** A task asks something of the reader. It comes from a person, or from an agent that is not below the reader. */
export function isTask(reader: InTree, message: UserMessage): boolean {
  if (message.source.kind === "user") return true;
  return senderOf(message) !== undefined && !isSettlement(message) && sourceOf(reader, message) === undefined;
}

/** DSH opens a message between agents with the sender's session id. The model knows the sender by its name. */
export function withSenderName({ tree }: InTree, message: UserMessage): UserMessage {
  const id = senderOf(message) ?? "";
  const sender = id === tree.root.id ? tree.root : tree.member(id);
  const [opening, ...rest] = message.content;
  if (!sender || isSettlement(message) || opening?.type !== "text") return message;
  const text = opening.text.replace(
    new RegExp(`^((?:Agent|Background subagent) )${id}`),
    (_, lead: string) => lead + sender.name,
  );
  return text === opening.text ? message : { ...message, content: [textBlock(text), ...rest] };
}
