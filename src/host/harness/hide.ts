/** Decides which tools can be hidden from an agent at no cost, and takes them out of its prompt. */
import type { Agent, PromptAssembly } from "./types.ts";

/** From this log format on, DSH appends a new tool to the history, and rewrites the list only to take one away. */
const APPENDING_FORMAT = 4;

/**
 * Those of `names` that can be hidden without losing the provider's cache. DSH 0.1.0 loses it with any change of
 * tools, so there all can. Elsewhere a tool that the session's last request offered has to stay.
 */
export function freeToHide({ session }: Agent, names: readonly string[]): readonly string[] {
  const offered = session.header.version >= APPENDING_FORMAT ? session.requestHeader()?.tools : undefined;
  return names.filter((name) => !offered?.some((tool) => tool.name === name));
}

/** Removes a tool's members, with their comments, from the TypeScript interfaces that Code mode shows the model. */
function withoutBinding(sdk: string, name: string): string {
  if (!/^\w+$/.test(name) || !sdk.includes(`\n  ${name}: `)) return sdk;
  const comment = String.raw`(?:  /\*\*.*\n(?:   \*.*\n)*)?`;
  // A member ends with the first line at its own depth that ends in a semicolon.
  const member = String.raw`  ${name}: (?:.*;|[^]*?\n  \S.*;)\n`;
  return sdk.replaceAll(new RegExp(`^${comment}${member}`, "gm"), "");
}

/**
 * Takes tools and their guidance out of an assembled prompt. `tools.restrict` misses a tool in the agent's own
 * scope, which is where DSH 0.2.1 puts `subagent`.
 */
export function withoutTools(assembly: PromptAssembly, names: readonly string[]): PromptAssembly {
  if (names.length === 0) return assembly;
  const isKept = ({ name }: { name: string }): boolean =>
    !(name.startsWith("tool:") && names.includes(name.split(":")[1] ?? ""));
  const sections = assembly.sections
    .filter(isKept)
    .map((it) => (it.name === "tools:sdk" ? { ...it, text: names.reduce(withoutBinding, it.text) } : it));
  const tools = "tools" in assembly && { tools: assembly.tools.filter(({ name }) => !names.includes(name)) };
  return { ...assembly, ...tools, sections, contexts: assembly.contexts.filter(isKept) };
}
