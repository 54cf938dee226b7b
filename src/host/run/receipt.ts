/** Words a run's summary as the receipt: what finished, what did not and why, and what it cost. */
import { join } from "node:path";
import {
  ADVICE,
  type Cause,
  charged,
  describeCause,
  formatCount,
  formatMoney,
  type Language,
  type MemberRow,
  type MemberState,
  REPORT_FILE,
  type RunRow,
  shortName,
  STATE_LABELS,
  type WorkflowRow,
} from "../protocol.ts";
import { listOf, RECEIPT } from "../text/receipt.ts";
import { REVIEW_VIEWS } from "../text/review-views.ts";
import { patchLines, patchStep } from "./patches.ts";
import { openingOfReceipt } from "./reviews.ts";
import type { Summary } from "./summary.ts";
import { isHeldBack, nextStepOf, troublesOf } from "./troubles.ts";

/** A receipt names this many members for each cause, and gives this many causes. The report has them all. */
const MAX_NAMES = 5;
const MAX_CAUSES = 10;

function namesOf(rows: readonly { name: string }[], language: Language): string {
  const names = rows.map(({ name }) => shortName(name));
  return listOf(names, MAX_NAMES, language);
}

function describeOutcome({ state, cause }: Pick<MemberRow, "state" | "cause">, language: Language): string {
  return (
    STATE_LABELS[state][language] + (cause ? RECEIPT[language].aside(describeCause(cause, language)) : "")
  );
}

/** For the model, `/root/auth: failed (HTTP 500: …)`. For a person the name is short. */
export function describeMember(row: MemberRow, language?: Language): string {
  const name = language ? shortName(row.name) : row.name;
  return RECEIPT[language ?? "en"].labelled(name, describeOutcome(row, language ?? "en"));
}

/** For example `3 done, 1 failed`. */
export function tally({ counts }: Summary, language: Language): string {
  const states = (Object.keys(counts) as MemberState[]).filter((state) => counts[state] > 0);
  const parts = states.map((state) => `${counts[state]} ${STATE_LABELS[state][language]}`);
  return parts.join(RECEIPT[language].comma) || "0";
}

/** One line for each outcome and cause, so that a cause that many share is given once. */
export function shortfallLines({ shortfalls }: Summary, language: Language): string[] {
  const say = RECEIPT[language];
  const lines = shortfalls
    .slice(0, MAX_CAUSES)
    .map((group) => `- ${say.labelled(describeOutcome(group, language), namesOf(group.members, language))}`);
  return shortfalls.length > MAX_CAUSES ? [...lines, `- ${say.more(shortfalls.length - MAX_CAUSES)}`] : lines;
}

function moneySentence({ cost, maxRunCost }: RunRow, language: Language): string {
  if (cost === undefined) return "";
  const say = RECEIPT[language];
  const models = cost.models.map(({ model, tokens, amount }) =>
    say.labelled(
      model,
      amount === undefined
        ? say.unpriced(formatCount(charged(tokens) + tokens.cached))
        : formatMoney({ ...cost, amount }),
    ),
  );
  const limit = maxRunCost?.amount ? formatMoney(maxRunCost) : undefined;
  const sentence = say.cost(formatMoney(cost), limit, models.join(say.comma));
  if (limit === undefined || cost.counted <= cost.amount) return sentence;
  return sentence + say.gap + say.counted(formatMoney({ ...cost, amount: cost.counted }));
}

/** The cost and the time, and then where the report is. */
export function costLines({ run, tokens, taskCost }: Summary, language: Language): string[] {
  const now = Date.now();
  const say = RECEIPT[language];
  const counts = {
    fresh: formatCount(tokens.fresh),
    cached: formatCount(tokens.cached),
    output: formatCount(tokens.output),
  };
  const allowance = run.maxRunTokens > 0 ? formatCount(run.maxRunTokens) : undefined;
  const sentences = [
    moneySentence(run, language),
    taskCost && say.taskCost(formatMoney(taskCost)),
    say.tokens(formatCount(charged(tokens)), allowance, counts),
    say.time((((run.endedAt ?? now) - run.startedAt) / 1000).toFixed(1)),
    run.pausedUntil === undefined ? "" : say.paused(Math.max(0, Math.ceil((run.pausedUntil - now) / 1000))),
  ];
  const files = run.folderError
    ? say.filesLost(run.folderError)
    : run.folder && say.report(join(run.folder, REPORT_FILE));
  return [sentences.filter(Boolean).join(say.gap), ...(files ? [files] : [])];
}

export function swallowedLine({ name, swallowed }: WorkflowRow, language: Language): string[] {
  return swallowed ? [RECEIPT[language].scriptSwallowed(name, swallowed.count, swallowed.first)] : [];
}

function scriptLine(script: WorkflowRow, language: Language): string[] {
  const { name, state, error = "", isRefused } = script;
  if (isRefused) return error.split("\n");
  return state === "failed" ? [RECEIPT[language].scriptFailed(name, error)] : swallowedLine(script, language);
}

/** What built-in workflows have left undone, with its causes. */
export function undoneLines(undone: Summary["undone"], language: Language): string[] {
  return undone.map(({ name, cause }) => RECEIPT[language].undone(name, describeCause(cause, language)));
}

function limitLine({ run: { refused = [] } }: Summary, cause: Cause, language: Language): string {
  const say = RECEIPT[language];
  const own = refused.filter(({ code }) => code === cause.code);
  const reached = say.limitReached(describeCause(cause, language));
  return own.length > 0 ? reached + say.gap + say.refused(namesOf(own, language)) : reached;
}

function earlierWorkLines({ reused, members }: Summary, language: Language): string[] {
  const say = RECEIPT[language];
  const models = [...new Set(reused.flatMap(({ model }) => model ?? []))].join(say.comma);
  const continued = members.filter((row) => row.continued);
  return [
    ...(reused.length > 0 ? [say.reused(reused.length, namesOf(reused, language), models)] : []),
    ...(continued.length > 0 ? [say.continued(namesOf(continued, language))] : []),
  ];
}

/** `steps` are for a person, and stand before the cost. */
export function receiptOf(summary: Summary, language: Language, steps: readonly string[] = []): string[] {
  const say = RECEIPT[language];
  const { run, brokenScripts, otherLimits, unanswered, leftOver, notes } = summary;
  return [
    ...openingOfReceipt(summary, language),
    ...brokenScripts.flatMap((script) => scriptLine(script, language)),
    say.run(run.endedAt === undefined, tally(summary, language)),
    ...shortfallLines(summary, language),
    ...undoneLines(summary.undone, language),
    ...otherLimits.map((cause) => limitLine(summary, cause, language)),
    ...(isHeldBack(summary) ? [ADVICE.heldBack[language]] : []),
    ...(unanswered ? [say.unanswered(describeCause(unanswered, language))] : []),
    ...(leftOver.length > 0 ? [say.leftOver(namesOf(leftOver, language))] : []),
    ...earlierWorkLines(summary, language),
    ...notes,
    ...patchLines(run.patches, language),
    ...(run.outError === undefined ? [] : [REVIEW_VIEWS[language].outFailed(run.outError)]),
    ...steps,
    ...costLines(summary, language),
  ];
}

/** The receipt with what the person can do next. */
export function receiptForPerson(summary: Summary, language: Language): string[] {
  const say = RECEIPT[language];
  const next = nextStepOf(summary);
  const apply = patchStep(summary.run, language);
  if (next === undefined) return receiptOf(summary, language, apply);
  const advice = troublesOf(summary).flatMap((one) => (one.advice ? ADVICE[one.advice][language] : []));
  const step = next === "resume" || next === "answer" ? say.next[next] : ADVICE[next][language];
  return receiptOf(summary, language, [[...advice, step].join(say.gap), ...apply]);
}
