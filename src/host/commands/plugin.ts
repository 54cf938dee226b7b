/** The parts of a loaded plugin, which the hooks and the commands are handed. */
import { isTopLevel } from "../harness/log.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../agents/host.ts";
import { levelFold, workflowRunnerOf } from "../level/fold.ts";
import { LEVEL_WITHDRAWN } from "../level/banner-text.ts";
import { LevelTool } from "../level/tool.ts";
import type { MemberSpec } from "../agents/member.ts";
import { TreeRegistry } from "../agents/registry.ts";
import { RequestGate } from "../turn/requests.ts";
import { StockAgents } from "../agents/stock.ts";
import { COMMAND_STRINGS, type CommandStrings } from "../text/commands.ts";
import { UltraMode } from "../ultra/mode.ts";
import { Workflows } from "../workflow/index.ts";
import type { BuiltInWorkflow } from "../workflow/sandbox/built-in.ts";
import { PendingCommands } from "./pending.ts";

export type Plugin = Readonly<ReturnType<typeof createPlugin>>;

/** The plugin as a command sees it: in the session of one root, with the words of the person's language. */
export interface AtRoot extends Plugin {
  readonly root: Agent;
  readonly say: CommandStrings;
}

export const atRoot = (plugin: Plugin, root: Agent): AtRoot => ({
  ...plugin,
  root,
  say: COMMAND_STRINGS[plugin.host.language()],
});

export function createPlugin(host: Host, builtIns: readonly BuiltInWorkflow[]) {
  const trees = new TreeRegistry(host);
  const levelOf = host.harness.project(levelFold);
  const levelTool = new LevelTool(host, levelOf);
  const ultra = new UltraMode(host, trees);
  const workflows = new Workflows(host, trees, builtIns, (root) => {
    const state = levelOf(root);
    const { level } = state.view;
    if (ultra.isOn(root)) return { mode: "ultra", level: null };
    const runner = workflowRunnerOf(state);
    if (runner === "refused") return { refusal: LEVEL_WITHDRAWN };
    return runner === "ours" ? { mode: "level", level: level === "off" ? null : level } : undefined;
  });
  /** The mode that is on for an agent, if it is a root. */
  const modeOf = (agent: Agent): MemberSpec["mode"] | undefined => {
    if (!isTopLevel(agent)) return undefined;
    if (ultra.isOn(agent)) return "ultra";
    return workflowRunnerOf(levelOf(agent)) === "dsh" || host.harness.lacks("runs", agent)
      ? undefined
      : "level";
  };
  const requests = new RequestGate((root) => modeOf(root) !== undefined);
  const stock = new StockAgents(trees, modeOf);
  const pendingCommands = new PendingCommands(host.inboxes);
  return { host, pendingCommands, trees, levelOf, levelTool, ultra, workflows, requests, stock, modeOf };
}
