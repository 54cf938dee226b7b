/** Adds tools to one agent, and hides tools from it. */
import { showsTools, withoutBindings, withoutTools } from "./internals/assembly.ts";
import { lastRequestOf } from "./log.ts";
import { findTool, hasUnlistedTools, toolNamesOf } from "./tools.ts";
import type { Agent, PromptAssembly, ToolDefinition } from "./types.ts";

/** From this log format on, DSH can append a new tool to the history, and rewrites the list only to take one away. */
const APPENDING_FORMAT = 4;
const SECTION_ORDER = 116;

/**
 * Those of `names` that can be hidden without losing the provider's cache. DSH 0.1.0 loses it with any change of
 * tools, so there all can. Elsewhere a tool that the session's last request offered has to stay.
 */
export function freeToHide({ session }: Agent, names: readonly string[]): readonly string[] {
  const offered = session.header.version >= APPENDING_FORMAT ? lastRequestOf(session)?.tools : undefined;
  return names.filter((name) => !offered?.some((tool) => tool.name === name));
}

/**
 * Restricts the tools `names`, and takes all that `isHidden` matches out of each prompt. Returns the undos.
 *
 * `restrict` throws for a tool in the agent's own scope, which is where DSH 0.2.1 puts `subagent`. Such a tool can
 * only be taken out of the assembled prompt. After 0.2.1 that has no list of tools, so there it shows.
 */
function hide({ ctx }: Agent, names: readonly string[], isHidden: (name: string) => boolean): (() => void)[] {
  const restrict = (deny: readonly string[]): (() => void)[] => {
    try {
      return [ctx.tools.restrict({ deny })];
    } catch {
      // Each call makes DSH rebuild the agent's view of its tools, so one for all is tried first.
      return deny.length > 1 ? deny.flatMap((name) => restrict([name])) : [];
    }
  };
  return [
    ...restrict(names),
    ctx.on("system-prompt/assemble", async (_, __, next) =>
      withoutBindings(withoutTools(await next(), isHidden), names),
    ),
  ];
}

/** Whether a tool that has been hidden is still in the agent's prompt. `hide` says when that happens. */
export function staysShown(agent: Agent, name: string, assembly: PromptAssembly | undefined): boolean {
  const canHide = assembly !== undefined && showsTools(assembly, findTool(agent, "run_code") !== undefined);
  return !canHide && findTool(agent, name) !== undefined;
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
  try {
    for (const tool of tools) undo.push(agent.ctx.tools.register(tool));
    undo.push(
      agent.ctx.systemPrompt.section({ name: "ultracode:ultra", order: SECTION_ORDER, text: guidance }),
    );
    const present = hasUnlistedTools(agent) ? hidden : hidden.filter((name) => findTool(agent, name));
    undo.push(...hide(agent, present, (name) => hidden.includes(name)));
  } catch (error) {
    unequip();
    throw error;
  }
  return unequip;
}

/** Hides an agent's other tools with their guidance, and refuses a call of one. `run_code` stays: it only carries calls. */
export function limitTools(agent: Agent, isAllowed: (name: string) => boolean): void {
  const isRefused = (name: string): boolean => name !== "run_code" && !isAllowed(name);
  agent.ctx.tools.guard(({ name }) =>
    isRefused(name) ? `${name} is not among this agent's tools.` : undefined,
  );
  hide(agent, toolNamesOf(agent).filter(isRefused), isRefused);
}
