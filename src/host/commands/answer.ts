/** Builds the answers of commands, and registers a command that only the root may use. */
import type { Command } from "../harness/commands.ts";
import { isTopLevel } from "../harness/log.ts";
import type { CommandResult } from "../harness/types.ts";
import type { Host } from "../host.ts";

type Line = string | undefined;

export const success = (...lines: Line[]): CommandResult => ({
  kind: "success",
  text: lines.filter(Boolean).join("\n"),
});

export const refusal = (...sentences: Line[]): CommandResult => ({
  kind: "error",
  text: sentences.filter(Boolean).join(" "),
});

export function addRootCommand(host: Host, command: Command): void {
  host.harness.commands.add({
    ...command,
    handler: (invocation) =>
      isTopLevel(invocation.agent) ? command.handler(invocation) : refusal(host.say().topLevelOnly),
  });
}
