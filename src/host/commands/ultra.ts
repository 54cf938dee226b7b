/** The `/ultra` command. */
import { splitFirstWord } from "../level/grammar.ts";
import { controlOf, misspeltControlOf } from "./control-words.ts";
import { personMessage, textBlock } from "../harness/messages.ts";
import type { Agent, CommandInvocation, CommandResult } from "../harness/types.ts";
import type { Plugin } from "./plugin.ts";
import { ULTRA_COMMAND } from "../protocol.ts";
import { addRootCommand, didYouMean, notSent, oneParagraph, refusal, success } from "./answer.ts";
import { statusLines } from "./status.ts";
import { answerStop, membersNamed, stopAll } from "./stop.ts";
import { stringsOf } from "../text/commands.ts";

/** The name in `stop <name>`, if a member of that name is at work. */
function memberToStop(plugin: Plugin, root: Agent, args: string): string | undefined {
  const { word, rest } = splitFirstWord(args);
  return controlOf(word) === "stop" && membersNamed(plugin, root, rest).length > 0 ? rest : undefined;
}

/** A control counts only as the whole argument: `stop the memory leak` is a goal. */
export function isGoal(plugin: Plugin, root: Agent, args: string): boolean {
  return (controlOf(args) ?? misspeltControlOf(args) ?? memberToStop(plugin, root, args)) === undefined;
}

function answerGoal(
  { host, ultra }: Plugin,
  { agent, rawInput, attachments }: CommandInvocation,
): CommandResult {
  const goal = rawInput.trim();
  const why = ultra.turnOn(agent, goal);
  if (why) return refusal(why);
  agent.steer(personMessage([...attachments, textBlock(goal)]));
  return success(stringsOf(host).ultraStarted);
}

function answer(plugin: Plugin, invocation: CommandInvocation): CommandResult {
  const { host, ultra } = plugin;
  const { agent, rawInput, attachments } = invocation;
  const say = stringsOf(host);
  const control = controlOf(rawInput);
  const leftOut = attachments.length > 0 && say.attachmentsNotSent;
  switch (control) {
    case undefined: {
      const member = memberToStop(plugin, agent, rawInput);
      if (member !== undefined) return answerStop(plugin, agent, member);
      const meant = misspeltControlOf(rawInput);
      if (meant === undefined) return answerGoal(plugin, invocation);
      return refusal(didYouMean(host, ULTRA_COMMAND, meant), notSent(host, rawInput.trim()));
    }
    case "stop":
      return success(stopAll(plugin, agent) ?? say.nothingToStop, leftOut);
    case "off": {
      const stopped = stopAll(plugin, agent);
      ultra.turnOff(agent);
      return success(oneParagraph(host, say.ultraOff, stopped), leftOut);
    }
    case "help":
    case "status": {
      if (leftOut) return refusal(say.attachmentsNeedTask(say.ultraAndGoal));
      const usage = control === "help" && say.ultraUsage;
      const status = oneParagraph(host, say.ultraStatus(ultra.isOn(agent)), ultra.clash(agent), usage);
      return success(status, ...statusLines(plugin, agent));
    }
    default:
      return refusal(didYouMean(host, ULTRA_COMMAND, control), notSent(host, rawInput.trim()));
  }
}

export function addUltraCommand(plugin: Plugin): void {
  addRootCommand(plugin.host, {
    name: ULTRA_COMMAND,
    hint: "<goal> | status | stop | off",
    takesAttachments: true,
    describe: () => stringsOf(plugin.host).ultraCommand,
    handler: (invocation) => answer(plugin, invocation),
  });
}
