/**
 * Edits the prompt that DSH has assembled for a member, by the names that DSH's own plugins give to its parts.
 * A part under another name stays in the prompt and costs tokens. What a member may call is the guard's decision.
 */
import { PLUGIN } from "../../protocol.ts";
import type { Agent, PromptAssembly } from "../types.ts";

type AssembleContext = Parameters<Agent["ctx"]["systemPrompt"]["assemble"]>[0];

const SDK_SECTION = "tools:sdk";
/** These speak of the page and of DSH's own source, or name tools outside a `tool:` section. */
const FOR_THE_ROOT = /^(ui:|app:|harness:source$|mcp-resource-servers$|plan:policy$)/;
/** The parameters that the guard refuses to a confined member. */
const REFUSED_PARAMETERS: ReadonlySet<string> = new Set([
  "sandbox_permissions",
  "justification",
  "run_in_background",
]);
/** Replaces the description that DSH 0.1.0 gives its shells, which advises the use of those parameters. */
const SHELL_DESCRIPTION =
  "Run a command in a fresh shell and return its output and exit code. Nothing carries over between calls, so pass `workdir` instead of using `cd`. A sandbox confines the command, and a write that it denies must not be tried another way. Long output is cut to its end.";

function withoutRefusedParameters(tool: PromptAssembly["tools"][number]): PromptAssembly["tools"][number] {
  const entries = Object.entries(tool.parameters.properties ?? {});
  if (!entries.some(([name]) => name === "sandbox_permissions")) return tool;
  const properties = Object.fromEntries(entries.filter(([name]) => !REFUSED_PARAMETERS.has(name)));
  const description = tool.description.includes("run_in_background") ? SHELL_DESCRIPTION : tool.description;
  return { ...tool, description, parameters: { ...tool.parameters, properties } };
}

/** Takes tools and their guidance out of a prompt. After 0.2.1 the assembly has no tools, so only the guidance goes. */
export function withoutTools(assembly: PromptAssembly, isHidden: (tool: string) => boolean): PromptAssembly {
  const isKept = ({ name }: { name: string }): boolean =>
    !(name.startsWith("tool:") && isHidden(name.split(":")[1] ?? ""));
  const { sections, contexts } = assembly;
  const tools = "tools" in assembly && { tools: assembly.tools.filter(({ name }) => !isHidden(name)) };
  return { ...assembly, ...tools, sections: sections.filter(isKept), contexts: contexts.filter(isKept) };
}

/** Removes a tool's members, with their comments, from TypeScript interfaces. */
function withoutBinding(sdk: string, name: string): string {
  if (!/^\w+$/.test(name) || !sdk.includes(`\n  ${name}: `)) return sdk;
  const comment = String.raw`(?:  /\*\*.*\n(?:   \*.*\n)*)?`;
  // A member ends with the first line at its own depth that ends in a semicolon.
  const member = String.raw`  ${name}: (?:.*;|[^]*?\n  \S.*;)\n`;
  return sdk.replaceAll(new RegExp(`^${comment}${member}`, "gm"), "");
}

/** Takes tools out of the declarations that Code mode shows the model in the place of a list. */
export function withoutBindings(assembly: PromptAssembly, names: readonly string[]): PromptAssembly {
  const sections = assembly.sections.map((section) =>
    section.name === SDK_SECTION ? { ...section, text: names.reduce(withoutBinding, section.text) } : section,
  );
  return { ...assembly, sections };
}

/** Code mode's declarations with only these tools, and without the parameters that the guard refuses. */
function withOnlyBindings(sdk: string, names: readonly string[]): string {
  // DSH 0.2.1 gives an agent `subagent` after its tools have been limited, so the names come from the text.
  const declared = /^interface ToolArgsMap \{\n([^]*?)^\}/m.exec(sdk)?.[1] ?? "";
  const others = [...declared.matchAll(/^ {2}(\w+): /gm)].flatMap(([, name = ""]) =>
    names.includes(name) ? [] : name,
  );
  const refused = String.raw`^ {4}/\*\*.*\*/\n {4}(${[...REFUSED_PARAMETERS].join("|")})\?: .*;\n`;
  return others.reduce(withoutBinding, sdk).replaceAll(new RegExp(refused, "gm"), "");
}

/** Whether the prompt has the part in which this agent's tools are shown, so that one can be taken out of it. */
export function showsTools(assembly: PromptAssembly, isCodeMode: boolean): boolean {
  return isCodeMode ? assembly.sections.some(({ name }) => name === SDK_SECTION) : "tools" in assembly;
}

/** Keeps these tools, their sections, and the general parts of the prompt. */
export function withOnlyTools(assembly: PromptAssembly, names: readonly string[]): PromptAssembly {
  const kept = withoutTools(assembly, (name) => !names.includes(name));
  const isGeneral = ({ name }: { name: string }): boolean => !FOR_THE_ROOT.test(name);
  const tools = "tools" in kept && { tools: kept.tools.map(withoutRefusedParameters) };
  return {
    ...kept,
    ...tools,
    sections: kept.sections
      .filter(isGeneral)
      .map((section) =>
        section.name === SDK_SECTION ? { ...section, text: withOnlyBindings(section.text, names) } : section,
      ),
    contexts: kept.contexts.filter(isGeneral),
  };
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
export function assembleAgain({ ctx }: Agent, context: AssembleContext): Promise<PromptAssembly> {
  return ctx.systemPrompt.assemble(context);
}
