/** The `/ultracode-run` command, which the run panel's buttons send too. */
import { controlOf, isFiller, misspeltControlOf } from "./control-words.ts";
import type { Agent, CommandInvocation, CommandResult } from "../harness/types.ts";
import type { Plugin } from "./plugin.ts";
import { RUN_COMMAND } from "../protocol.ts";
import { clip } from "../text/format.ts";
import { findWorkflow } from "../workflow/library.ts";
import { addRootCommand, didYouMean, notSent, oneParagraph, refusal, success } from "./answer.ts";
import { answerList, answerSave } from "./library.ts";
import { parseRunRequest } from "./parse.ts";
import { askForWorkflow, askToResume } from "./request.ts";
import { statusLines } from "./status.ts";
import { answerStop } from "./stop.ts";
import { stringsOf } from "../text/commands.ts";

function answerDismiss({ host, trees }: Plugin, root: Agent): CommandResult {
  const tree = trees.of(root);
  if (tree?.atWork) return refusal(stringsOf(host).stillAtWork);
  tree?.runs.at(-1)?.update({ dismissed: true });
  return success(stringsOf(host).dismissed);
}

async function answer(
  plugin: Plugin,
  { agent: root, rawInput, attachments }: CommandInvocation,
): Promise<CommandResult> {
  const { host, workflows } = plugin;
  const say = stringsOf(host);
  const request = parseRunRequest(rawInput);
  const { name, words, control, isReserved } = request;
  const entry = isReserved ? undefined : await findWorkflow(name, workflows.roots(root));
  const stops = entry === undefined && (control === "stop" || control === "off");
  if (attachments.length > 0 && !stops) return refusal(say.noAttachments, notSent(host, words));
  if (entry) return askForWorkflow(plugin, root, entry, request);

  // In `please stop` and `show list`, the second word is the control itself.
  const rest = isFiller(name) ? "" : words;
  switch (control) {
    case undefined: {
      const meant = misspeltControlOf(name);
      const hint = meant && didYouMean(host, RUN_COMMAND, meant);
      return refusal(oneParagraph(host, say.workflowUnknown(clip(name, 80)), hint), notSent(host, words));
    }
    case "stop":
    case "off":
      return answerStop(plugin, root, rest);
    case "save":
      return answerSave(plugin, root, rest);
    case "resume": {
      const other = isFiller(rest) ? undefined : controlOf(rest);
      return other ? refusal(didYouMean(host, RUN_COMMAND, other)) : askToResume(plugin, root, rest);
    }
    case "list":
    case "status":
    case "dismiss":
      if (!isFiller(rest)) return refusal(say.runUsage, notSent(host, rest));
      if (control === "list") return answerList(plugin, root);
      return control === "status" ? success(...statusLines(plugin, root)) : answerDismiss(plugin, root);
    case "help":
      return success(say.runUsage);
    default:
      return refusal(didYouMean(host, RUN_COMMAND, control), notSent(host, rest));
  }
}

export function addRunCommand(plugin: Plugin): void {
  addRootCommand(plugin.host, {
    name: RUN_COMMAND,
    hint: "review | <workflow> | resume | list | save <name> | stop [agent] | dismiss",
    describe: () => stringsOf(plugin.host).runCommand,
    handler: (invocation) => answer(plugin, invocation),
  });
}
