/** Holds members to their access and to their limits on every tool call, those inside `run_code` too. */
import { callRefusal, OTHER_DELEGATION, SHELLS, worksOnFiles } from "../access/policy.ts";
import { textBlock } from "../harness/messages.ts";
import { inOwnFolder } from "../harness/internals/move.ts";
import { confine, isSandboxed, sandboxOf } from "../harness/sandbox.ts";
import { argumentOf, toolOf, wakeTargetOf } from "../harness/tools.ts";
import type { Agent, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import { TOOLS } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import type { AgentTree } from "./tree.ts";
import { permissionsOf } from "./member-access.ts";
import type { Member } from "./member.ts";
import { refusalText } from "../turn/notes.ts";
import type { TreeAgent } from "./tree-agent.ts";

const HANDING_BACK = new Set(["structured_output", "report", "run_code"]);

/** Returns a refusal if nothing may be started or woken now, and notes the limit so that the root hears of it. */
export function refuseIfSpent({ current }: AgentTree, kind: "child" | "workflow"): string | undefined {
  const cause = kind === "workflow" ? current?.budget.full : current?.budget.spent;
  if (cause) current?.budget.hit(cause);
  return cause && refusalText(cause);
}

/** The member below the caller that a native `send_message` call would wake. */
export function wokenBy(caller: TreeAgent, exec: ToolExecution): Member | undefined {
  // A child that is woken by a name that we do not know is cut at its first request instead.
  const member = caller.tree.members.get(wakeTargetOf(exec) ?? "");
  return member?.isBelow(caller) ? member : undefined;
}

export function memberRefusal(member: Member, agent: Agent, exec: ToolExecution): string | undefined {
  const { name } = exec;
  const { tree, spec } = member;
  const { config } = tree;
  const ultra = spec.mode === "ultra";
  if (!member.atWork) return "This agent has been ended.";
  if (member.overSteps && !HANDING_BACK.has(name)) return "This is your last step, so no further tool runs.";
  if (
    OTHER_DELEGATION.includes(name) ||
    (ultra && name === config.workflowToolName && !config.allowWorkflow)
  ) {
    const instead = spec.resultTo === "inbox" ? `Use ${TOOLS.spawn}, or do` : "Do";
    return `${name} is not available in this run. ${instead} the work yourself.`;
  }
  // DSH's sandbox is what keeps such a member out of the checkout, so nothing runs unless that is set on the copy.
  if (member.copy && sandboxOf(agent)?.workspaceRoot !== member.copy.present?.cwd)
    return "DSH cannot confine you to your copy here, so no tool runs. Say so in your answer.";
  const argument = (key: string): unknown => argumentOf(exec, key);
  return callRefusal(
    { name, argument, isSandboxed: () => isSandboxed(agent, name, toolOf(exec)) },
    permissionsOf(member),
  );
}

/** Runs a member's tool call, and shows it in the member's row meanwhile. */
export async function runMemberTool(
  member: Member,
  { name, agent }: ToolExecution,
  run: () => Promise<ToolExecutionResult>,
): Promise<ToolExecutionResult> {
  let restore: (() => void) | undefined;
  try {
    // Plan mode can end, so its read-only sandbox lasts for the one call. DSH runs a shell call alone.
    const { access } = permissionsOf(member);
    if (agent && SHELLS.has(name) && (access === "read" || access === "shell")) restore = confine(agent);
  } catch (error) {
    const message = `The shell could not be made read-only: ${messageOf(error)}`;
    return { isError: true, error: { message }, content: [textBlock(message)] };
  }
  member.apply({ type: "toolStarted", name });
  try {
    return await (agent && worksOnFiles(name, member.tree.config) ? inOwnFolder(agent, run) : run());
  } finally {
    restore?.();
    member.showLife();
    member.apply({ type: "toolEnded", name });
  }
}
