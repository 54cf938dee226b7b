/** The definitions of Ultra's three tools, as DSH takes them. */
import { textBlock } from "../harness/messages.ts";
import type { ToolDefinition, ToolRunContext } from "../harness/types.ts";
import { TOOLS, WAIT_REASONS } from "../protocol.ts";
import type { FindAgent, InUltra } from "./session.ts";
import { followup, FOLLOWUP_PARAMETERS } from "./followup.ts";
import { type ArgumentsOf, objectSchema, type Parameters, readArguments, schemaOf } from "./parameters.ts";
import { spawn, SPAWN_PARAMETERS } from "./spawn.ts";
import { handleOf, wait, WAIT_PARAMETERS, type WaitResult } from "./wait.ts";

const TEXT = { type: "string" } as const;
const HANDLE = { agent_id: TEXT, agent_name: TEXT, status: TEXT };
const EVENT = { revision: { type: "integer" }, kind: TEXT, agent_name: TEXT, status: TEXT } as const;

const handleOutput: ToolDefinition["output"] = {
  schema: objectSchema(HANDLE),
  render: (_, value) => [textBlock(JSON.stringify(value))],
};

const waitOutput: ToolDefinition["output"] = {
  schema: objectSchema({
    reason: { ...TEXT, enum: [...WAIT_REASONS] },
    revision: { type: "integer" },
    truncated: { type: "boolean" },
    summary: TEXT,
    agents: { type: "array", items: objectSchema({ ...HANDLE, cause: TEXT }, Object.keys(HANDLE)) },
    events: { type: "array", items: objectSchema({ ...EVENT, body: TEXT }, Object.keys(EVENT)) },
  }),
  render(_, value) {
    // DSH has checked the value against the schema above.
    const { reason, revision, truncated, summary } = value as unknown as WaitResult;
    return [textBlock(`${JSON.stringify({ reason, revision, truncated })}\n${summary}`)];
  },
};

export function ultraTools(
  find: FindAgent,
  onError: (exec: ToolRunContext, error: unknown) => never,
): ToolDefinition[] {
  const taking = <P extends Parameters>(
    parameters: P,
    run: (caller: InUltra, args: ArgumentsOf<P>, exec: ToolRunContext) => Promise<object>,
  ): Pick<ToolDefinition, "parameters" | "execute"> => ({
    parameters: schemaOf(parameters),
    async execute(input, exec) {
      const caller = find(exec.agent?.id);
      if (caller === undefined) throw new Error("Ultra is off. Do the work yourself.");
      return run(caller, readArguments(parameters, input), exec).catch((error: unknown) =>
        onError(exec, error),
      );
    },
  });
  return [
    {
      name: TOOLS.spawn,
      description:
        "Start a child agent on a task and return at once. Over the concurrency limit it queues. Its result comes to you as a message. Put several calls and one wait_agent call in the same reply.",
      ...taking(SPAWN_PARAMETERS, (...call) => spawn(...call).then(handleOf)),
      output: handleOutput,
      isConcurrencySafe: () => true,
    },
    {
      name: TOOLS.followup,
      description:
        "Give one of your children a further task, or continue one that was ended. It keeps its context.",
      ...taking(FOLLOWUP_PARAMETERS, (...call) => followup(...call).then(handleOf)),
      output: handleOutput,
      isConcurrencySafe: () => true,
    },
    // This one is not concurrency-safe, so DSH runs it after the spawns that precede it in a reply.
    {
      name: TOOLS.wait,
      description:
        "Wait, at no cost, until your agents have finished. Returns early if one fails, all fall silent, or someone writes to you.",
      ...taking(WAIT_PARAMETERS, wait),
      output: waitOutput,
    },
  ];
}
