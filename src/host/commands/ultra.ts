/** The `/ultra` command. */
import { splitFirstWord } from "../level/grammar.ts";
import { controlOf, controlUnlessGoal, misspeltControlOf } from "./control-words.ts";
import { personMessage, textBlock } from "../harness/messages.ts";
import type { CommandResult, ContentBlock } from "../harness/types.ts";
import type { AtRoot } from "./plugin.ts";
import { ULTRA_COMMAND } from "../protocol.ts";
import { didYouMean, refusal, success } from "./answer.ts";
import { statusLines } from "./status.ts";
import { answerStop, membersNamed, stopAll } from "./stop.ts";

/** The name in `stop <name>`, if a member of that name is at work. */
function memberToStop(at: AtRoot, args: string): string | undefined {
  const { word, rest } = splitFirstWord(args);
  return controlOf(word) === "stop" && membersNamed(at, rest).length > 0 ? rest : undefined;
}

/** A control counts only as the whole argument: `stop the memory leak` is a goal. */
export function isGoal(at: AtRoot, args: string): boolean {
  return (controlUnlessGoal(args) ?? misspeltControlOf(args) ?? memberToStop(at, args)) === undefined;
}

export function answerUltra(
  at: AtRoot,
  text: string,
  attachments: readonly ContentBlock[],
): CommandResult | Promise<CommandResult> {
  const { ultra, root, say } = at;
  const words = text.trim();
  const control = controlUnlessGoal(text);
  // The mode and the level share a name, and the level is the dearest that there is.
  const level = at.levelOf(root).view.level === "ultra" && say.levelIsUltra;
  const leftOut = attachments.length > 0 && say.attachmentsNotSent;
  switch (control) {
    case undefined: {
      const member = memberToStop(at, text);
      if (member !== undefined) return answerStop(at, member);
      const meant = misspeltControlOf(text);
      if (meant) return refusal(didYouMean(say, ULTRA_COMMAND, meant), say.textNotSent(words));
      const why = ultra.turnOn(root, words);
      if (why) return refusal(why);
      root.steer(personMessage([...attachments, textBlock(words)]));
      return success(say.ultraStarted);
    }
    case "stop":
      return success(stopAll(at) ?? say.nothingToStop, leftOut);
    case "off": {
      const stopped = stopAll(at);
      ultra.turnOff(root);
      return success(say.join(say.ultraOff, stopped, level), leftOut);
    }
    case "help":
    case "status": {
      if (leftOut) return refusal(say.attachmentsNeedTask(say.ultraAndGoal));
      const usage = control === "help" && say.ultraUsage;
      const status = say.join(say.ultraStatus(ultra.isOn(root)), level, ultra.clash(root), usage);
      return statusLines(at).then((lines) => success(status, ...lines));
    }
    default:
      return refusal(didYouMean(say, ULTRA_COMMAND, control), say.textNotSent(words));
  }
}
