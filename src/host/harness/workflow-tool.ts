/** Answers a call of DSH's `workflow` tool in DSH's place, and feeds the card that DSH draws for a workflow. */
import { randomUUID } from "node:crypto";
import { isRecord, type Outcome } from "../protocol.ts";
import { textBlock } from "./messages.ts";
import { findTool } from "./tools.ts";
import type { ToolExecution, ToolExecutionResult } from "./types.ts";

export function toolError(message: string): ToolExecutionResult {
  return { isError: true, error: { message }, content: [textBlock(`Error: ${message}`)] };
}

/** DSH checks this against the tool's own output schema, and renders it with the name in the call's `meta`. */
export function workflowResult(
  exec: ToolExecution,
  run: { runId: string; agentsStarted: number; result: unknown },
): ToolExecutionResult {
  const args = isRecord(exec.arguments) ? exec.arguments : {};
  // A script may declare its meta itself, and the rendering throws if the call has none.
  if (!isRecord(args.meta)) Object.assign(exec, { arguments: { ...args, meta: { name: "workflow" } } });
  const schema = exec.agent && findTool(exec.agent, exec.name)?.output.schema;
  // A host that can run a workflow in the background has two kinds of result.
  const value = isRecord(schema) && "oneOf" in schema ? { kind: "foreground", ...run } : run;
  return { isError: false, content: [], value: value as never };
}

export interface WorkflowCard {
  readonly runId: string;
  /** Returns the function that tells the card how the agent ended. */
  agentStarted(agent: { label: string; phase?: string; childId: string }): (outcome: Outcome) => void;
  /** Every agent must have ended before this. */
  end(state: "done" | "failed" | "stopped"): void;
}

const OUTCOMES = {
  done: "completed",
  failed: "failed",
  cut: "failed",
  stopped: "cancelled",
  interrupted: "cancelled",
};
const STOP_REASONS = { done: "completed", failed: "error", stopped: "cancelled" };

/** DSH draws no card for a call from `run_code`. */
export function openCard(
  { agent, parent }: ToolExecution,
  name: string,
  onError: (error: unknown) => void,
): WorkflowCard {
  const runId = randomUUID();
  let session = parent === undefined ? agent?.session : undefined;
  let agents = 0;
  const append = (type: string, data: object): void => {
    try {
      // These are events of DSH's own workflow tool, whose types we do not import.
      (session as { append(type: string, data: object): void } | undefined)?.append(`tool-workflow/${type}`, {
        runId,
        ...data,
      });
    } catch (error) {
      // DSH rejects a log in which these events do not pair up, so none may follow one that is missing.
      session = undefined;
      onError(error);
    }
  };
  append("run-start", { name });
  return {
    runId,
    agentStarted({ label, phase, childId }) {
      const seq = (agents += 1);
      append("agent-start", { seq, label, childId, ...(phase && { phase }) });
      return (outcome) => append("agent-end", { seq, outcome: OUTCOMES[outcome] });
    },
    end: (state) => append("run-end", { stopReason: STOP_REASONS[state] }),
  };
}
