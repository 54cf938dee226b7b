/** Sets and inspects an agent's file sandbox. */
import { isRecord } from "../protocol.ts";
import type { Fold } from "./log.ts";
import { findTool } from "./tools.ts";
import { type Agent, offers, type PostToolDecision, type ToolExecutionResult } from "./types.ts";

type Sandbox = ReturnType<Agent["ctx"]["sandboxPolicy"]["resolve"]>;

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
export function isSandboxed(agent: Agent, name: string, tool = findTool(agent, name)): boolean {
  const properties = tool?.parameters.properties;
  return (
    isRecord(properties) &&
    "sandbox_permissions" in properties &&
    agent.ctx.get("sandboxPolicy") !== undefined
  );
}

const ESCALATION_HINT = /\n\[sandbox: escalation available — retry this exact [^\]\n]*\]/g;

/** After a denied write, DSH advises a retry with `sandbox_permissions`, which it grants to no subagent. */
export function withoutEscalationHint(
  result: ToolExecutionResult,
  decision: PostToolDecision,
): PostToolDecision {
  if (decision.kind !== "accept" || "value" in decision) return decision;
  const before = decision.content ?? result.content;
  const content = before.map((block) =>
    block.type === "text" && block.text.search(ESCALATION_HINT) >= 0
      ? { ...block, text: block.text.replaceAll(ESCALATION_HINT, "") }
      : block,
  );
  return content.every((block, index) => block === before[index]) ? decision : { ...decision, content };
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
