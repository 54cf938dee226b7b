/**
 * Gets each child's result or interim message to the agent that waits for it: once, under its true outcome, and at a size
 * that fits. While it waits in an inbox it is only a pointer to its file, because DSH sends the whole inbox to an
 * open page at every change. It gets its text back in the step in which the model reads it.
 */
import { roomFor } from "../harness/context-room.ts";
import { locationOfBody, settlementOf, withBodyAt } from "../harness/internals/notices.ts";
import { isSettlement, textBlock, textOf } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import type { MemberRow } from "../protocol.ts";
import { fitText, type Result, shares, sizeOf } from "../run/fit.ts";
import { describePatch } from "../access/sentences.ts";
import { storedResult } from "../run/results.ts";
import type { Ending } from "../agents/member-state.ts";
import type { Member } from "../agents/member.ts";
import { sourceOf } from "../agents/messages.ts";
import { describeMember } from "../run/receipt.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";

/** A text up to this long costs the page little, so it waits in the inbox as it is. */
const MAX_INLINE_CHARS = 1_000;

function titleOf(row: MemberRow, hasBody: boolean, askedByPerson = false, patch = ""): string {
  const lead = askedByPerson ? "The user wrote to it directly, and it answered:" : "Its closing message:";
  return `Agent ${describeMember(row)}.${patch && ` ${patch}`}\n${hasBody ? `${lead}\n` : ""}`;
}

/** Gives `message` a title and a body. A long body that has a file is replaced by a pointer to it. */
function compose(
  tree: AgentTree,
  member: Member,
  message: UserMessage,
  title: string,
  text: string,
  file: string | undefined,
): UserMessage {
  const { run, row } = member;
  const points = file !== undefined && text.length > MAX_INLINE_CHARS;
  // A fork of the session, or a DSH without the plugin, gives the model the pointer itself.
  const body = points
    ? `It is in the file ${run.folder.readablePath(file) ?? run.folder.pathOf(file)}`
    : text;
  const content = [title, body].filter(Boolean).map(textBlock);
  const composed = points
    ? withBodyAt({ ...message, content }, { run: run.row.number, file })
    : { ...message, content };
  tree.keepUnread(composed.id, { row, text, askedByPerson: member.state.askedByPerson });
  return composed;
}

/** The message that says how a member's task ended. It has the result, unless `reader` has been given that before. */
function endMessage(tree: AgentTree, member: Member, id: string | undefined, repeated: boolean): UserMessage {
  const { row, state } = member;
  const text = repeated ? "" : state.result;
  const message = settlementOf(row.id, describeMember(row, tree.host.language()), id);
  return compose(tree, member, message, titleOf(row, text !== "", state.askedByPerson), text, row.file);
}

/**
 * Ends a task whose result DSH would deliver late, to an agent that has ended, or not at all.
 * The result goes into the inbox of the agent that waits for the member, and wakes nobody.
 */
export function deliverResult(tree: AgentTree, member: Member, ending: Ending): void {
  const { supervisor } = member;
  if (!member.atWork || member.traits.resultTo !== "inbox" || !supervisor.agent) return member.end(ending);
  member.end(ending, { deliveredTo: supervisor.id });
  tree.host.inboxes.edit(supervisor.agent, (inbox) =>
    inbox.append("next-step", endMessage(tree, member, undefined, false)),
  );
}

/** Puts our own account in the place of DSH's notice, which may be wrong and names neither the member nor a cause. */
export function replaceEndNotice(tree: AgentTree, member: Member, reader: Agent, notice: UserMessage): void {
  const message = endMessage(tree, member, notice.id, member.state.deliveredTo === reader.id);
  tree.host.inboxes.edit(reader, (inbox) => inbox.replace(notice.id, message));
}

/** Moves a long message, which a member has sent before its end, to a file. Returns the message's text. */
export function storeInterimMessage(
  tree: AgentTree,
  member: Member,
  reader: Agent,
  sent: UserMessage,
): string {
  const text = textOf(sent.content.slice(1));
  if (text.length <= MAX_INLINE_CHARS) return text;
  const title = textOf(sent.content.slice(0, 1));
  const message = compose(tree, member, sent, title, text, member.saveText(text, "reports"));
  tree.host.inboxes.edit(reader, (inbox) => inbox.replace(sent.id, message));
  return text;
}

/** Gives the results among a step's messages their texts, each whole or shortened so that all fit together. */
export function fillInResults(reader: InTree, agent: Agent, messages: readonly UserMessage[]): UserMessage[] {
  const { tree } = reader;
  const results = new Map<UserMessage, Result>();
  for (const message of messages.filter((candidate) => sourceOf(reader, candidate))) {
    const at = locationOfBody(message);
    const text = tree.unread(message.id)?.text ?? (at ? undefined : textOf(message.content.slice(1)));
    results.set(message, storedResult(tree.runs, at, text));
  }
  if (results.size === 0) return [...messages];
  const others = messages.map((message) =>
    textOf(results.has(message) ? message.content.slice(0, 1) : message.content),
  );
  const patches = messages.map((message) => {
    const sender = isSettlement(message) && sourceOf(reader, message);
    return sender ? describePatch(sender.row, sender.run.folder.path) : "";
  });
  const sizes = messages.map((message) => sizeOf(results.get(message)?.text ?? ""));
  const room = shares(sizes, roomFor(agent, "message") - sizeOf([...others, ...patches].join("")));

  return messages.map((message, index) => {
    const result = results.get(message);
    if (result === undefined) return message;
    const { row, askedByPerson } = (isSettlement(message) && tree.unread(message.id)) || {};
    // A reader that has just had the receipt knows the cause.
    const cause = reader.self.isReceiptDue ? row?.cause : undefined;
    const title = row
      ? titleOf({ ...row, cause }, result.text !== "", askedByPerson, patches[index])
      : others[index];
    return { ...message, content: [textBlock(`${title}${fitText(result, room[index] ?? 0)}`)] };
  });
}
