/** The `/ultracode-run` command, which the run panel's buttons send too. */
import { recoverApplies } from "../agents/patches.ts";
import { controlOf, isFiller, misspeltControlOf, runWordNear } from "./control-words.ts";
import type { CommandResult, ContentBlock } from "../harness/types.ts";
import type { AtRoot } from "./plugin.ts";
import { RUN_COMMAND } from "../protocol.ts";
import { clip } from "../text/format.ts";
import { findWorkflow } from "../workflow/library.ts";
import { didYouMean, refusal, success } from "./answer.ts";
import { answerApply } from "./apply.ts";
import { answerDismiss } from "./dismiss.ts";
import { answerList, answerSave } from "./library.ts";
import { parseRunRequest } from "./parse.ts";
import { askForWorkflow } from "./request.ts";
import { askToResume } from "./resume.ts";
import { statusLines } from "./status.ts";
import { answerStop } from "./stop.ts";

export async function answerRun(
  at: AtRoot,
  text: string,
  attachments: readonly ContentBlock[],
): Promise<CommandResult> {
  const { workflows, root, say } = at;
  const request = parseRunRequest(text);
  const { name, words, control, isReserved } = request;
  const entry = isReserved ? undefined : await findWorkflow(name, workflows.roots(root));
  const stops = entry === undefined && (control === "stop" || control === "off");
  if (attachments.length > 0 && !stops) return refusal(say.noAttachments, say.textNotSent(words));
  // Another DSH may have been killed since this one started.
  if (!stops) await recoverApplies(at.host);
  if (entry) return askForWorkflow(at, entry, request);

  // In `please stop` and `show list`, the second word is the control itself.
  const rest = isFiller(name) ? "" : words;
  switch (control) {
    case undefined: {
      const meant = misspeltControlOf(name);
      const word = runWordNear(text);
      const hint = meant
        ? didYouMean(say, RUN_COMMAND, meant)
        : word && say.didYouMean(`/${RUN_COMMAND} ${word}`);
      return refusal(say.join(say.workflowUnknown(clip(name, 80)), hint), say.textNotSent(words));
    }
    case "stop":
    case "off":
      return answerStop(at, rest);
    case "apply":
      return answerApply(at, rest);
    case "save":
      return answerSave(at, rest);
    case "resume": {
      const other = isFiller(rest) ? undefined : controlOf(rest);
      return other ? refusal(didYouMean(say, RUN_COMMAND, other)) : askToResume(at, rest);
    }
    case "dismiss":
      return answerDismiss(at, rest);
    case "list":
    case "status":
      if (!isFiller(rest)) return refusal(say.runUsage, say.textNotSent(rest));
      return control === "list" ? answerList(at) : success(...(await statusLines(at)));
    case "help":
      return success(say.runUsage);
    default:
      return refusal(didYouMean(say, RUN_COMMAND, control), say.textNotSent(rest));
  }
}
