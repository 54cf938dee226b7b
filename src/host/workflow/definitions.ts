/** Resolves an `agentType`: a Markdown file with front matter and a role prompt, or one of three built-in types. */
import { basename, dirname, extname, sep } from "node:path";
import { messageOf, plain } from "../text/format.ts";
import { agentFolders, filesBelow, type SearchRoots, readSource } from "./files.ts";
import { type Fields, readField, readFields, splitDefinition } from "./front-matter.ts";

export interface AgentDefinition {
  /** What the agent is told before its task. */
  readonly role?: string;
  readonly model?: string;
  readonly effort?: string;
  /** The only tools that the agent may call, by DSH's names. */
  readonly tools?: readonly string[];
  readonly deniedTools?: readonly string[];
  readonly onlyReads?: true;
  readonly isolation?: string;
  readonly maxTurns?: number;
}

/** Gives the definition, or nothing if there is none. It throws if the file is there and cannot be used. */
export type Definitions = (agentType: string) => Promise<AgentDefinition | undefined>;

const BUILT_IN: ReadonlyMap<string, AgentDefinition> = new Map([
  ["general-purpose", {}],
  ["explore", { onlyReads: true }],
  ["plan", { onlyReads: true }],
]);

/** Claude Code's tools whose names in DSH are not just the same word in lower case. */
const TOOL_NAMES: ReadonlyMap<string, string[]> = new Map([
  ["read", ["read", "read_image"]],
  ["ls", ["glob"]],
  ["bash", ["bash", "pwsh", "job_list", "job_output", "job_kill"]],
  ["powershell", ["pwsh"]],
  ["multiedit", ["edit"]],
  ["notebookedit", ["edit"]],
  ["notebookread", ["read"]],
  ["webfetch", ["web_fetch"]],
  ["websearch", ["web_search"]],
  ["todowrite", ["todo_write"]],
  ["task", ["subagent"]],
  ["agent", ["subagent"]],
]);

/** Both of these can create a file and change one. */
const OTHER_EDITORS = ["apply_patch", "str_replace_editor"];

/** A rule such as `Bash(git diff:*)` stands for its whole tool. */
function toolsOf(fields: Fields, field: "tools" | "disallowedTools"): string[] | undefined {
  if (fields[field] === undefined) return undefined;
  const items = [fields[field]].flat().filter((item) => item !== null);
  if (!items.every((item) => typeof item === "string"))
    throw new Error(`"${field}" must be a list of names, such as "Read, Grep"`);
  const names = items
    .join(",")
    .normalize("NFKC")
    .replaceAll(/\([^)]*\)/g, "")
    .split(/[\s,;、]+/)
    .filter(Boolean);
  const odd = names.find((name) => !/^[\w.:*-]+$/.test(name));
  if (odd) throw new Error(`"${field}" has ${JSON.stringify(odd)}, which is not the name of a tool`);
  if (field === "tools" && names.includes("*")) return undefined;
  return [
    ...new Set(
      names.flatMap((name) => TOOL_NAMES.get(plain(name)) ?? (name.includes("_") ? name : plain(name))),
    ),
  ];
}

/** Whether the definition lets its agent call a tool. */
export function allowsTool({ tools, deniedTools = [] }: AgentDefinition, tool: string): boolean {
  const names = [tool, ...(OTHER_EDITORS.includes(tool) ? ["write", "edit"] : [])];
  // `mcp__server` and `mcp__server__*` both stand for all tools of that server.
  const isDenied = deniedTools
    .map(plain)
    .some((rule) =>
      names
        .map(plain)
        .some(
          (name) => name === rule || name.startsWith(rule.endsWith("*") ? rule.slice(0, -1) : `${rule}__`),
        ),
    );
  return (tools?.includes(tool) ?? true) && !isDenied;
}

const word = (value: unknown): string | undefined =>
  typeof value === "string" && plain(value) !== "inherit" ? value.trim() : undefined;

function stepsOf({ maxTurns }: Fields): number | undefined {
  if (maxTurns === undefined) return undefined;
  if (Number.isInteger(Number(maxTurns)) && Number(maxTurns) > 0) return Number(maxTurns);
  throw new Error('"maxTurns" must be a whole number above 0');
}

async function readDefinition(path: string): Promise<AgentDefinition & { name?: string }> {
  const text = splitDefinition(await readSource(path));
  const fields = await readFields(text);
  if (typeof (fields.isolation ?? "") !== "string" && fields.isolation !== false)
    throw new Error('"isolation" can only be "worktree"');
  const onlyReads =
    (fields.readonly ?? false) !== false || plain(word(fields.permissionMode) ?? "") === "plan";
  return {
    name: word(fields.name),
    role: text.role,
    model: word(fields.model),
    effort: word(fields.effort),
    isolation: word(fields.isolation),
    tools: toolsOf(fields, "tools"),
    deniedTools: toolsOf(fields, "disallowedTools"),
    maxTurns: stepsOf(fields),
    ...(onlyReads && { onlyReads }),
  };
}

async function declaredName(path: string): Promise<string | undefined> {
  return word(await readField(splitDefinition(await readSource(path)), "name"));
}

/** The first file with this name, else the first whose front matter has it. */
async function pathOf(wanted: string, paths: readonly string[]): Promise<string | undefined> {
  const named = paths.find((path) => plain(basename(path, extname(path))) === wanted);
  if (named) return named;
  for (const path of paths) {
    // A broken file that has another name must not hide the one that is wanted.
    const name = await declaredName(path).catch(() => undefined);
    if (name !== undefined && plain(name) === wanted) return path;
  }
  return undefined;
}

async function find(wanted: string, roots: SearchRoots): Promise<AgentDefinition | undefined> {
  const paths = (await Promise.all(agentFolders(roots).map((folder) => filesBelow(folder, ".md")))).flat();
  // Of `plugin:name`, a definition in a folder named after the plugin comes first.
  const [plugin, ...rest] = wanted.split(":");
  const ofPlugin = paths.filter((path) => plain(dirname(path)).split(sep).includes(plugin!));
  const name = rest.at(-1);
  const path =
    (await pathOf(wanted, paths)) ??
    (name && ((await pathOf(name, ofPlugin)) ?? (await pathOf(name, paths))));
  if (!path) return BUILT_IN.get(wanted);
  return readDefinition(path).catch((error: unknown) => {
    throw new Error(`The agent definition ${path} cannot be used: ${messageOf(error)}.`);
  });
}

/** Each type is read once, so that all the agents of one workflow get the same definition. */
export function definitionsIn(roots: SearchRoots): Definitions {
  const known = new Map<string, Promise<AgentDefinition | undefined>>();
  return (agentType) => {
    const wanted = plain(agentType);
    const definition = known.get(wanted) ?? find(wanted, roots);
    known.set(wanted, definition);
    return definition;
  };
}
