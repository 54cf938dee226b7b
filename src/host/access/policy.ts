/** Decides which tools a read-only member may call. */
import type { Config } from "../config.ts";
import { TOOLS } from "../protocol.ts";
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
  "get_goal",
  "job_list",
  "job_output",
  "session_search",
  "session_trace",
  "session_event_read",
  "session_event_search",
  "session_event_trace",
];
/** These change nothing outside the agents' own sessions. `run_code` is judged by its program and its calls. */
const COORDINATION = [
  ...Object.values(TOOLS),
  "report",
  "structured_output",
  "send_message",
  "interrupt_agent",
  "list_agents",
  "todo_write",
  "run_code",
];
const HARMLESS = new Set([...READERS, ...COORDINATION]);

/** Whether a call of this tool can change the workspace. A `run_code` program can do so by itself. */
export function mayWrite(tool: string): boolean {
  return tool === "run_code" || !HARMLESS.has(tool);
}

export const SHELLS = new Set(["bash", "pwsh"]);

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

export interface ToolCall {
  readonly name: string;
  argument(name: string): unknown;
  /** Whether DSH can hold this shell tool to read-only. */
  isConfinable(): boolean;
}

const INSTEAD =
  "Read and search instead, and describe any change in your answer so that the main agent can make it.";

/** Why a read-only member may not make this call. */
export function writerRefusal(call: ToolCall, config: Config): string | undefined {
  const { name } = call;
  if (name === "run_code") {
    const word = wayOut(String(call.argument("code")));
    return (
      word &&
      `You are read-only, so your program may not use the name \`${word}\`. Work through \`tools\` alone.`
    );
  }
  if (HARMLESS.has(name) || name === config.workflowToolName) return undefined;
  if (name === "str_replace_editor" && call.argument("command") === "view") return undefined;
  const isShell = SHELLS.has(name) || name.startsWith("terminal_");
  if (!config.childAllowTools.includes(name)) return `You are read-only and may not call ${name}. ${INSTEAD}`;
  if (!isShell) return undefined;
  if (!SHELLS.has(name) || !call.isConfinable()) {
    return `You are read-only, and DSH cannot hold ${name} to that here. ${INSTEAD}`;
  }
  if (call.argument("run_in_background") || call.argument("sandbox_permissions") !== undefined) {
    return `You may run ${name} only in the foreground and read-only. Leave out run_in_background and sandbox_permissions.`;
  }
  return undefined;
}
