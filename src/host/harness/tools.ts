/** Finds, adds and hides the tools of one agent. */
import { isRecord } from "../protocol.ts";
import { type Agent, offers, type ToolDefinition, type ToolExecution } from "./types.ts";

/** Each version has some of these calls. The first that it has lists the most. */
const LISTINGS = ["definitions", "schemas", "getAll"] as const;
type Lister = Record<(typeof LISTINGS)[number], (agent: Agent) => readonly ToolDefinition[]>;

export function toolNamesOf(agent: Agent): string[] {
  const tools: unknown = agent.ctx.get("tools");
  const listing = LISTINGS.find((name) => offers<Lister>(tools, name));
  return listing && offers<Lister>(tools, listing) ? tools[listing](agent).map(({ name }) => name) : [];
}

export function findTool(agent: Agent, name: string): ToolDefinition | undefined {
  const tools = agent.ctx.get("tools");
  try {
    const found = tools?.get(name, agent);
    if (found) return found;
  } catch {
    // After 0.2.1, in Code mode `get` knows only `run_code`, and can throw for any other name.
  }
  return offers<Lister>(tools, "definitions")
    ? tools.definitions(agent).find((it) => it.name === name)
    : undefined;
}

/** After 0.2.3, nothing lists the tools that a program can call in Code mode. */
export function hasUnlistedTools(agent: Agent): boolean {
  return findTool(agent, "run_code") !== undefined && toolNamesOf(agent).length <= 1;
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

/** Whether DSH's Agent Teams bundle is on for the agent. It has its own `wait_agent` and `send_message`. */
export function hasAgentTeams(agent: Agent): boolean {
  return findTool(agent, "spawn_teammate") !== undefined;
}
