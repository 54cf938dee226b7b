/** `/ultracode-run resume`, which is accepted exactly when the last run's summary says that it can get further. */
import { isDeepStrictEqual } from "node:util";
import { pickedModel } from "../harness/internals/picked-model.ts";
import { readFirstWord } from "../level/grammar.ts";
import type { CommandResult } from "../harness/types.ts";
import { ADVICE, formatMoney, type Language, type ResumeWarning, ROOT_NAME, shortName } from "../protocol.ts";
import type { Summary } from "../run/summary.ts";
import { nextStepOf, troublesOf } from "../run/troubles.ts";
import { COMMAND_STRINGS } from "../text/commands.ts";
import { oneLine } from "../text/format.ts";
import { listOf } from "../text/receipt.ts";
import { RESUME_STRINGS } from "../text/resume.ts";
import type { Invocation, WorkflowId } from "../workflow/history.ts";
import type { StaleResults } from "../workflow/resume-check.ts";
import type { Reuse } from "../workflow/resume.ts";
import { refusal, success } from "./answer.ts";
import { whyNotOut } from "./ci.ts";
import type { AtRoot } from "./plugin.ts";
import { sendLine, whyNotRun } from "./request.ts";
import { lastSummaryOf } from "./status.ts";

export const RESUME = "resume";
/** The goal that new children are given if `resume` has to turn Ultra on again. */
const RESUME_GOAL = "Finish the last incomplete run.";
const MAX_PATHS = 10;
const MAX_PATH_CHARS = 200;
const CHOICES: ReadonlyMap<string, Reuse> = new Map([
  ["keep", "keep"],
  ["--keep", "keep"],
  ["保留", "keep"],
  ["fresh", "fresh"],
  ["--fresh", "fresh"],
  ["重来", "fresh"],
]);

interface Unfinished {
  readonly summary: Summary;
  readonly script?: Invocation & { readonly id: WorkflowId };
  /** The root's own children that are unfinished, or have an unfinished child below them. */
  readonly children: readonly string[];
}

/** What a resume would take up, or a sentence on why it would not get further. */
export async function unfinishedWork(at: AtRoot): Promise<Unfinished | string> {
  const { host, trees, ultra, workflows, root, say } = at;
  if (trees.of(root)?.atWork) return say.stillAtWork;
  const summary = lastSummaryOf(at);
  if (!summary?.resume) {
    const next = summary && nextStepOf(summary);
    const helps = next !== undefined && next !== "resume" && next !== "answer";
    return helps ? say.join(say.resumeCannotHelp, ADVICE[next][host.language()]) : say.nothingToResume;
  }
  const { resume, run } = summary;
  const { maxRunCost, maxRunTokens } = host.config();
  const hasSameLimits = isDeepStrictEqual([run.maxRunCost, run.maxRunTokens], [maxRunCost, maxRunTokens]);
  if (hasSameLimits && troublesOf(summary).some(({ advice }) => advice === "tooSmall"))
    return say.join(say.resumeCannotHelp, ADVICE.tooSmall[host.language()]);
  // Only its parent can continue a child, so the root is given the child of its own above each.
  const names = resume.children.map(({ name }) => `${ROOT_NAME}/${shortName(name).split("/")[0]}`);
  const children = [...new Set(names)];
  if (!resume.script) return { summary, children };
  const id = { run: summary.run.number, number: resume.script.number };
  const invocation = await workflows.resumable(root, id);
  const script = invocation && { ...invocation, id };
  const why = script ? whyNotRun(at) : say.scriptGone(resume.script.name);
  if (why) return children.length > 0 ? { summary, children } : why;
  // To turn Ultra on would change what the script's agents may do, so the children wait for the next resume.
  return { summary, script, children: ultra.isOn(root) ? children : [] };
}

/** The choice that the words after `resume` begin with, if they make one. */
export function reuseIn(words: string): Reuse | undefined {
  return CHOICES.get(readFirstWord(words).word);
}

function whyStale({ paths, reason }: StaleResults, language: Language): (string | false)[] {
  const say = COMMAND_STRINGS[language];
  const names = paths.map((path) => oneLine(path, MAX_PATH_CHARS));
  return [
    names.length > 0 && say.staleFiles(listOf(names, MAX_PATHS, language)),
    reason.code === "model" && say.staleModel(reason.was, reason.now),
    reason.code === "noPatch" && say.stalePatch,
    reason.code === "unknown" && say.staleUnknown(reason.detail),
  ];
}

/** What the page says before the press, wherever `whyAskFirst` would refuse it. */
export async function resumeWarning(at: AtRoot): Promise<ResumeWarning> {
  const work = await unfinishedWork(at);
  const id = typeof work === "string" ? undefined : work.script?.id;
  const stale = id && (await at.workflows.staleResults(at.root, id, await pickedModel(at.root)));
  if (!stale) return {};
  const { count, writers, cost, costOfAll } = stale;
  const textIn = (language: Language): string => {
    const say = RESUME_STRINGS[language];
    const lead = count > 0 ? say.paysAgain(count, cost && formatMoney(cost)) : say.editsAgain(writers);
    return COMMAND_STRINGS[language].join(lead, ...whyStale(stale, language));
  };
  return {
    text: { en: textIn("en"), zh: textIn("zh") },
    ...(costOfAll?.amount && { costOfAll: formatMoney(costOfAll) }),
  };
}

/** A question for the person, if a resume of the script on `model` would pay for results or make edits again. */
export async function whyAskFirst(
  at: AtRoot,
  id: WorkflowId,
  model: string | undefined,
): Promise<string | undefined> {
  const { host, workflows, root, say } = at;
  const stale = await workflows.staleResults(root, id, model);
  if (!stale) return undefined;
  const { count, writers, cost, costOfAll } = stale;
  return [
    say.join(
      count > 0 ? say.wouldPayAgain(count, cost && formatMoney(cost)) : say.wouldEditAgain(writers),
      ...whyStale(stale, host.language()),
    ),
    say.resumeKeep,
    say.resumeFresh(costOfAll?.amount ? formatMoney(costOfAll) : undefined),
  ].join("\n");
}

export async function askToResume(at: AtRoot, words: string): Promise<CommandResult> {
  const { ultra, root, say } = at;
  const work = await unfinishedWork(at);
  if (typeof work === "string") return refusal(work, say.textNotSent(words));
  const { script, children } = work;
  const why =
    (script?.isTyped && whyNotOut(at, script.args)) ||
    (script && !reuseIn(words) && (await whyAskFirst(at, script.id, await pickedModel(root)))) ||
    (children.length > 0 && ultra.turnOn(root, ultra.isOn(root) ? undefined : RESUME_GOAL));
  if (why) return refusal(why, say.textNotSent(words));
  sendLine(at, RESUME, words);
  if (script) return success(say.workflowResumes(script.script.meta.name));
  return success(children.length > 0 ? say.resumeAsked : say.answerAsked);
}
