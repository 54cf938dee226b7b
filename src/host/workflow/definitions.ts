/** Resolves an `agentType`: a Markdown file with front matter and a role prompt, or one of three built-in types. */
import { basename, extname } from "node:path";
import { isRecord } from "../protocol.ts";
import { messageOf, plain } from "../text/format.ts";
import { filesIn, foldersFor, type SearchRoots, readSource } from "./files.ts";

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

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s;
const FIELDS = ["name", "model", "effort", "tools", "disallowedTools", "isolation"];

/** A rule such as `Bash(git diff:*)` stands for its whole tool. */
function toolsOf(value: unknown): string[] | undefined {
  if (typeof value !== "string" && !Array.isArray(value)) return undefined;
  const list = [value].flat().join(",").normalize("NFKC");
  const names = list
    .replaceAll(/\([^)]*\)/g, "")
    .split(/[\s,、]+/)
    .filter(Boolean);
  if (names.includes("*")) return undefined;
  return [
    ...new Set(
      names.flatMap((name) => TOOL_NAMES.get(plain(name)) ?? (name.includes("_") ? name : plain(name))),
    ),
  ];
}

/**
 * Parses only the fields that we use. Published definitions often have a description that is not valid YAML,
 * and that must not cost them their list of tools.
 */
async function readFields(frontMatter: string): Promise<Readonly<Record<string, unknown>>> {
  const { parse } = await import("yaml");
  const used = frontMatter
    .split(/^(?=[\w-]+[ \t]*:)/m)
    .filter((entry) => FIELDS.includes(entry.split(":")[0]!.trim()));
  // YAML would read a bare `*` as an alias.
  const fields: unknown = parse(used.join("").replace(/^(tools:\s*)\*[ \t]*$/m, '$1"*"'), {
    logLevel: "error",
  });
  return isRecord(fields) ? fields : {};
}

async function readDefinition(path: string): Promise<AgentDefinition & { name?: string }> {
  const text = (await readSource(path)).replaceAll(/\r\n?/g, "\n");
  const [whole = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  const fields = await readFields(frontMatter);
  const word = (value: unknown) =>
    typeof value === "string" && plain(value) !== "inherit" ? value.trim() : undefined;
  return {
    name: word(fields.name),
    role: text.slice(whole.length).trim(),
    model: word(fields.model),
    effort: word(fields.effort),
    isolation: word(fields.isolation),
    tools: toolsOf(fields.tools),
    deniedTools: toolsOf(fields.disallowedTools),
  };
}

async function find(wanted: string, roots: SearchRoots): Promise<AgentDefinition | undefined> {
  const paths = (
    await Promise.all(foldersFor("agents", roots).map((folder) => filesIn(folder, ".md", true)))
  ).flat();
  const named = paths.find((path) => plain(basename(path, extname(path))) === wanted);
  if (named) {
    return readDefinition(named).catch((error: unknown) => {
      throw new Error(`The agent definition ${named} cannot be used: ${messageOf(error).split("\n")[0]}`);
    });
  }
  for (const path of paths) {
    // A broken file that has another name must not hide the one that is wanted.
    const definition = await readDefinition(path).catch(() => undefined);
    if (definition?.name !== undefined && plain(definition.name) === wanted) return definition;
  }
  return BUILT_IN.get(wanted);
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
