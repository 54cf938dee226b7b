import { editInbox } from "../harness/inbox.ts";
import { isHandover, isSettlement, retitle, settlementOf } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import type { Language, MemberRow } from "../protocol.ts";
import type { Place } from "./crews.ts";
import { sourceOf } from "./mail.ts";
import type { Member, Verdict } from "./member.ts";
import { describeMember } from "./outcomes.ts";

const headline = (row: MemberRow): string => `Agent ${describeMember(row)}.`;

/**
 * Ends a task whose result DSH would deliver late, to an agent that has ended, or not at all.
 * It goes whole into the inbox of whoever waits for the member, and wakes nobody.
 */
export function handOver({ crew, node: member }: Place<Member>, verdict: Verdict, language: Language): void {
  const { agent } = member.supervisor;
  if (!member.atWork || member.row.kind !== "child" || !agent) return crew.settle(member, verdict);
  crew.settle(member, verdict, true);
  const { row, result } = member;
  const text = result ? `${headline(row)}\nIts closing message:\n${result}` : headline(row);
  editInbox(agent, (inbox) =>
    inbox.append("next-step", settlementOf(row.id, text, describeMember(row, language))),
  );
  member.handed = true;
}

/** Gives DSH's notice the member's name and true outcome, and drops a result that has been handed over. */
export function entitle(place: Place, message: UserMessage, language: Language): UserMessage {
  const member = isSettlement(message) && !isHandover(message) ? sourceOf(place, message) : undefined;
  if (member === undefined) return message;
  // After a restart, the row in the log is all there is.
  const { row, handed } = place.crew.notices.get(message.id) ?? { row: member.row, handed: false };
  // A reader that has just had the receipt has the cause already.
  const titled = retitle(
    message,
    headline(place.node.untold ? row : { ...row, cause: undefined }),
    describeMember(row, language),
  );
  return handed ? { ...titled, content: titled.content.slice(0, 1) } : titled;
}
