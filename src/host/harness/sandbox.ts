/** Sets and inspects an agent's file sandbox. */
import { isRecord } from "../protocol.ts";
import type { Fold } from "./log.ts";
import { findTool, hasUnlistedTools, toolOf } from "./tools.ts";
import { type Agent, type Context, offers, type ToolDefinition, type ToolExecution } from "./types.ts";

export type Sandbox = ReturnType<Agent["ctx"]["sandboxPolicy"]["resolve"]> & {
  /** From 0.2.3 on: further folders that `workspace-write` lets the agent write in. */
  readonly additionalWritableRoots?: readonly string[];
};

export function sandboxOf({ ctx, session }: Agent): Sandbox | undefined {
  return ctx.get("sandboxPolicy")?.resolve({ session });
}

/** Whether `folder` is the only one that the sandbox would let the agent write in, the temporary one aside. */
export function isConfinedTo(agent: Agent, folder: string | undefined): boolean {
  const sandbox = sandboxOf(agent);
  return (
    sandbox !== undefined && sandbox.workspaceRoot === folder && !sandbox.additionalWritableRoots?.length
  );
}

/** Sets the mode in the agent's own log, or throws. Returns the mode that it had, if that was another. */
export function setSandbox(agent: Agent, mode: Sandbox["mode"]): Sandbox["mode"] | undefined {
  const before = sandboxOf(agent)?.mode;
  if (before === undefined || before === mode) return undefined;
  agent.session.append("sandbox/mode", { mode, source: "delegation" });
  if (sandboxOf(agent)?.mode !== mode) throw new Error("this DSH ignores a change of an agent's sandbox");
  return before;
}

/** Makes the agent's sandbox read-only for one tool call. Returns the undo. */
export function confine(agent: Agent): () => void {
  const before = setSandbox(agent, "read-only");
  return () => {
    if (before) setSandbox(agent, before);
  };
}

interface SandboxState {
  readonly inStep: boolean;
  /** The last mode in the log. It is null while DSH's default holds. */
  readonly mode: Sandbox["mode"] | null;
  /** Set from a `confine` until its undo. Nothing else makes a member read-only inside a step. */
  readonly confined?: { readonly from: Sandbox["mode"] | null };
}

export const sandboxFold: Fold<SandboxState> = {
  init: () => ({ inStep: false, mode: null }),
  apply(state, event) {
    if (event.type === "step/start") return { ...state, inStep: true };
    if (event.type === "step/end") return { ...state, inStep: false };
    if (event.type !== "sandbox/mode") return state;
    const { inStep, mode: from } = state;
    const { mode, source } = event.data;
    return {
      inStep,
      mode,
      ...(inStep && mode === "read-only" && source === "delegation" && { confined: { from } }),
    };
  },
};

/** A tool offers `sandbox_permissions` only when it works inside DSH's sandbox. */
function worksInSandbox({ ctx }: Agent, tool: ToolDefinition | undefined): boolean {
  const properties = tool?.parameters.properties;
  return (
    isRecord(properties) && "sandbox_permissions" in properties && ctx.get("sandboxPolicy") !== undefined
  );
}

/** A call whose tool cannot be found does not count as sandboxed. */
export function isCallSandboxed(exec: ToolExecution): boolean {
  return exec.agent !== undefined && worksInSandbox(exec.agent, toolOf(exec));
}

/** For a tool that DSH does not list, the answer comes from the service behind it. Each call is still checked. */
export function isSandboxed(agent: Agent, name: string): boolean {
  if (!hasUnlistedTools(agent)) return worksInSandbox(agent, findTool(agent, name));
  const isShell = name === (process.platform === "win32" ? "pwsh" : "bash");
  const service: unknown = isShell ? agent.ctx.get("shell") : name === "write" && agent.ctx.get("fs");
  return isRecord(service) && service.sandboxMode !== undefined;
}

interface SandboxService {
  confine(argv: string[], policy: object): { argv: readonly string[] } | Promise<{ argv: readonly string[] }>;
}

/** The command line that runs `argv` in DSH's sandbox, where it can write only in `folder`. Throws without one. */
export async function confineCommand(
  ctx: Context,
  argv: string[],
  folder: string,
): Promise<readonly string[]> {
  const service: unknown = ctx.get("sandbox");
  if (!offers<SandboxService>(service, "confine")) throw new Error("this DSH has no sandbox");
  return (await service.confine(argv, { mode: "workspace-write", workspaceRoot: folder })).argv;
}

/** Without a backend, such as bubblewrap, DSH refuses every confined command. This asks it, and runs nothing. */
export async function hasSandboxBackend(agent: Agent): Promise<boolean> {
  const service: unknown = agent.ctx.get("sandbox");
  if (!offers<SandboxService>(service, "confine")) return true;
  try {
    await service.confine(["true"], { ...sandboxOf(agent), mode: "read-only" });
    return true;
  } catch {
    return false;
  }
}
