/** Decides which tools a member may call, by its access. */
import type { Config } from "../config.ts";
import { type Access, TOOLS } from "../protocol.ts";
import { wayOut } from "./run-code.ts";

const READERS = [
  "read",
  "read_image",
  "glob",
  "grep",
  "lsp",
  "web_search",
  "web_fetch",
  "skill",
  "session_search",
  "session_trace",
  "session_event_read",
  "session_event_search",
  "session_event_trace",
];
/** Of no use to a workflow agent, which has no goal or jobs. */
const STATUS_READERS = ["get_goal", "job_list", "job_output"];
/** The part of `COORDINATION` that serves a workflow agent, which has no children and answers to a script. */
const FOR_WORKFLOW_AGENTS = ["structured_output", "run_code"];
/** These change nothing outside the agents' own sessions. `run_code` is judged by its program and its calls. */
const COORDINATION = [
  ...Object.values(TOOLS),
  ...FOR_WORKFLOW_AGENTS,
  "report",
  "send_message",
  "interrupt_agent",
  "list_agents",
  "todo_write",
];
const HARMLESS: ReadonlySet<string> = new Set([...READERS, ...STATUS_READERS, ...COORDINATION]);

/** Whether a call of this tool can change the workspace. A `run_code` program can do so by itself. */
export function mayWrite(tool: string): boolean {
  return tool === "run_code" || !HARMLESS.has(tool);
}

/** False for the tools that start, message or look up agents and sessions. */
export function worksOnFiles(tool: string, { workflowToolName }: Config): boolean {
  return !COORDINATION.includes(tool) && !tool.startsWith("session_") && tool !== workflowToolName;
}

export const SHELLS: ReadonlySet<string> = new Set(["bash", "pwsh"]);

/** Ways to start agents that no run would count or stop. */
export const OTHER_DELEGATION = [
  "subagent",
  "subagent_fork",
  "subagent_codex",
  "subagent_claude_code",
  "subagent_oar",
  "ralph",
  "spawn_teammate",
];

/** Later hosts turn a command that outlasts its timeout into a job, which only its own agent can see or kill. */
const JOB_TOOLS = ["job_output", "job_kill"];
const EDITORS: ReadonlySet<string> = new Set(["write", "edit", "apply_patch", "str_replace_editor"]);

export interface Permissions {
  readonly access: Access;
  /** False for a workflow agent. */
  readonly isChild: boolean;
  readonly config: Config;
  /** If set, the member has no other tools, except those that carry its calls and its result. */
  readonly only?: readonly string[];
}

export interface ToolCall {
  readonly name: string;
  argument(name: string): unknown;
  /** Whether this tool works inside DSH's sandbox. */
  isSandboxed(): boolean;
}

const isShell = (name: string): boolean => SHELLS.has(name) || name.startsWith("terminal_");

/** Whether the tool is an editor, a shell or an MCP server's. With none of these, an agent can change nothing. */
export const isWriter = (name: string): boolean =>
  EDITORS.has(name) || isShell(name) || name.startsWith("mcp_");

/** A terminal is a shell too, so it goes with the others. */
function isDenied(name: string, { childDenyTools }: Config): boolean {
  const noShells = [...SHELLS].every((shell) => childDenyTools.includes(shell));
  return childDenyTools.includes(name) || (noShells && isShell(name));
}

/** Whether the member may call the tool at all. `callRefusal` may still refuse one call of it. */
export function mayCall(name: string, { access, config, only }: Permissions): boolean {
  if (isDenied(name, config)) return false;
  if (only && !only.includes(name) && !FOR_WORKFLOW_AGENTS.includes(name)) return false;
  if (access === "shared" || HARMLESS.has(name) || name === config.workflowToolName) return true;
  if (config.childAllowTools.includes(name)) return true;
  return (
    (access !== "read" && (SHELLS.has(name) || JOB_TOOLS.includes(name))) ||
    (access === "copy" && EDITORS.has(name))
  );
}

/** The tools that a confined workflow agent is sent, of those that DSH has. */
export function toolsToSend(permissions: Permissions, isSandboxed: (name: string) => boolean): string[] {
  const usual = [...READERS, ...FOR_WORKFLOW_AGENTS, ...SHELLS, ...EDITORS];
  const sent = [...new Set([...usual, ...permissions.config.childAllowTools])].filter(
    (name) => mayCall(name, permissions) && (!needsSandbox(name, permissions) || isSandboxed(name)),
  );
  return sent.some(isShell) ? [...sent, ...JOB_TOOLS.filter((name) => mayCall(name, permissions))] : sent;
}

function needsSandbox(name: string, { access }: Permissions): boolean {
  return isShell(name) || (access === "copy" && EDITORS.has(name));
}

/** Why a member may not make this call. */
export function callRefusal(call: ToolCall, permissions: Permissions): string | undefined {
  const { name } = call;
  const { access, config } = permissions;
  if (name === "ask_user_question")
    return "You cannot ask the user. Decide for yourself, or put the question in your answer.";
  if (isDenied(name, config))
    return `${name} is denied to subagents. Do without it, and say so in your answer.`;
  if (access === "shared") return undefined;

  const inCopy = access === "copy";
  const bound = inCopy ? "You are confined to your copy" : "You are read-only";
  const instead = inCopy
    ? "Do without it, and say so in your answer."
    : "Read and search instead, and describe any change in your answer so that the main agent can make it.";
  if (name === "run_code") {
    const word = wayOut(String(call.argument("code")));
    return (
      word && `${bound}, so your program may not use the name \`${word}\`. Work through \`tools\` alone.`
    );
  }
  if (name === "str_replace_editor" && call.argument("command") === "view") return undefined;
  if (!mayCall(name, permissions)) return `${bound} and may not call ${name}. ${instead}`;
  if (!needsSandbox(name, permissions)) return undefined;
  if (name.startsWith("terminal_") || !call.isSandboxed())
    return `${bound}, and DSH cannot hold ${name} to that here. ${instead}`;
  if (call.argument("run_in_background") || call.argument("sandbox_permissions") !== undefined) {
    return `You may run ${name} only in the foreground and ${inCopy ? "inside your copy" : "read-only"}. Leave out run_in_background and sandbox_permissions.`;
  }
  return undefined;
}
