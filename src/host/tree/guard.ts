/** Holds members to one writer and to their limits on every tool call, those inside `run_code` too. */
import { OTHER_DELEGATION, SHELLS, writerRefusal } from "../access/policy.ts";
import { textBlock } from "../harness/messages.ts";
import { canConfineShell, confine } from "../harness/sandbox.ts";
import { argumentOf, wakeTargetOf } from "../harness/tools.ts";
import type { Agent, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import { TOOLS } from "../protocol.ts";
import { messageOf } from "../text.ts";
import type { AgentTree } from "./agent-tree.ts";
import type { Member, MemberSpec } from "./member.ts";
import { refusalText } from "./prompt.ts";
import type { TreeAgent } from "./tree-agent.ts";

const HANDING_BACK = new Set(["structured_output", "report", "run_code"]);

export function isReadOnly(
  { config, host, root }: AgentTree,
  { mode, access = "shared" }: MemberSpec,
): boolean {
  if (access !== "shared") return true;
  return (mode === "ultra" && config.singleWriter) || host.harness.isPlanning(root.agent);
}

/** The guard is what refuses a write. The sandbox is a second wall, and it stays if the plugin is removed. */
export function confineMember({ agent, spec, tree }: Member): void {
  if (agent && spec.mode === "ultra" && tree.config.singleWriter) confine(agent);
}

/** Returns a refusal if nothing may be started or woken now, and notes the limit so that the root hears of it. */
export function refuseIfSpent({ current }: AgentTree, kind: "child" | "workflow"): string | undefined {
  const cause = kind === "workflow" ? current?.allowance.full : current?.allowance.spent;
  if (cause) current?.allowance.hit(cause);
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
  if (member.overSteps && !HANDING_BACK.has(name))
    return "The step limit is reached, so no further tool runs.";
  if (
    OTHER_DELEGATION.includes(name) ||
    (ultra && name === config.workflowToolName && !config.allowWorkflow)
  ) {
    const instead = spec.resultTo === "inbox" ? `Use ${TOOLS.spawn}, or do` : "Do";
    return `${name} is not available in this run. ${instead} the work yourself.`;
  }
  const readOnly = isReadOnly(tree, spec);
  if ((readOnly || ultra) && config.childDenyTools.includes(name)) {
    return `${name} is denied to subagents. Do without it, and say so in your answer.`;
  }
  const argument = (key: string): unknown => argumentOf(exec, key);
  return readOnly
    ? writerRefusal({ name, argument, isConfinable: () => canConfineShell(agent, name) }, config)
    : undefined;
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
    if (agent && SHELLS.has(name) && isReadOnly(member.tree, member.spec)) restore = confine(agent);
  } catch (error) {
    const message = `The shell could not be made read-only: ${messageOf(error)}`;
    return { isError: true, error: { message }, content: [textBlock(message)] };
  }
  member.apply({ type: "toolStarted", name });
  try {
    return await run();
  } finally {
    restore?.();
    member.showLife();
    member.apply({ type: "toolEnded", name });
  }
}
