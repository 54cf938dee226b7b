import { personMessage, textBlock } from "../harness/messages.ts";
import type { CommandInvocation, CommandResult } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { ULTRA_COMMAND } from "../protocol.ts";
import { addRootCommand, refusal, success } from "../run/answer.ts";
import { stopAll } from "../run/command.ts";
import type { Crews } from "../run/crews.ts";
import { statusLines } from "../run/status.ts";
import { plain } from "../text.ts";
import type { Mode } from "./mode.ts";

/** A control word counts only as the whole argument: `stop the memory leak` is a goal. */
export function controlWordOf(args: string): "" | "status" | "stop" | "off" | undefined {
  return (["", "status", "stop", "off"] as const).find((word) => word === plain(args));
}

export function addUltraCommand(host: Host, crews: Crews, mode: Mode): void {
  const handler = ({ agent, rawInput, attachments }: CommandInvocation): CommandResult => {
    const say = host.say();
    const word = controlWordOf(rawInput);
    if (word !== undefined && attachments.length > 0) return refusal(say.goalMissing);
    switch (word) {
      case "":
      case "status": {
        const status = [
          say.ultraStatus(crews.ultra.has(agent)),
          mode.clash(agent),
          word ? "" : say.ultraUsage,
        ];
        return success(status.filter(Boolean).join(" "), ...statusLines(host, crews, agent));
      }
      case "stop":
        return success(stopAll(host, crews.all.get(agent.id)) ?? say.nothingToStop);
      case "off": {
        const stopped = crews.ultra.has(agent) && stopAll(host, crews.all.get(agent.id));
        mode.turnOff(agent);
        return success(stopped ? `${say.ultraOff} ${stopped}` : say.ultraOff);
      }
      case undefined: {
        const goal = rawInput.trim();
        const why = mode.turnOn(agent, goal);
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
