/** Gives a root a `workflow` tool while a level is set, if its preset has none. */
import type { Host } from "../agents/host.ts";
import { isTopLevel } from "../harness/log.ts";
import { textBlock } from "../harness/messages.ts";
import { findTool } from "../harness/tools.ts";
import { type Agent, type Context, offers, type ToolDefinition } from "../harness/types.ts";
import { type LevelOf, workflowRunnerOf } from "./fold.ts";

const DESCRIPTION = `Run a JavaScript script that puts many agents on one task, and get its return value with a receipt. The script is the body of an async function: it may use await, and ends with return. It has no files, network or Node. It can use:
- agent(prompt, { label, phase, schema, model, effort, agentType, access }): runs one agent, which does not see this chat. Gives its text, or an object that fits the JSON Schema, or null if it failed.
- parallel([() => agent(…), …]): runs the functions side by side, and gives their results in order.
- pipeline(items, stage, …): takes each item through the stages, as stage(previous, item, index).
- workflow(name, args): runs a built-in or saved workflow.
- phase(title), log(text) and args.`;

function toolNamed(name: string): ToolDefinition {
  const text = { type: "string" } as const;
  return {
    name,
    description: DESCRIPTION,
    parameters: {
      type: "object",
      properties: {
        script: text,
        meta: { type: "object", properties: { name: text, description: text } },
        args: { description: "Any JSON value. The script reads it as args." },
      },
      required: ["script"],
    },
    output: {
      schema: { type: "object", properties: { runId: text, agentsStarted: { type: "integer" }, result: {} } },
      render: (_, value) => [textBlock(JSON.stringify(value))],
    },
    // While a level is set, our runner answers each call before it gets here, as it does for DSH's own tool.
    execute: () => Promise.reject(new Error("Ultracode is off. Do the work yourself.")),
  };
}

export class LevelTool {
  readonly #host: Host;
  readonly #levelOf: LevelOf;
  /** For each root that has our tool, the function that takes it away. */
  readonly #given = new Map<Agent, () => void>();

  constructor(host: Host, levelOf: LevelOf) {
    this.#host = host;
    this.#levelOf = levelOf;
    host.harness.onUnload(() => this.#given.forEach((_, root) => this.takeFrom(root)));
  }

  /** Whether the root has a workflow tool once a level is set. A name that the person chose must be of a tool that exists. */
  isAvailable(root: Agent): boolean {
    const { workflowToolName, workflowToolNameIsSet } = this.#host.config();
    if (findTool(root, workflowToolName)) return true;
    return !workflowToolNameIsSet && offers<Context["tools"]>(root.ctx.get("tools"), "register");
  }

  /** Call it before an agent's prompt is assembled. `isHidden` says that Ultra keeps the tool from the agent. */
  follow(agent: Agent, isHidden: () => boolean): void {
    if (!isTopLevel(agent)) return;
    const state = this.#levelOf(agent);
    if (workflowRunnerOf(state) === "dsh") return this.takeFrom(agent);
    if (state.view.level === "off" || this.#given.has(agent) || isHidden()) return;
    const name = this.#host.config().workflowToolName;
    if (!findTool(agent, name) && this.isAvailable(agent) && !this.#host.whyOff("runs", agent))
      this.#given.set(agent, agent.ctx.tools.register(toolNamed(name)));
  }

  takeFrom(agent: Agent): void {
    this.#given.get(agent)?.();
    this.#given.delete(agent);
  }
}
