/** The `followup_task` tool. */
import { TOOLS } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import { relaunch, type Task, wake } from "../agents/launch.ts";
import type { Member } from "../agents/member.ts";
import type { InUltra } from "./session.ts";
import { findChild } from "./find-child.ts";
import { refuseIfClosed } from "./guard.ts";
import { type ArgumentsOf, text } from "./parameters.ts";

export const FOLLOWUP_PARAMETERS = { agent_id: text("Its name or id."), message: text() };

function refusalOf(caller: InUltra, member: Member): string | Error | undefined {
  const { name, state } = member;
  if (member.parent !== caller.self) {
    return `Only its parent can continue ${name}. Ask ${member.parent.name} with ${TOOLS.followup}.`;
  }
  if (member.atWork && !member.resident) return `${name} is still queued. Call ${TOOLS.wait} first.`;
  if (state.session === "stuck")
    return `DSH is still ending ${name}. Give the task to another agent, or do it yourself.`;
  return refuseIfClosed(caller);
}

async function startLate({ tree }: InUltra, member: Member, task: Task): Promise<void> {
  const { brief } = member.row;
  const text = member.run.folder.read(brief?.file);
  if (brief === undefined || text === undefined) throw new Error("it never started, and its brief is lost");
  await relaunch({ tree, self: member }, text, { ...task, provider: brief.provider });
}

export async function followup(
  caller: InUltra,
  { agent_id, message }: ArgumentsOf<typeof FOLLOWUP_PARAMETERS>,
  { signal }: { signal: AbortSignal },
): Promise<Member> {
  const member = await findChild(caller, agent_id, signal);
  const refusal = refusalOf(caller, member);
  if (refusal) throw refusal instanceof Error ? refusal : new Error(refusal);
  const task = { text: message, signal };
  await (
    member.state.session === "absent"
      ? startLate(caller, member, task)
      : wake({ tree: caller.tree, self: member }, task)
  ).catch((error: unknown) => {
    throw new Error(
      `${member.name} did not get the message: ${messageOf(error)}. Start another agent, or do this part yourself.`,
    );
  });
  return member;
}
