/** What an Ultra tree may not call. Hiding a tool does not stop a model that remembers it, so calls are refused too. */
import { OTHER_DELEGATION } from "../access/policy.ts";
import type { Config } from "../config.ts";
import { reachesOnlyNextOfKin, wakeTargetOf } from "../harness/tools.ts";
import type { ToolExecution } from "../harness/types.ts";
import { type Cause, describeSettingProblems, TOOLS } from "../protocol.ts";
import { refusalText } from "../agents/guard.ts";
import type { InUltra } from "./session.ts";

/** The ways to delegate that an Ultra tree may not call, and does not see wherever hiding them is free. */
export function hiddenTools({ allowWorkflow, workflowToolName }: Config): readonly string[] {
  return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
}

/** A limit has refused a tool call. The message is for the model, and the cause for the page. */
export class LimitError extends Error {
  declare readonly cause: Cause;
}

/** Returns a refusal if the caller may neither start nor wake anyone. */
export function refuseIfClosed({ tree, self, session }: InUltra): Error | undefined {
  const badSettings = describeSettingProblems(tree.config.problems, "en");
  if (badSettings) return new Error(`${badSettings} Do not try again in this turn. Tell the user this.`);
  const drained = session.stallsOf(self) > tree.config.maxBarrierSteps;
  const cause = tree.refuseStart("task") ?? (drained ? { code: "maxBarrierSteps" } : undefined);
  return cause && new LimitError(refusalText(cause), { cause });
}

export function ultraRefusal({ tree, self, session }: InUltra, { name }: ToolExecution): string | undefined {
  const hidden = session.hasTools(self) && hiddenTools(tree.host.config()).includes(name);
  return hidden ? `${name} is not available in Ultra mode. Use ${TOOLS.spawn}.` : undefined;
}

/** Holds DSH's own `send_message` to the limits of `followup_task`. */
export function wakeRefusal(caller: InUltra, exec: ToolExecution): string | undefined {
  const { tree, self } = caller;
  // A child that is woken by a name that we do not know is cut at its first request instead.
  const target = tree.member(wakeTargetOf(exec));
  if (target === undefined) return undefined;
  // DSH refuses such a message too, but then keeps the sender alive as if the other were its child, so it never ends.
  if (self.parent && reachesOnlyNextOfKin(exec) && target !== self.parent && target.parent !== self)
    return "You can message only your parent and your own children. Put this in your answer instead.";
  if (!target.isBelow(self)) return undefined;
  if (target.state.session === "stuck")
    return `DSH is still ending ${target.name}. Give the task to another agent.`;
  return refuseIfClosed(caller)?.message;
}
