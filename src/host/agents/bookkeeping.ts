/** The subscribers that keep a run's budget, and its record in the log and the reports, in step with a member. */
import type { Urgency } from "../log/record-writer.ts";
import type { MemberEvent } from "./member-state.ts";
import type { Member } from "./member.ts";

/** The events that show in a member's row. */
const RECORDED: Readonly<Partial<Record<MemberEvent["type"], Urgency>>> = {
  identified: "now",
  sessionCreated: "now",
  startUndone: "now",
  taskBegan: "now",
  taskEnded: "now",
  slotRequested: "now",
  slotTaken: "now",
  slotYielded: "now",
  briefSaved: "now",
  copyOpened: "now",
  patchWritten: "now",
  patchFailed: "now",
  tokensUsed: "later",
  toolStarted: "later",
  toolEnded: "later",
};

/** Whether an event can change what the tree's index says, or end a wait. The others come with every step. */
export const isMilestone = ({ type }: MemberEvent): boolean =>
  RECORDED[type] === "now" || type === "releaseOverdue" || type === "sessionReleased";

export function updateBudget({ run, traits, state }: Member, { type }: MemberEvent): void {
  if (type === "taskBegan") run.budget.join(state.ticket, traits.startsWith === "session");
  if (type === "taskEnded") run.budget.leave(state.ticket);
}

function urgencyOf(member: Member, { type }: MemberEvent): Urgency | undefined {
  const isAttaching = member.agent !== undefined && (type === "identified" || type === "sessionCreated");
  if (!isAttaching) return RECORDED[type];
  // A new member asks for its slot next, and one record serves both. DSH resumes a member before it has the message
  // that gives it a task, and maybe a later run.
  return member.atWork ? "later" : undefined;
}

export function updateRecord(member: Member, event: MemberEvent): void {
  const when = urgencyOf(member, event);
  if (when) member.run.updateMember(member.row, when);
}
