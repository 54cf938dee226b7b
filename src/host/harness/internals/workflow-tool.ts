/**
 * Answers a call of DSH's `workflow` tool in DSH's place, in the shape of that tool's result, and adds a missing
 * `meta` to the call. If DSH refuses the result, the model gets an error, and the run's folder still has the results.
 */
import { randomUUID } from "node:crypto";
import { isRecord } from "../../protocol.ts";
import { textBlock } from "../messages.ts";
import { findTool } from "../tools.ts";
import type { ToolExecution, ToolExecutionResult } from "../types.ts";

export function toolError(message: string): ToolExecutionResult {
  return { isError: true, error: { message }, content: [textBlock(`Error: ${message}`)] };
}

/** DSH checks this against the tool's own output schema, and renders it with the name in the call's `meta`. */
export function workflowResult(
  exec: ToolExecution,
  ending: { agentsStarted: number; result: unknown },
): ToolExecutionResult {
  const args = isRecord(exec.arguments) ? exec.arguments : {};
  // A script may declare its meta itself, and the rendering throws if the call has none.
  if (!isRecord(args.meta)) Object.assign(exec, { arguments: { ...args, meta: { name: "workflow" } } });
  const schema = exec.agent && findTool(exec.agent, exec.name)?.output.schema;
  const run = { runId: randomUUID(), ...ending };
  // A host that can run a workflow in the background has two kinds of result.
  const value = isRecord(schema) && "oneOf" in schema ? { kind: "foreground", ...run } : run;
  return { isError: false, content: [], value: value as never };
}
