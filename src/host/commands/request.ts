/** `/ultracode-run <name>`, which sends its line to the root. The workflow starts when that line's turn begins. */
import { controlOf } from "./control-words.ts";
import { personMessage, textBlock } from "../harness/messages.ts";
import type { CommandResult } from "../harness/types.ts";
import type { AtRoot } from "./plugin.ts";
import { RUN_COMMAND } from "../protocol.ts";
import type { LibraryEntry } from "../workflow/library.ts";
import { didYouMean, refusal, success } from "./answer.ts";
import { answerBuiltIn } from "./built-ins.ts";
import { whyNotArm } from "./level.ts";
import type { RunRequest } from "./parse.ts";

/** The line is the person's message, so it can wait in the queue, and it lifts a Stop and renews the allowance. */
export function sendLine(
  { pendingCommands, trees, root }: AtRoot,
  name: string,
  words: string,
  prepared?: unknown,
): void {
  trees.open(root);
  pendingCommands.sendLine(
    root,
    personMessage([textBlock(`/${RUN_COMMAND} ${name} ${words}`.trimEnd())]),
    prepared,
  );
}

export const whyNotRun = (at: AtRoot): string | undefined => whyNotArm(at) ?? at.host.whyOff("runs", at.root);

export async function askForWorkflow(
  at: AtRoot,
  entry: LibraryEntry,
  request: RunRequest,
): Promise<CommandResult> {
  const { say } = at;
  const { name, words } = request;
  // A person's own script may well take `status` or `list` as its input. A built-in takes a task.
  // A path such as `.` is input too.
  const control = /[\p{L}?？]/u.test(words) ? controlOf(words) : undefined;
  if (control !== undefined && ("builtIn" in entry || control === "stop" || control === "help"))
    return refusal(didYouMean(say, RUN_COMMAND, control), say.textNotSent(words));
  const why =
    "problem" in entry
      ? say.workflowBroken(entry.path, entry.problem.line, entry.problem.cause)
      : whyNotRun(at);
  if (why) return refusal(why, say.textNotSent(words));
  const answer = "builtIn" in entry ? await answerBuiltIn(at, entry.name, words) : {};
  if ("kind" in answer) return answer;
  sendLine(at, name, words, answer.prepared);
  const passedOver = "builtIn" in entry && entry.hides;
  return success(say.join(say.workflowStarts(entry.name), passedOver && say.passedOver(passedOver)));
}
