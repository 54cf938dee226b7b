/** Registers the three commands, which only the root may use. */
import { isTopLevel } from "../harness/log.ts";
import type { CommandResult, ContentBlock } from "../harness/types.ts";
import { LEVEL_COMMAND, LEVELS, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { COMMAND_STRINGS } from "../text/commands.ts";
import { refusal } from "./answer.ts";
import { answerLevel } from "./level.ts";
import { type AtRoot, atRoot, type Plugin } from "./plugin.ts";
import { answerRun } from "./run.ts";
import { answerUltra } from "./ultra.ts";

type Answer = (
  at: AtRoot,
  text: string,
  attachments: readonly ContentBlock[],
) => CommandResult | Promise<CommandResult>;

export function addCommands(plugin: Plugin): void {
  const { host } = plugin;
  const add = (name: keyof typeof COMMAND_STRINGS.en.descriptions, hint: string, answer: Answer): void =>
    host.harness.commands.add({
      name,
      hint,
      takesAttachments: name !== RUN_COMMAND,
      describe: () => COMMAND_STRINGS[host.language()].descriptions[name],
      handler(agent, text, attachments) {
        const at = atRoot(plugin, agent);
        return isTopLevel(agent) ? answer(at, text, attachments) : refusal(at.say.topLevelOnly);
      },
    });
  add(LEVEL_COMMAND, `[${LEVELS.join("|")}|status] [task]`, answerLevel);
  // Without the command, children that a session already has are still supervised.
  if (host.config().slashCommand) add(ULTRA_COMMAND, "<goal> | status | stop | off", answerUltra);
  add(
    RUN_COMMAND,
    "review [--base <ref>|--all|--preview] | fix [ids or words] | <workflow> | apply [name] | resume [keep|fresh] | list | save <name> | stop [agent] | dismiss [id]",
    answerRun,
  );
}
