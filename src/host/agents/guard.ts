/** Holds members to their access and to their limits on every tool call, those inside `run_code` too. */
import { callRefusal, OTHER_DELEGATION, SHELLS, worksOnFiles } from "../access/policy.ts";
import { textBlock } from "../harness/messages.ts";
import { confine, isCallSandboxed, isConfinedTo } from "../harness/sandbox.ts";
import { argumentOf } from "../harness/tools.ts";
import type { Agent, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import { type Cause, describeCause, TOOLS } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import type { InTree } from "./tree.ts";
import { failWithoutCopy, permissionsOf } from "./member-access.ts";
import type { Member } from "./member.ts";

const HANDING_BACK: ReadonlySet<string> = new Set(["structured_output", "report", "run_code"]);

/** Why a start or a wake is refused, and what to do instead. */
export function refusalText(cause: Cause): string {
  return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}

export function memberRefusal(
  { tree, self: member }: InTree<Member>,
  agent: Agent,
  exec: ToolExecution,
): string | undefined {
  const { name } = exec;
  const { spec } = member;
  const copy = tree.copyOf(member);
  const { config } = tree;
  const ultra = spec.mode === "ultra";
  if (!member.atWork) return "This agent has been ended.";
  if (member.overSteps && !HANDING_BACK.has(name)) return "This is your last step, so no further tool runs.";
  if (
    OTHER_DELEGATION.includes(name) ||
    (ultra && name === config.workflowToolName && !config.allowWorkflow)
  ) {
    const instead = member.traits.tools === "root" ? `Use ${TOOLS.spawn}, or do` : "Do";
    return `${name} is not available in this run. ${instead} the work yourself.`;
  }
  // DSH's sandbox is what keeps such a member out of the checkout, so nothing runs unless that is set on the copy.
  if (copy && !isConfinedTo(agent, copy.present?.cwd))
    return "DSH cannot confine you to your copy here, so no tool runs. Say so in your answer.";
  const argument = (key: string): unknown => argumentOf(exec, key);
  return callRefusal(
    { name, argument, isSandboxed: () => isCallSandboxed(exec) },
    permissionsOf(tree, member.spec),
  );
}

const failure = (message: string): ToolExecutionResult => ({
  isError: true,
  error: { message },
  content: [textBlock(message)],
});

/** Runs a member's tool call, and shows it in the member's row meanwhile. */
export async function runMemberTool(
  { tree, self: member }: InTree<Member>,
  { name, agent }: ToolExecution,
  run: () => Promise<ToolExecutionResult>,
): Promise<ToolExecutionResult> {
  try {
    await member.shared.snapshot?.whole;
  } catch (error) {
    failWithoutCopy([member], error);
    return failure(`The snapshot could not be made: ${messageOf(error)}`);
  }
  let restore: (() => void) | undefined;
  try {
    // Plan mode can end, so its read-only sandbox lasts for the one call. DSH runs a shell call alone.
    const { access } = permissionsOf(tree, member.spec);
    if (agent && SHELLS.has(name) && (access === "read" || access === "shell")) restore = confine(agent);
  } catch (error) {
    return failure(`The shell could not be made read-only: ${messageOf(error)}`);
  }
  member.observe({ type: "toolStarted", name });
  try {
    return await (agent && worksOnFiles(name, tree.config)
      ? tree.host.harness.mover.inOwnFolder(agent, run)
      : run());
  } finally {
    restore?.();
    member.showLife();
    member.observe({ type: "toolEnded", name });
  }
}
