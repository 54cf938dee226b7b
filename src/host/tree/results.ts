/** Gets each child's result to the agent that waits for it, once and under its true outcome. */
import { editInbox } from "../harness/inbox.ts";
import { isHandover, isSettlement, retitle, settlementOf } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import type { MemberRow } from "../protocol.ts";
import type { Ending } from "./member-state.ts";
import type { Member } from "./member.ts";
import { sourceOf } from "./messages.ts";
import { describeMember } from "./outcomes.ts";
import type { TreeAgent } from "./tree-agent.ts";

const headline = (row: MemberRow): string => `Agent ${describeMember(row)}.`;

/**
 * Ends a task whose result DSH would deliver late, to an agent that has ended, or not at all.
 * The result goes whole into the inbox of the agent that waits for the member, and wakes nobody.
 */
export function deliverResult(member: Member, ending: Ending): void {
  const { supervisor } = member;
  if (!member.atWork || member.spec.resultTo !== "inbox" || !supervisor.agent) return member.end(ending);
  member.end(ending, supervisor);
  const { row, state } = member;
  const text = state.result ? `${headline(row)}\nIts closing message:\n${state.result}` : headline(row);
  const message = settlementOf(row.id, text, describeMember(row, member.tree.host.language()));
  editInbox(supervisor.agent, (inbox) => inbox.append("next-step", message));
}

/** Gives DSH's notice the member's name and true outcome, and drops a result that we have delivered already. */
export function retitleEndNotice(reader: TreeAgent, message: UserMessage): UserMessage {
  const member = isSettlement(message) && !isHandover(message) ? sourceOf(reader, message) : undefined;
  if (member === undefined) return message;
  // After a restart, the row in the log is all that is known.
  const { row, delivered } = reader.tree.notices.get(message.id) ?? { row: member.row, delivered: false };
  // A reader that has just had the receipt knows the cause.
  const title = headline(reader.isOwed("receipt") ? row : { ...row, cause: undefined });
  const titled = retitle(message, title, describeMember(row, reader.tree.host.language()));
  return delivered ? { ...titled, content: titled.content.slice(0, 1) } : titled;
}
