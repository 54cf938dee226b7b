/** What an Ultra tree may not call. Hiding a tool does not stop a model that remembers it, so calls are refused too. */
import { OTHER_DELEGATION } from "../access/policy.ts";
import type { Config } from "../config.ts";
import { reachesOnlyNextOfKin, wakeTargetOf } from "../harness/tools.ts";
import type { ToolExecution } from "../harness/types.ts";
import { describeSettingProblems, TOOLS } from "../protocol.ts";
import { refuseIfSpent, wokenBy } from "../agents/guard.ts";
import { refusalText } from "../turn/notes.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import { ultraOf } from "./session.ts";

/** The ways to delegate that an Ultra tree may not call, and does not see wherever hiding them is free. */
export function hiddenTools({ allowWorkflow, workflowToolName }: Config): readonly string[] {
  return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
}

/** Returns a refusal if the caller may neither start nor wake anyone. */
export function refuseIfClosed(caller: TreeAgent): string | undefined {
  const { tree } = caller;
  const badSettings = describeSettingProblems(tree.config.problems, "en");
  if (badSettings) return `${badSettings} Do not try again in this turn. Tell the user this.`;
  const drained = ultraOf(tree).stallsOf(caller) > tree.config.maxBarrierSteps;
  return refuseIfSpent(tree, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : undefined);
}

export function ultraRefusal(caller: TreeAgent, { name }: ToolExecution): string | undefined {
  const hidden =
    ultraOf(caller.tree).hasTools(caller) && hiddenTools(caller.tree.host.config()).includes(name);
  return hidden ? `${name} is not available in Ultra mode. Use ${TOOLS.spawn}.` : undefined;
}

/** DSH refuses such a message too, but then keeps the sender alive as if the other were its child, so it never ends. */
function isOutOfReach(caller: TreeAgent, exec: ToolExecution): boolean {
  const target = caller.tree.members.get(wakeTargetOf(exec) ?? "");
  if (target === undefined || caller.parent === undefined || !reachesOnlyNextOfKin(exec)) return false;
  return target !== caller.parent && target.parent !== caller;
}

/** Holds DSH's own `send_message` to the limits of `followup_task`. */
export function wakeRefusal(caller: TreeAgent, exec: ToolExecution): string | undefined {
  if (isOutOfReach(caller, exec))
    return "You can message only your parent and your own children. Put this in your answer instead.";
  const woken = wokenBy(caller, exec);
  if (woken?.state.session === "stuck")
    return `DSH is still ending ${woken.name}. Give the task to another agent.`;
  return woken && refuseIfClosed(caller);
}
