/** Builds the answers of commands. */
import type { CommandResult } from "../harness/types.ts";
import { LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import type { CommandStrings, Line } from "../text/commands.ts";
import type { Control } from "./control-words.ts";

const textOf = (lines: readonly Line[]): string => lines.filter(Boolean).join("\n").toWellFormed();

export const success = (...lines: Line[]): CommandResult => ({ kind: "success", text: textOf(lines) });
export const refusal = (...lines: Line[]): CommandResult => ({ kind: "error", text: textOf(lines) });

/** Suggests the line that does `control`, to someone who has just typed the command `name`. */
export function didYouMean(say: CommandStrings, name: string, control: Control): string {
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
