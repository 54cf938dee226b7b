/** The `/ultracode` command. */
import { findTool } from "../harness/tools.ts";
import type { Agent, CommandResult } from "../harness/types.ts";
import { parseLevelArguments } from "../level/arguments.ts";
import type { Plugin } from "../plugin.ts";
import { type Level, LEVEL_COMMAND } from "../protocol.ts";
import { clip } from "../text.ts";
import { addRootCommand, refusal, success } from "./answer.ts";
import { statusLines } from "./status.ts";

const MAX_ECHO_CHARS = 100_000;

/** The handler only answers. The level changes when DSH logs its success, and the fold reads that. */
export function addLevelCommand(plugin: Plugin): void {
  const { host, ultra, levelOf } = plugin;
  const tool = host.config().workflowToolName;

  const statusLine = (agent: Agent, level: Level): string =>
    level !== "off" && ultra.hidesWorkflow(agent)
      ? host.say().levelSuspended(level, tool)
      : host.say().levelStatus(level, tool, findTool(agent, tool) !== undefined);

  const whyNotArm = (agent: Agent): string | undefined => {
    if (ultra.hidesWorkflow(agent)) return host.say().armingUnderUltra(tool);
    return (
      host.whyOff("banner", agent) ?? (findTool(agent, tool) ? undefined : host.say().noWorkflowTool(tool))
    );
  };

  const answer = (agent: Agent, args: string): CommandResult => {
    const say = host.say();
    const { level } = levelOf(agent).view;
    const request = parseLevelArguments(args, level);
    if (request.kind === "unknown") return refusal(say.levelUnknown(clip(request.word, 80)), say.levelUsage);
    const ignored = request.ignored && say.wordsIgnored(clip(request.ignored, MAX_ECHO_CHARS));
    if (request.kind === "status")
      return success(statusLine(agent, level), ...statusLines(plugin, agent), ignored);
    const why = request.level === "off" ? undefined : whyNotArm(agent);
    if (why) return refusal(why, ignored);
    const notice = request.level === level ? statusLine(agent, level) : say.levelSet(request.level);
    const unguarded = request.level === "off" ? undefined : host.whyOff("runs", agent);
    // A command's row shows its first line only, and a typed task must not vanish unseen.
    return success([notice, unguarded, ignored].filter(Boolean).join(" "));
  };

  addRootCommand(host, {
    name: LEVEL_COMMAND,
    hint: "[off|high|ultra|status]",
    describe: () => host.say().levelCommand,
    handler: ({ agent, rawInput }) => answer(agent, rawInput),
  });
}
