import { textBlock } from "../harness/messages.ts";
import { canConfineShell, confine } from "../harness/sandbox.ts";
import { argumentOf, wakeTargetOf } from "../harness/tools.ts";
import type { Agent, ToolExecution } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { TOOLS } from "../protocol.ts";
import { messageOf } from "../text.ts";
import type { Crews, Place } from "./crews.ts";
import { isOverSteps } from "./lifecycle.ts";
import type { Member } from "./member.ts";
import { refusalText } from "./prompt.ts";
import type { WorkflowPlace } from "./workflow.ts";
import { OTHER_DELEGATION, SHELLS, writerRefusal } from "./writer.ts";

const HANDING_BACK = new Set(["structured_output", "report", "run_code"]);

export function isReadOnly({ harness }: Host, { crew, node }: Place<Member>): boolean {
  return (node.ultra && crew.config.singleWriter) || harness.isPlanning(crew.agent);
}

/** Why nothing may be started or woken now. The root hears of the limit once. */
export function whySpent({ crew: { current: run } }: Place, kind: "child" | "workflow"): string | undefined {
  const cause = kind === "workflow" ? run?.full : run?.spent;
  if (cause) run?.hit(cause);
  return cause && refusalText(cause);
}

/** The member below the caller that a native `send_message` call would wake. */
export function wokenBy({ crew, node }: Place, exec: ToolExecution): Member | undefined {
  // Later hosts also take names of their own here, and a child woken by one is cut at its first request.
  const member = crew.members.get(wakeTargetOf(exec) ?? "");
  return member?.isBelow(node) ? member : undefined;
}

function memberRefusal(
  host: Host,
  place: Place<Member>,
  agent: Agent,
  exec: ToolExecution,
): string | undefined {
  const { name } = exec;
  const { config } = place.crew;
  if (!place.node.atWork) return "This agent has been ended.";
  if (isOverSteps(place) && !HANDING_BACK.has(name))
    return "The step limit is reached, so no further tool runs.";
  if (
    OTHER_DELEGATION.includes(name) ||
    (place.node.ultra && name === config.workflowToolName && !config.allowWorkflow)
  ) {
    const instead = place.node.row.kind === "child" ? `Use ${TOOLS.spawn}, or do` : "Do";
    return `${name} is not available in this run. ${instead} the work yourself.`;
  }
  const readOnly = isReadOnly(host, place);
  if ((readOnly || place.node.ultra) && config.childDenyTools.includes(name)) {
    return `${name} is denied to subagents. Do without it, and say so in your answer.`;
  }
  const argument = (key: string): unknown => argumentOf(exec, key);
  return readOnly
    ? writerRefusal({ name, argument, isConfinable: () => canConfineShell(agent, name) }, config)
    : undefined;
}

/** Holds members to one writer and to their limits, on every tool call, those inside `run_code` too. */
export function guardTools(host: Host, crews: Crews, workflowPlace: WorkflowPlace): void {
  const { harness } = host;

  harness.guard((exec) => {
    const { agent } = exec;
    if (agent === undefined) return undefined;
    const member = crews.findMember(agent.id);
    const refusal = member && memberRefusal(host, member, agent, exec);
    if (refusal) return refusal;

    const caller = exec.name === host.config().workflowToolName ? workflowPlace(agent) : undefined;
    if (caller && argumentOf(exec, "run_in_background")) {
      return "A background workflow could not be limited or stopped. Call it again without run_in_background.";
    }
    if (caller) return whySpent(caller, "workflow");

    const sender = crews.find(agent.id);
    return sender && wokenBy(sender, exec) ? whySpent(sender, "child") : undefined;
  });

  harness.intercept("tools/execute", async (exec, next) => {
    const place = crews.findMember(exec.agent?.id);
    if (!place || !exec.agent) return next();
    const { crew, node: member } = place;
    let restore: (() => void) | undefined;
    try {
      // Plan mode ends, so its read-only sandbox lasts for the one call. DSH runs a shell call alone.
      if (SHELLS.has(exec.name) && isReadOnly(host, place)) restore = confine(exec.agent);
    } catch (error) {
      const message = `The shell could not be made read-only: ${messageOf(error)}`;
      return { isError: true, error: { message }, content: [textBlock(message)] };
    }
    member.tools.push(exec.name);
    crew.progress(member, { tool: exec.name });
    try {
      return await next();
    } finally {
      restore?.();
      member.tools.splice(member.tools.lastIndexOf(exec.name), 1);
      member.showLife();
      if (member.atWork) crew.progress(member, { tool: member.tools.at(-1) });
    }
  });
}
