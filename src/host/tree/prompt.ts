/** What the models of both modes are told about limits and about the agents of the session. */
import { type Cause, describeCause, TOOLS } from "../protocol.ts";
import type { AgentTree } from "./agent-tree.ts";
import { describeMember } from "./outcomes.ts";
import { listOf, quoteResults, takeReceipt } from "./receipt.ts";

const MAX_ROSTER = 100;

export const LAST_STEP =
  "You have reached the step limit for this task, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked.";

/** Why a start or a wake is refused, and what to do instead. */
export function refusalText(cause: Cause): string {
  return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}

export function limitText(cause: Cause): string {
  return `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
}

/** Lists the session's agents, once, for a root whose context may no longer have them. It is empty if none is due. */
export function takeRoster({ root, named, host, journal }: AgentTree, ultra: boolean): string {
  if (!root.pay("roster")) return "";
  const kept = host.stored.kept(root.agent).filter((record) => record.root === root.id);
  if (kept.length > 0) journal.add({ type: "handed", root: root.id });
  const children = [...named.values()]
    .toReversed()
    .map(({ row }) => `- ${describeMember({ ...row, cause: undefined })}${ultra ? "" : `, id ${row.id}`}`);
  const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
  return [
    ...(children.length > 0 ? ["Your agents, newest first:", listOf(children, MAX_ROSTER, "en", "\n")] : []),
    ...(children.length > 0 && ultra ? [advice] : []),
    ...(root.isOwed("receipt") ? takeReceipt(root) : []),
    ...quoteResults(
      "These workflow agents had finished before DSH was restarted. Do not redo their work:",
      kept,
    ),
  ].join("\n");
}
