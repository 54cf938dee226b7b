/** Runs what a `/ultracode-run` line asks for, in the root's turn and before its first request. */
import { join } from "node:path";
import { pickedRoute } from "../harness/internals/picked-model.ts";
import { noteMessage } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import { REQUEST_TAG } from "../level/fold.ts";
import { REPORT_FILE, TOOLS } from "../protocol.ts";
import { COMMAND_STRINGS } from "../text/commands.ts";
import { clip, messageOf } from "../text/format.ts";
import { listOf } from "../text/receipt.ts";
import type { Step } from "../turn/steps.ts";
import type { Invocation, WorkflowId } from "../workflow/history.ts";
import { findWorkflow, isOnlyBuiltIn, scriptOf } from "../workflow/library.ts";
import type { Reuse } from "../workflow/resume.ts";
import { readScript } from "../workflow/script.ts";
import { applyCiOptions } from "./ci.ts";
import { parseRunRequest, type RunRequest } from "./parse.ts";
import type { AtRoot } from "./plugin.ts";
import { whyNotRun } from "./request.ts";
import { RESUME, reuseIn, unfinishedWork, whyAskFirst } from "./resume.ts";

const MAX_NAMES = 100;
const MAX_ARGS_CHARS = 2_000;
const EXPLAIN =
  "Give the user the result, and say what failed or is unchecked. Do not redo its work, and do not run it again.";

interface Plan {
  readonly invocation?: Invocation;
  readonly resumes?: WorkflowId;
  readonly reuse?: Reuse;
  readonly isBuiltIn?: boolean;
  /** What the person typed after the name of a built-in workflow, now or for the one that is resumed. */
  readonly typedArgs?: unknown;
  /** What the model reads above the workflow's reply. */
  readonly text: string;
}

const notStarted = (why: string): Plan => ({
  text: `The user's command could not be run. Tell them why: ${why}`,
});

/** The line may have waited in the queue, so what the command checked is checked again. */
async function planWorkflow(at: AtRoot, { name, words }: RunRequest): Promise<Plan> {
  const { workflows, root, say } = at;
  const entry = await findWorkflow(name, workflows.roots(root));
  if (entry === undefined) return notStarted(say.workflowUnknown(name));
  if ("problem" in entry)
    return notStarted(say.workflowBroken(entry.path, entry.problem.line, entry.problem.cause));
  const why = whyNotRun(at);
  if (why) return notStarted(why);
  return {
    invocation: { script: await scriptOf(entry), args: words || undefined, isTyped: "builtIn" in entry },
    isBuiltIn: "builtIn" in entry,
    typedArgs: "builtIn" in entry ? words : undefined,
    text: `The user's command has run the workflow ${JSON.stringify(entry.name)}, and its reply is below. ${EXPLAIN}`,
  };
}

async function planResume(at: AtRoot, words: string, model: string | undefined): Promise<Plan> {
  const work = await unfinishedWork(at);
  if (typeof work === "string") return notStarted(work);
  const { summary, script: resumed, children } = work;
  const reuse = reuseIn(words);
  const question = resumed && !reuse && (await whyAskFirst(at, resumed.id, model));
  if (question) return notStarted(question);
  at.trees.open(at.root).resumeLast();
  const { folder } = summary.run;
  const followUp =
    children.length > 0 &&
    `The user explicitly asks you to finish the last incomplete run. Continue these children with ${TOOLS.followup}: ${listOf(children, MAX_NAMES)}. Each still has its task, and continues its own unfinished children. Do not redo what is done. Then answer the request that began the run.`;
  if (!resumed) {
    const report = folder ? ` They are also in ${join(folder, REPORT_FILE)}` : "";
    const answer = `The last run's agents have ended, but your answer never came. Answer the request that began the run now, from their results, and start no agent.${report}`;
    return { text: followUp || answer };
  }
  // A turn that was stopped before its first request has left the model no word of what was asked.
  const { meta } = resumed.script;
  const args = clip(JSON.stringify(resumed.args ?? null), MAX_ARGS_CHARS);
  const text = `The user's command has resumed the workflow ${JSON.stringify(meta.name)}, whose args are ${args}, and its reply is below. ${EXPLAIN}`;
  return {
    invocation: { script: await readScript("return workflow({ resume: true })", meta) },
    resumes: resumed.id,
    reuse,
    typedArgs: resumed.isTyped ? resumed.args : undefined,
    isBuiltIn: isOnlyBuiltIn(resumed.script, at.workflows.roots(at.root)),
    text: [text, followUp].filter(Boolean).join(" "),
  };
}

/** Returns what the model is told, or nothing if code has printed the result in its place. */
async function carryOut(
  at: AtRoot,
  step: Step,
  request: RunRequest,
  prepared: unknown,
): Promise<string | undefined> {
  const { host, workflows, root } = at;
  const { headless } = host.harness;
  const picked = await pickedRoute(step);
  const { invocation, isBuiltIn, typedArgs, text, ...how } = await (request.name === RESUME
    ? planResume(at, request.words, picked.model)
    : planWorkflow(at, request));
  if (invocation === undefined) return text;
  applyCiOptions(at, typedArgs);
  const { runner, reply } = await workflows.start(root, {
    invocation,
    ...how,
    picked,
    prepared,
    signal: step.signal,
  });
  if (!isBuiltIn || !headless.isActive()) return `${text}\n\n${reply.whole}`;
  const { report, summary } = runner.workflow.run;
  const lines = host.presenter.linesOf(report.presentedValues(), summary, host.language());
  if (lines.length > 0) await headless.print(lines.join("\n"), "stdout");
  return undefined;
}

/**
 * Returns the note that follows the line, or nothing if the turn needs no request. In the log, the note gives the
 * rest of the turn to our runner.
 */
export async function runLine(
  at: AtRoot,
  step: Step,
  args: string,
  prepared: unknown,
): Promise<UserMessage | undefined> {
  const { root, say } = at;
  const request = parseRunRequest(args);
  const text = await carryOut({ ...at, say: COMMAND_STRINGS.en }, step, request, prepared).catch(
    (error: unknown) => notStarted(messageOf(error)).text,
  );
  if (text === undefined) return undefined;
  const summary = request.name === RESUME ? say.resumeRow : say.workflowRow(request.name);
  return noteMessage(root, { tag: REQUEST_TAG, text: `[ultracode] ${text}`, summary });
}
