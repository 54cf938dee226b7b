import { textBlock } from "../harness/messages.ts";
import type { ToolDefinition, ToolRunContext } from "../harness/types.ts";
import { TOOLS, WAIT_REASONS } from "../protocol.ts";
import type { Delegation } from "./delivery.ts";
import { followup } from "./followup.ts";
import { spawn } from "./spawn.ts";
import type { Caller, Trees } from "./tree.ts";
import { wait, type WaitResult } from "./wait.ts";

type Schema = ToolDefinition["output"]["schema"];

const TEXT = { type: "string" } as const;
const text = (description: string) => ({ ...TEXT, description });
const object = (properties: Record<string, Schema>, required = Object.keys(properties)) =>
  ({ type: "object", properties, required, additionalProperties: false }) as const;

const HANDLE = { agent_id: TEXT, agent_name: TEXT, status: TEXT };
const handleOutput: ToolDefinition["output"] = {
  schema: object(HANDLE),
  render: (_, value) => [textBlock(JSON.stringify(value))],
};

const waitOutput: ToolDefinition["output"] = {
  schema: object({
    reason: { ...TEXT, enum: [...WAIT_REASONS] },
    revision: { type: "integer" },
    truncated: { type: "boolean" },
    summary: TEXT,
    agents: { type: "array", items: object({ ...HANDLE, cause: TEXT }, Object.keys(HANDLE)) },
    events: {
      type: "array",
      items: object(
        { revision: { type: "integer" }, kind: TEXT, agent_name: TEXT, status: TEXT, body: TEXT },
        ["revision", "kind", "agent_name", "status"],
      ),
    },
  }),
  render(_, value) {
    // DSH has checked the value against the schema above.
    const { reason, revision, truncated, summary } = value as unknown as WaitResult;
    return [textBlock(`${JSON.stringify({ reason, revision, truncated })}\n${summary}`)];
  },
};

/** Children have DSH's own `report`. The root lists this one, so that both send the same tool list. */
export const REPORT_STAND_IN: ToolDefinition = {
  name: "report",
  description: "Children only: send your parent an early finding that cannot wait for your final message.",
  parameters: object({ output: TEXT }),
  output: { schema: object({ messageId: TEXT }), render: () => [] },
  execute: () =>
    Promise.reject(new Error("You are the root and have no parent. Tell the user in your answer.")),
};

export function ultraTools(delegation: Delegation, trees: Trees): ToolDefinition[] {
  const callerOf = ({ agent }: ToolRunContext): Caller => {
    const caller = trees.find(agent);
    if (caller) return caller;
    throw new Error("Ultra is off. Do the work yourself.");
  };
  return [
    {
      name: TOOLS.spawn,
      description:
        "Start a child agent on a task and return at once. Over the concurrency limit it queues. Its result comes to you as a message. Put several calls and one wait_agent call in the same reply.",
      parameters: object(
        {
          task_name: text("A short name, unique among your children."),
          message: text("The whole brief."),
          fork_turns: {
            ...text("all: it also inherits your earlier turns. Default none."),
            enum: ["none", "all"],
          },
        },
        ["task_name", "message"],
      ),
      output: handleOutput,
      isConcurrencySafe: () => true,
      execute: async (args, exec) => spawn(delegation, callerOf(exec), args, exec.signal),
    },
    {
      name: TOOLS.followup,
      description:
        "Give one of your children a further task, or continue one that was ended. It keeps its context.",
      parameters: object({ agent_id: text("Its name or id."), message: TEXT }),
      output: handleOutput,
      isConcurrencySafe: () => true,
      execute: async (args, exec) => followup(delegation, callerOf(exec), args, exec.signal),
    },
    // Not concurrency-safe, so DSH runs it after the spawns that precede it in a reply.
    {
      name: TOOLS.wait,
      description:
        "Wait, at no cost, until your agents have finished. Returns early if one fails, all fall silent, or someone writes to you.",
      parameters: object(
        {
          agent_ids: { type: "array", items: TEXT, description: "Names or ids. Default: all of yours." },
          until: { ...text("any: return at the first result or report. Default all."), enum: ["all", "any"] },
          after_revision: { type: "integer", description: "Event cursor. Default: what you last saw." },
          timeout_ms: { type: "integer", description: "Rarely needed: each return costs a request." },
        },
        [],
      ),
      output: waitOutput,
      execute: async (args, exec) => wait(callerOf(exec), args, exec),
    },
  ];
}
