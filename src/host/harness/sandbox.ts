/** Sets and inspects an agent's file sandbox. */
import { isRecord } from "../protocol.ts";
import { findTool } from "./tools.ts";
import type { Agent } from "./types.ts";

function modeOf({ ctx, session }: Agent) {
  return ctx.get("sandboxPolicy")?.resolve({ session }).mode;
}

/** Makes the agent's sandbox read-only, in its own log. Returns the undo. */
export function confine(agent: Agent): () => void {
  const before = modeOf(agent);
  if (before === undefined || before === "read-only") return () => {};
  agent.session.append("sandbox/mode", { mode: "read-only", source: "delegation" });
  return () => void agent.session.append("sandbox/mode", { mode: before, source: "delegation" });
}

/** A shell tool offers `sandbox_permissions` only when its commands run in DSH's sandbox. */
export function canConfineShell(agent: Agent, name: string): boolean {
  const properties = findTool(agent, name)?.parameters.properties;
  return isRecord(properties) && "sandbox_permissions" in properties && modeOf(agent) !== undefined;
}
