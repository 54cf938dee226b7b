/** Sets and inspects an agent's file sandbox, and the folder that it works in. */
import { isRecord } from "../protocol.ts";
import type { Fold } from "./log.ts";
import { findTool } from "./tools.ts";
import { type Agent, offers, type Session } from "./types.ts";

type Sandbox = ReturnType<Agent["ctx"]["sandboxPolicy"]["resolve"]>;

/** From 0.2.1 on, a session's working directory can differ from the folder that its sandbox lets it write in. */
interface WorkingDirectory {
  get(session: Session): string;
}

export function sandboxOf({ ctx, session }: Agent): Sandbox | undefined {
  return ctx.get("sandboxPolicy")?.resolve({ session });
}

/** Sets the mode in the agent's own log. Returns the mode that it had, if that was another. */
export function setSandbox(agent: Agent, mode: Sandbox["mode"]): Sandbox["mode"] | undefined {
  const before = sandboxOf(agent)?.mode;
  if (before === undefined || before === mode) return undefined;
  agent.session.append("sandbox/mode", { mode, source: "delegation" });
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

/** Undoes a `confine` whose own undo was lost in a crash. */
export function undoConfine(agent: Agent, { confined }: SandboxState): void {
  const mode = confined && (confined.from ?? agent.ctx.get("sandboxPolicy")?.defaultMode);
  if (mode) setSandbox(agent, mode);
}

/** A tool offers `sandbox_permissions` only when it works inside DSH's sandbox. */
export function isSandboxed(agent: Agent, name: string): boolean {
  const properties = findTool(agent, name)?.parameters.properties;
  return isRecord(properties) && "sandbox_permissions" in properties && sandboxOf(agent) !== undefined;
}

/** Without a backend, such as bubblewrap, DSH refuses every confined command. This asks it, and runs nothing. */
export async function hasSandboxBackend(agent: Agent): Promise<boolean> {
  const service: unknown = agent.ctx.get("sandbox");
  if (!offers<{ confine(argv: string[], policy: object): unknown }>(service, "confine")) return true;
  try {
    await service.confine(["true"], { ...sandboxOf(agent), mode: "read-only" });
    return true;
  } catch {
    return false;
  }
}

function workingDirectoryOf({ ctx, session }: Agent): string | undefined {
  const service: unknown = ctx.get("workingDirectory");
  return offers<WorkingDirectory>(service, "get") ? service.get(session) : undefined;
}

export function foldersOf(agent: Agent): { readonly workspace: string; readonly current: string } {
  const workspace = agent.session.header.cwd ?? sandboxOf(agent)?.workspaceRoot ?? process.cwd();
  return { workspace, current: workingDirectoryOf(agent) ?? workspace };
}

/**
 * Makes `cwd` the folder that the agent works in and that its sandbox lets it write in. Returns whether that
 * changed anything. DSH has no call for the second part, but reads it from the session's header at each tool call.
 * The change to the header is in memory only, so it has to be made again whenever DSH resumes the agent.
 */
export async function moveTo(agent: Agent, cwd: string): Promise<boolean> {
  const { session, ctx } = agent;
  const { workspace, current } = foldersOf(agent);
  if (workspace === cwd && current === cwd) return false;
  // Old hosts store the header a moment after the session is created, and must store the true one.
  await ctx.get("sessions")?.flush(session);
  Object.assign(session, { header: Object.freeze({ ...session.header, cwd }) });
  if ((workingDirectoryOf(agent) ?? cwd) !== cwd) {
    // The types of the oldest host lack this event.
    (session as { append(type: string, data: object): unknown }).append("working-directory/change", { cwd });
  }
  return true;
}
