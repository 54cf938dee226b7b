/** The `/ultra` command. */
import { personMessage, textBlock } from "../harness/messages.ts";
import type { CommandInvocation, CommandResult } from "../harness/types.ts";
import type { Plugin } from "../plugin.ts";
import { ULTRA_COMMAND } from "../protocol.ts";
import { plain } from "../text.ts";
import { addRootCommand, refusal, success } from "./answer.ts";
import { stopAll } from "./run.ts";
import { statusLines } from "./status.ts";

/** A control word counts only as the whole argument: `stop the memory leak` is a goal. */
export function controlWordOf(args: string): "" | "status" | "stop" | "off" | undefined {
  return (["", "status", "stop", "off"] as const).find((word) => word === plain(args));
}

export function addUltraCommand(plugin: Plugin): void {
  const { host, trees, ultra } = plugin;
  const handler = ({ agent, rawInput, attachments }: CommandInvocation): CommandResult => {
    const say = host.say();
    const word = controlWordOf(rawInput);
    if (word !== undefined && attachments.length > 0) return refusal(say.goalMissing);
    switch (word) {
      case "":
      case "status": {
        const status = [say.ultraStatus(ultra.isOn(agent)), ultra.clash(agent), word ? "" : say.ultraUsage];
        return success(status.filter(Boolean).join(" "), ...statusLines(plugin, agent));
      }
      case "stop":
        return success(stopAll(trees.of(agent)) ?? say.nothingToStop);
      case "off": {
        const stopped = ultra.isOn(agent) && stopAll(trees.of(agent));
        ultra.turnOff(agent);
        return success(stopped ? `${say.ultraOff} ${stopped}` : say.ultraOff);
      }
      case undefined: {
        const goal = rawInput.trim();
        const why = ultra.turnOn(agent, goal);
        if (why) return refusal(why);
        agent.steer(personMessage([...attachments, textBlock(goal)]));
        return success(say.ultraStarted);
      }
    }
  };
  addRootCommand(host, {
    name: ULTRA_COMMAND,
    hint: "<goal> | status | stop | off",
    takesAttachments: true,
    describe: () => host.say().ultraCommand,
    handler,
  });
}
