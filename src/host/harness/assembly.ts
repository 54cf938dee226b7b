/** Edits the prompt that DSH has assembled for a member, by the names that DSH gives to its parts. */
import { PLUGIN } from "../protocol.ts";
import type { Agent, PromptAssembly } from "./types.ts";

/** These speak of the page and of DSH's own source, or name tools outside a `tool:` section. */
const FOR_THE_ROOT = /^(ui:|app:|harness:source$|mcp-resource-servers$|plan:policy$)/;
/** The parameters that the guard refuses to a confined member. */
const REFUSED_PARAMETERS = new Set(["sandbox_permissions", "justification", "run_in_background"]);
/** On old hosts the description of a shell ends with advice to use them. */
const ON_REFUSED_PARAMETERS = / Set `run_in_background: true`[^]*/;

function withoutRefusedParameters(tool: PromptAssembly["tools"][number]): PromptAssembly["tools"][number] {
  const entries = Object.entries(tool.parameters.properties ?? {});
  if (!entries.some(([name]) => name === "sandbox_permissions")) return tool;
  const properties = Object.fromEntries(entries.filter(([name]) => !REFUSED_PARAMETERS.has(name)));
  return {
    ...tool,
    description: tool.description.replace(ON_REFUSED_PARAMETERS, ""),
    parameters: { ...tool.parameters, properties },
  };
}

/** Keeps these tools, their sections, and the general parts of the prompt. */
export function withOnlyTools(assembly: PromptAssembly, names: readonly string[]): PromptAssembly {
  const isKept = ({ name }: { name: string }): boolean =>
    name.startsWith("tool:") ? names.includes(name.split(":")[1] ?? "") : !FOR_THE_ROOT.test(name);
  const parts = { sections: assembly.sections.filter(isKept), contexts: assembly.contexts.filter(isKept) };
  if (!("tools" in assembly)) return Object.assign({}, assembly, parts);
  const tools = assembly.tools.filter(({ name }) => names.includes(name)).map(withoutRefusedParameters);
  return { ...assembly, ...parts, tools };
}

/** Whether the agent is sent DSH's runtime context. The `minimal` preset turns that off. */
export function hasRuntimeContext({ contexts }: PromptAssembly): boolean {
  return contexts.some(({ name }) => name === "sandbox:policy");
}

interface AccessContext {
  readonly text: string;
  readonly isConfined: boolean;
  readonly isInCopy: boolean;
}

/**
 * Adds `text` to the runtime context, which DSH sends as a message at the start, when it changes, and after a
 * compaction. So it is always true, and costs no cache.
 */
export function withAccessContext(assembly: PromptAssembly, context: AccessContext): PromptAssembly {
  const { text, isConfined, isInCopy } = context;
  // DSH's own sentences would tell a read-only agent to try a write anyway, and any member to use `subagent`.
  const contexts = assembly.contexts.filter(
    ({ name }) => !name.startsWith("tool:subagent") && !(isConfined && name === "sandbox:policy"),
  );
  // Old hosts name the folder in the system text. With the same words for every copy, they share the cache.
  const cwd = isInCopy && "cwd" in assembly.variables && "the copy that the runtime context names";
  return {
    ...assembly,
    // A context is a template, so a text with paths in it has to come in as a variable.
    contexts: [...contexts, { name: `${PLUGIN}:access`, text: "{{ultracode_access}}" }],
    variables: { ...assembly.variables, ultracode_access: text, ...(cwd && { cwd }) },
  };
}

/** Assembles the prompt anew, after something that it states has changed. */
export function assembleAgain(
  { ctx }: Agent,
  context: Parameters<Agent["ctx"]["systemPrompt"]["assemble"]>[0],
): Promise<PromptAssembly> {
  return ctx.systemPrompt.assemble(context);
}
