/** The `/ultracode` command. */
import { setImmediate as nextTick } from "node:timers/promises";
import { splitFirstWord } from "../level/grammar.ts";
import { personMessage, textBlock } from "../harness/messages.ts";
import { findTool } from "../harness/tools.ts";
import type { Agent, CommandInvocation, CommandResult } from "../harness/types.ts";
import { workflowRunnerOf } from "../level/fold.ts";
import { type LevelRequest, parseLevelRequest } from "./level-request.ts";
import type { Plugin } from "./plugin.ts";
import { type Level, LEVEL_COMMAND, LEVELS } from "../protocol.ts";
import { clip } from "../text/format.ts";
import { addRootCommand, didYouMean, notSent, oneParagraph, refusal, success } from "./answer.ts";
import { statusLines } from "./status.ts";
import { answerStop } from "./stop.ts";
import { stringsOf } from "../text/commands.ts";

type SetRequest = Extract<LevelRequest, { kind: "set" }>;

/** A sentence on why no workflow of ours can run in this session, or nothing if one can. */
export function whyNotArm({ host, ultra }: Plugin, root: Agent): string | undefined {
  const say = stringsOf(host);
  const tool = host.config().workflowToolName;
  if (ultra.hidesWorkflow(root)) return say.armingUnderUltra(tool);
  return host.whyOff("banner", root) ?? (findTool(root, tool) ? undefined : say.noWorkflowTool(tool));
}

export function whyNotSet(plugin: Plugin, root: Agent, { level, isUnclear }: SetRequest): string | undefined {
  const say = stringsOf(plugin.host);
  if (isUnclear) return say.join(say.levelUnclear, say.levelUsage);
  return level === "off" ? undefined : whyNotArm(plugin, root);
}

function statusLine({ host, ultra }: Plugin, root: Agent, level: Level): string {
  const tool = host.config().workflowToolName;
  return level !== "off" && ultra.hidesWorkflow(root)
    ? stringsOf(host).levelSuspended(level, tool)
    : stringsOf(host).levelStatus(level, tool, findTool(root, tool) !== undefined);
}

/** The level changes when DSH logs this answer's success, and the fold reads that. */
function answerSet(plugin: Plugin, invocation: CommandInvocation, request: SetRequest): CommandResult {
  const { host, trees, levelOf } = plugin;
  const { agent, attachments } = invocation;
  const { level, task } = request;
  const say = stringsOf(host);
  const why = whyNotSet(plugin, agent, request);
  if (why) return refusal(why, notSent(host, task));
  if (task === "" && attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));

  const state = levelOf(agent);
  const endsInMidTurn = level === "off" && agent.status !== "idle" && workflowRunnerOf(state) === "ours";
  if (task !== "") {
    // DSH logs the success just after this handler returns, and the task's turn needs the new level.
    plugin.pendingCommands.holdRootFor(agent, nextTick());
    agent.followup(personMessage([...attachments, textBlock(task)]));
  }
  return success(
    oneParagraph(
      host,
      level === state.view.level && !endsInMidTurn ? statusLine(plugin, agent, level) : say.levelSet(level),
      endsInMidTurn && say.offInMidTurn(trees.of(agent)?.atWork ?? false),
      level !== "off" && host.whyOff("runs", agent),
      task !== "" && say.taskSent,
    ),
  );
}

function answer(plugin: Plugin, invocation: CommandInvocation): CommandResult {
  const { host, levelOf } = plugin;
  const { agent, rawInput, attachments } = invocation;
  const say = stringsOf(host);
  const { level } = levelOf(agent).view;
  const request = parseLevelRequest(rawInput, level);
  if (request.kind === "set") return answerSet(plugin, invocation, request);
  if (request.kind === "unknown") {
    const { word, rest } = splitFirstWord(rawInput);
    const hint = request.meant ? didYouMean(host, LEVEL_COMMAND, request.meant) : say.levelUsage;
    // One word in English is a mistyped level. Anything longer may be a task.
    const task = rest === "" && /^[a-z]{1,12}$/iu.test(word) ? "" : rawInput.trim();
    return refusal(say.join(say.levelUnknown(clip(word, 80)), hint), notSent(host, task));
  }
  if (request.kind === "control" && request.control === "stop")
    return success(answerStop(plugin, agent).text, attachments.length > 0 && say.attachmentsNotSent);
  if (attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));
  if (request.kind === "status")
    return success(
      statusLine(plugin, agent, level),
      ...statusLines(plugin, agent),
      notSent(host, request.ignored),
    );
  if (request.control === "help") return success(statusLine(plugin, agent, level), say.levelUsage);
  return refusal(didYouMean(host, LEVEL_COMMAND, request.control));
}

export function addLevelCommand(plugin: Plugin): void {
  addRootCommand(plugin.host, {
    name: LEVEL_COMMAND,
    hint: `[${LEVELS.join("|")}|status] [task]`,
    takesAttachments: true,
    describe: () => stringsOf(plugin.host).levelCommand,
    handler: (invocation) => answer(plugin, invocation),
  });
}
