/** Finds, adds and hides the tools of one agent. */
import { isRecord } from "../protocol.ts";
import type { Agent, ToolDefinition, ToolExecution } from "./types.ts";

export function findTool(agent: Agent, name: string): ToolDefinition | undefined {
  return agent.ctx.get("tools")?.get(name, agent);
}

export function argumentOf({ arguments: args }: ToolExecution, name: string): unknown {
  return isRecord(args) ? args[name] : undefined;
}

/** Whom a native `send_message` call addresses. The argument has had three names. */
export function wakeTargetOf(exec: ToolExecution): string | undefined {
  if (exec.name !== "send_message") return undefined;
  const target = argumentOf(exec, "subagent_id") ?? argumentOf(exec, "agent_id") ?? argumentOf(exec, "agent");
  return typeof target === "string" ? target : undefined;
}

export interface Toolset {
  readonly tools: readonly ToolDefinition[];
  /** Tools to hide, along with their guidance in the system prompt. */
  readonly hidden: readonly string[];
  readonly guidance: string;
}

/** Gives one agent a toolset, all of it or none. Returns the undo. */
export function equip(agent: Agent, { tools, hidden, guidance }: Toolset): () => void {
  const undo: (() => void)[] = [];
  const unequip = (): void => undo.splice(0).forEach((dispose) => dispose());
  const section = (name: string, text: string): void => {
    undo.push(agent.ctx.systemPrompt.section({ name, order: 116, text }));
  };
  const hide = (deny: readonly string[]): boolean => {
    try {
      undo.push(agent.ctx.tools.restrict({ deny }));
      for (const name of deny) section(`tool:${name}`, "");
      return true;
    } catch {
      // A tool that the agent lacks, or has in its own scope, cannot be hidden. The guard still refuses it.
      return false;
    }
  };
  try {
    for (const tool of tools) undo.push(agent.ctx.tools.register(tool));
    section("ultracode:ultra", guidance);
    // Each call makes DSH rebuild the agent's view of its tools, so one for all is tried first.
    if (hidden.length > 0 && !hide(hidden)) for (const name of hidden) hide([name]);
  } catch (error) {
    unequip();
    throw error;
  }
  return unequip;
}

/** Hides an agent's other tools with their guidance, and refuses a call of one. `run_code` stays: it only carries calls. */
export function limitTools(agent: Agent, isAllowed: (name: string) => boolean, refusal: string): void {
  const { tools, systemPrompt } = agent.ctx;
  const isRefused = (name: string): boolean => name !== "run_code" && !isAllowed(name);
  tools.guard(({ name }) => (isRefused(name) ? `${name} ${refusal}` : undefined));
  for (const { name } of tools.schemas(agent).filter((tool) => isRefused(tool.name))) {
    try {
      tools.restrict({ deny: [name] });
      systemPrompt.section({ name: `tool:${name}`, order: 116, text: "" });
    } catch {
      // A tool in the agent's own scope cannot be hidden. The guard still refuses it.
    }
  }
}
