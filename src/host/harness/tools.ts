/** Finds, adds and hides the tools of one agent. */
import { isRecord } from "../protocol.ts";
import { type Agent, offers, type ToolDefinition, type ToolExecution } from "./types.ts";

export function findTool(agent: Agent, name: string): ToolDefinition | undefined {
  const tools = agent.ctx.get("tools");
  try {
    const found = tools?.get(name, agent);
    if (found) return found;
  } catch {
    // After 0.2.1, in Code mode `get` knows only `run_code`, and can throw for any other name.
  }
  const lister: unknown = tools;
  if (!offers<{ definitions(agent: Agent): readonly ToolDefinition[] }>(lister, "definitions"))
    return undefined;
  return lister.definitions(agent).find((tool) => tool.name === name);
}

/** The tool that a call is about to run. Versions after 0.2.1 hand it over with the call. */
export function toolOf(
  exec: ToolExecution & { readonly definition?: ToolDefinition },
): ToolDefinition | undefined {
  return exec.definition ?? (exec.agent && findTool(exec.agent, exec.name));
}

export function argumentOf({ arguments: args }: ToolExecution, name: string): unknown {
  return isRecord(args) ? args[name] : undefined;
}

/** The names that the agent argument of DSH's `send_message` and `interrupt_agent` has had. */
export const TARGET_ARGUMENTS = ["subagent_id", "agent_id", "agent"] as const;

/** Whom a native `send_message` call addresses. */
export function wakeTargetOf(exec: ToolExecution): string | undefined {
  if (exec.name !== "send_message") return undefined;
  return TARGET_ARGUMENTS.map((name) => argumentOf(exec, name)).find((target) => typeof target === "string");
}

/** DSH's `send_message` reaches only the caller's parent and its own children, until the version that takes `agent`. */
export function reachesOnlyNextOfKin(exec: ToolExecution): boolean {
  return argumentOf(exec, "agent") === undefined;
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
      // A tool that the agent lacks, or has in its own scope, cannot be restricted. `withoutTools` hides it.
      return false;
    }
  };
  try {
    for (const tool of tools) undo.push(agent.ctx.tools.register(tool));
    section("ultracode:ultra", guidance);
    // Each call makes DSH rebuild the agent's view of its tools, so one for all is tried first.
    const present = hidden.filter((name) => findTool(agent, name));
    // In Code mode a tool may be there and not be found, so each is tried.
    const candidates = findTool(agent, "run_code") ? hidden : present;
    const left =
      present.length > 0 && hide(present) ? candidates.filter((name) => !present.includes(name)) : candidates;
    for (const name of left) hide([name]);
  } catch (error) {
    unequip();
    throw error;
  }
  return unequip;
}

const limits = new WeakMap<Agent, (name: string) => boolean>();

/** The tools of an agent's own scope that `limitTools` refuses. They have to be taken out of each prompt. */
export function refusedOwnTools(agent: Agent): string[] {
  const isRefused = limits.get(agent);
  return isRefused
    ? agent.ctx.tools
        .schemas(agent)
        .map(({ name }) => name)
        .filter(isRefused)
    : [];
}

/** Hides an agent's other tools with their guidance, and refuses a call of one. `run_code` stays: it only carries calls. */
export function limitTools(agent: Agent, isAllowed: (name: string) => boolean, refusal: string): void {
  const { tools, systemPrompt } = agent.ctx;
  const isRefused = (name: string): boolean => name !== "run_code" && !isAllowed(name);
  const earlier = limits.get(agent);
  limits.set(agent, (name) => isRefused(name) || earlier?.(name) === true);
  tools.guard(({ name }) => (isRefused(name) ? `${name} ${refusal}` : undefined));
  for (const { name } of tools.schemas(agent).filter((tool) => isRefused(tool.name))) {
    try {
      tools.restrict({ deny: [name] });
      systemPrompt.section({ name: `tool:${name}`, order: 116, text: "" });
    } catch {
      // A tool in the agent's own scope cannot be restricted. `refusedOwnTools` names it.
    }
  }
}

/** Whether DSH's Agent Teams bundle is on for the agent. It has its own `wait_agent` and `send_message`. */
export function hasAgentTeams(agent: Agent): boolean {
  return findTool(agent, "spawn_teammate") !== undefined;
}
