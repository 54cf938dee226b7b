import { type AgentHandle, TOOLS } from "../protocol.ts";
import type { Member } from "../run/member.ts";
import { messageOf } from "../text.ts";
import { Arguments, findChild, pathOf } from "./arguments.ts";
import { type Delegation, deliver, fail, handleOf, whyClosed } from "./delivery.ts";
import type { Caller } from "./tree.ts";

function whyNoFollowup(caller: Caller, member: Member): string | undefined {
  const { name, absent } = member.row;
  if (member.parent !== caller.node) {
    return `Only its parent can continue ${name}. Ask ${pathOf(member.parent)} with ${TOOLS.followup}.`;
  }
  if (member.atWork && (absent || (member.delivery && !member.live))) {
    return `${name} is still queued. Call ${TOOLS.wait} first.`;
  }
  if (absent) return `${name} never started. Start it again with ${TOOLS.spawn}.`;
  if (member.stuck) return `DSH is still ending ${name}. Give the task to another agent, or do it yourself.`;
  return whyClosed(caller);
}

export async function followup(
  { host, crews }: Delegation,
  caller: Caller,
  input: unknown,
  signal: AbortSignal,
): Promise<AgentHandle> {
  const args = new Arguments(input, ["agent_id", "message"]);
  const member = findChild(caller, args.text("agent_id"));
  const text = args.text("message");
  const refusal = whyNoFollowup(caller, member);
  if (refusal) throw new Error(refusal);

  // A child that is live goes on with its present task.
  const onFailure = (error: unknown): void => {
    if (!member.agent) fail(crews, caller, member, error);
  };
  await deliver(host, caller, member, { text, signal, onFailure }, (delivery) =>
    host.harness.children.send(member.row.id, delivery),
  ).catch((error: unknown) => {
    throw new Error(
      `${member.row.name} did not get the message: ${messageOf(error)}. Start another agent, or do this part yourself.`,
    );
  });
  return handleOf(member);
}
