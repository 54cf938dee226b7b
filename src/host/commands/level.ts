/** The `/ultracode` command. */
import { setImmediate as nextTick } from "node:timers/promises";
import { splitFirstWord } from "../level/grammar.ts";
import { personMessage, textBlock } from "../harness/messages.ts";
import { findTool } from "../harness/tools.ts";
import type { CommandResult, ContentBlock } from "../harness/types.ts";
import { workflowRunnerOf } from "../level/fold.ts";
import { parseLevelRequest, type SetRequest } from "./level-request.ts";
import type { AtRoot } from "./plugin.ts";
import { type Level, LEVEL_COMMAND } from "../protocol.ts";
import { clip } from "../text/format.ts";
import { didYouMean, refusal, success } from "./answer.ts";
import { statusLines } from "./status.ts";
import { answerStop } from "./stop.ts";

/** A sentence on why no workflow of ours can run in this session, or nothing if one can. */
export function whyNotArm({ host, levelTool, ultra, root, say }: AtRoot): string | undefined {
  const tool = host.config().workflowToolName;
  if (ultra.hidesWorkflow(root)) return say.armingUnderUltra(tool);
  return host.whyOff("banner", root) ?? (levelTool.isAvailable(root) ? undefined : say.noWorkflowTool(tool));
}

export function whyNotSet(at: AtRoot, { level, isUnclear, needsRecord }: SetRequest): string | undefined {
  if (isUnclear) return at.say.join(at.say.levelUnclear, at.say.levelUsage);
  return level === "off" ? undefined : (whyNotArm(at) ?? (needsRecord && at.host.whyOff("runs", at.root)));
}

function statusLine({ host, levelTool, ultra, root, say }: AtRoot, level: Level): string {
  const tool = host.config().workflowToolName;
  return level !== "off" && ultra.hidesWorkflow(root)
    ? say.levelSuspended(level, tool)
    : say.levelStatus(
        level,
        tool,
        level === "off" ? findTool(root, tool) !== undefined : levelTool.isAvailable(root),
      );
}

/** The level changes when DSH logs this answer's success, and the fold reads that. */
function answerSet(at: AtRoot, request: SetRequest, attachments: readonly ContentBlock[]): CommandResult {
  const { host, trees, levelOf, root, say } = at;
  const { level, task } = request;
  const why = whyNotSet(at, request);
  if (why) return refusal(why, say.textNotSent(task));
  if (task === "" && attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));

  const state = levelOf(root);
  const endsInMidTurn = level === "off" && root.status !== "idle" && workflowRunnerOf(state) === "ours";
  if (request.needsRecord) {
    const { records } = trees.open(root);
    records.add({ type: "level", level });
    records.flush();
  }
  if (task !== "") {
    // DSH logs the success just after this handler returns, and the task's turn needs the new level.
    at.pendingCommands.holdRootFor(root, nextTick());
    root.followup(personMessage([...attachments, textBlock(task)]));
  }
  return success(
    say.join(
      level === state.view.level && !endsInMidTurn ? statusLine(at, level) : say.levelSet(level),
      endsInMidTurn && say.offInMidTurn(trees.of(root)?.atWork ?? false),
      level !== "off" && host.whyOff("runs", root),
      task !== "" && say.taskSent,
    ),
  );
}

export function answerLevel(
  at: AtRoot,
  text: string,
  attachments: readonly ContentBlock[],
): CommandResult | Promise<CommandResult> {
  const { levelOf, root, say } = at;
  const { level } = levelOf(root).view;
  const request = parseLevelRequest(text, level);
  if (request.kind === "set") return answerSet(at, request, attachments);
  if (request.kind === "unknown") {
    const { word, rest } = splitFirstWord(text);
    const hint = request.meant ? didYouMean(say, LEVEL_COMMAND, request.meant) : say.levelUsage;
    // One word in English is a mistyped level. Anything longer may be a task.
    const task = rest === "" && /^[a-z]{1,12}$/iu.test(word) ? "" : text.trim();
    return refusal(say.join(say.levelUnknown(clip(word, 80)), hint), say.textNotSent(task));
  }
  if (request.kind === "control" && request.control === "stop")
    return success(answerStop(at).text, attachments.length > 0 && say.attachmentsNotSent);
  if (attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));
  if (request.kind === "status")
    return statusLines(at).then((lines) =>
      success(statusLine(at, level), ...lines, say.textNotSent(request.ignored)),
    );
  if (request.control === "help") return success(statusLine(at, level), say.levelUsage);
  return refusal(didYouMean(say, LEVEL_COMMAND, request.control));
}
