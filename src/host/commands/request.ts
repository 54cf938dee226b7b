/** `/ultracode-run <name>` and `/ultracode-run resume`, which ask the model for a run. */
import { controlOf } from "./control-words.ts";
import { noteMessage, personMessage, textBlock } from "../harness/messages.ts";
import type { CommandResult, UserMessage } from "../harness/types.ts";
import { REQUEST_TAG } from "../level/fold.ts";
import type { AtRoot } from "./plugin.ts";
import { type MemberRow, ROOT_NAME, RUN_COMMAND, shortName, TOOLS } from "../protocol.ts";
import { leftOverOf } from "../run/view.ts";
import { listOf } from "../text/receipt.ts";
import type { LibraryEntry } from "../workflow/library.ts";
import { didYouMean, refusal, success } from "./answer.ts";
import { whyNotArm } from "./level.ts";
import { parseRunRequest, type RunRequest } from "./parse.ts";
import { lastRunOf } from "./status.ts";

const RESUME = "resume";
const MAX_NAMES = 100;
/** The goal that new children are given if `resume` has to turn Ultra on again. */
const RESUME_GOAL = "Finish the last incomplete run.";

/** The line goes to the model as the person's message. It gets its note when its turn begins, so it can wait in the queue. */
function send({ pendingCommands, root }: AtRoot, name: string, words: string): void {
  pendingCommands.sendLine(root, personMessage([textBlock(`/${RUN_COMMAND} ${name} ${words}`.trimEnd())]));
}

const whyNotRun = (at: AtRoot): string | undefined => whyNotArm(at) ?? at.host.whyOff("runs", at.root);

export function askForWorkflow(at: AtRoot, entry: LibraryEntry, request: RunRequest): CommandResult {
  const { say } = at;
  const { name, words } = request;
  // A person's own script may well take `status` or `list` as its input. The review takes a task.
  // A path such as `.` is input too.
  const control = /[\p{L}?？]/u.test(words) ? controlOf(words) : undefined;
  if (control !== undefined && ("builtIn" in entry || control === "stop" || control === "help"))
    return refusal(didYouMean(say, RUN_COMMAND, control), say.textNotSent(words));
  const why =
    "problem" in entry
      ? say.workflowBroken(entry.path, entry.problem.line, entry.problem.cause)
      : whyNotRun(at);
  if (why) return refusal(why, say.textNotSent(words));
  send(at, name, words);
  return success(say.workflowAsked(entry.name));
}

/** What the last incomplete run left: a script, children, or both. */
async function unfinishedWork(at: AtRoot): Promise<{ script: boolean; children: string[] }> {
  const last = lastRunOf(at);
  const script = await at.workflows.resumable(at.root);
  const isUnfinished = ({ kind, state }: MemberRow): boolean => kind === "child" && state !== "done";
  const latest = last?.members.filter(isUnfinished) ?? [];
  const rows = latest.length > 0 || script || !last ? latest : leftOverOf(at.host.stored.run(at.root));
  // Only its parent can continue a child, so the root is given the child of its own above each.
  const children = new Set(rows.map(({ name }) => `${ROOT_NAME}/${shortName(name).split("/")[0]}`));
  return {
    script: script !== undefined && (latest.length === 0 || script.run === last?.run.number),
    children: [...children],
  };
}

export async function askToResume(at: AtRoot, words: string): Promise<CommandResult> {
  const { trees, ultra, root, say } = at;
  const { script, children } = await unfinishedWork(at);
  const whyNot = (): string | undefined => {
    if (trees.of(root)?.atWork) return say.stillAtWork;
    if (children.length > 0) return ultra.turnOn(root, ultra.isOn(root) ? undefined : RESUME_GOAL);
    return script ? whyNotRun(at) : say.nothingToResume;
  };
  const why = whyNot();
  if (why) return refusal(why, say.textNotSent(words));
  send(at, RESUME, words);
  return success(say.resumeAsked);
}

async function resumeText(at: AtRoot, tool: string): Promise<string> {
  const { script, children } = await unfinishedWork(at);
  const steps = [
    script &&
      !at.ultra.hidesWorkflow(at.root) &&
      `Call the ${tool} tool with the script \`return workflow({ resume: true })\`. It reuses the finished results.`,
    children.length > 0 &&
      `Continue these children with ${TOOLS.followup}: ${listOf(children, MAX_NAMES)}. Each still has its task, and continues its own unfinished children. Do not redo what is done.`,
  ].filter(Boolean);
  if (steps.length === 0)
    return "The user asked you to finish the last incomplete run, and none is left. Say so.";
  return `The user explicitly asks you to finish the last incomplete run. ${steps.join(" ")} Then answer the request that began the run.`;
}

function workflowText({ name, words }: RunRequest, tool: string): string {
  // The tool takes only an object as its args. If this script is saved, it gets later words as text.
  const call = words
    ? `\`return workflow(${JSON.stringify(name)}, args.input ?? args)\` and args ${JSON.stringify({ input: words })}`
    : `\`return workflow(${JSON.stringify(name)})\``;
  return `The user explicitly asks you to run the workflow ${JSON.stringify(name)} in this turn. Call the ${tool} tool with the script ${call}. Its workflow() hook is available, whatever the tool's description says. Then report the result, and say what failed or is unchecked. Do not redo its work.`;
}

/** Tells the model what a `/ultracode-run` message asks for. In the log, the note gives the turn to our runner. */
export async function requestNote(at: AtRoot, args: string): Promise<UserMessage> {
  const { host, root, say } = at;
  const tool = host.config().workflowToolName;
  const request = parseRunRequest(args);
  const resumes = request.name === RESUME;
  return noteMessage(root, {
    tag: REQUEST_TAG,
    text: `[ultracode] ${resumes ? await resumeText(at, tool) : workflowText(request, tool)}`,
    summary: resumes ? say.resumeRow : say.workflowRow(request.name),
  });
}
