/** Builds the answers of commands, and registers a command that only the root may use. */
import type { Control } from "./control-words.ts";
import type { Command } from "../harness/commands.ts";
import { isTopLevel } from "../harness/log.ts";
import type { CommandResult } from "../harness/types.ts";
import type { Host } from "../agents/host.ts";
import { LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { stringsOf } from "../text/commands.ts";

type Line = string | false | undefined;

const textOf = (lines: readonly Line[]): string => lines.filter(Boolean).join("\n").toWellFormed();

export const success = (...lines: Line[]): CommandResult => ({ kind: "success", text: textOf(lines) });
export const refusal = (...lines: Line[]): CommandResult => ({ kind: "error", text: textOf(lines) });

/** Puts sentences on one line, for DSH shows only an answer's first line until it is opened. */
export function oneParagraph(host: Host, ...sentences: Line[]): string {
  return stringsOf(host).join(...sentences.filter((sentence): sentence is string => Boolean(sentence)));
}

/** Gives back words that were meant for the model, so that none is lost. */
export function notSent(host: Host, text: string): Line {
  return text !== "" && stringsOf(host).textNotSent(text);
}

/** Suggests the line that does `control`, to someone who has just typed the command `name`. */
export function didYouMean(host: Host, name: string, control: Control): string {
  const say = stringsOf(host);
  const own = `/${name} ${control}`;
  const lines: Partial<Record<Control, string>> = {
    help: own,
    status: own,
    stop: own,
    off: name === RUN_COMMAND ? `/${LEVEL_COMMAND} off` : own,
    high: `/${LEVEL_COMMAND} high`,
    unknownLevel: `/${LEVEL_COMMAND} high`,
    ultra: `/${LEVEL_COMMAND} ultra`,
    on: name === ULTRA_COMMAND ? say.ultraAndGoal : `/${LEVEL_COMMAND} high`,
  };
  return say.didYouMean(lines[control] ?? `/${RUN_COMMAND} ${control}`);
}

export function addRootCommand(host: Host, command: Command): void {
  host.harness.commands.add({
    ...command,
    handler: (invocation) =>
      isTopLevel(invocation.agent) ? command.handler(invocation) : refusal(stringsOf(host).topLevelOnly),
  });
}
