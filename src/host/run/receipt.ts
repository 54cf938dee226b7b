/** Words the receipt: what finished, what did not and why, and what it cost. */
import { join } from "node:path";
import {
  charged,
  describeCause,
  formatMoney,
  isAtWork,
  type Language,
  type MemberRow,
  type MemberState,
  REPORT_FILE,
  type RunRow,
  shortName,
  STATE_LABELS,
  totalsOf,
} from "../protocol.ts";
import { RECEIPT } from "../text/receipt.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";

/** A receipt names this many members for each cause, and gives this many causes. The report has them all. */
const MAX_NAMES = 5;
const MAX_CAUSES = 10;

/** This avoids `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process. */
const count = (value: number): string => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");

export function listOf(
  items: readonly string[],
  max: number,
  language: Language = "en",
  separator = RECEIPT[language].comma,
): string {
  const more = items.length > max ? [RECEIPT[language].more(items.length - max)] : [];
  return [...items.slice(0, max), ...more].join(separator);
}

const namesOf = (rows: readonly MemberRow[], language: Language): string =>
  listOf(
    rows.map(({ name }) => shortName(name)),
    MAX_NAMES,
    language,
  );

/** For example `3 done, 1 failed`. */
export function tally(rows: readonly MemberRow[], language: Language): string {
  const { counts } = totalsOf(rows);
  const states = (Object.keys(counts) as MemberState[]).filter((state) => counts[state] > 0);
  return (
    states
      .map((state) => `${counts[state]} ${STATE_LABELS[language][state]}`)
      .join(RECEIPT[language].comma) || "0"
  );
}

/** One line for each outcome and cause, so that a cause that many share is given once. */
export function shortfalls(rows: readonly MemberRow[], language: Language): string[] {
  const say = RECEIPT[language];
  const short = rows.filter(({ state }) => state !== "done" && !isAtWork(state));
  const groups = Map.groupBy(
    short,
    ({ state, cause }) =>
      STATE_LABELS[language][state] + (cause ? say.aside(describeCause(cause, language)) : ""),
  );
  const lines = [...groups].map(([what, group]) => `- ${say.labelled(what, namesOf(group, language))}`);
  return lines.length > MAX_CAUSES
    ? [...lines.slice(0, MAX_CAUSES), `- ${say.more(lines.length - MAX_CAUSES)}`]
    : lines;
}

function moneySentence({ cost, maxRunCost }: RunRow, language: Language): string {
  if (cost === undefined) return "";
  const say = RECEIPT[language];
  const models = cost.models.map(({ model, tokens, amount }) =>
    say.labelled(
      model,
      amount === undefined
        ? say.unpriced(count(charged(tokens) + tokens.cached))
        : formatMoney({ ...cost, amount }),
    ),
  );
  const limit = maxRunCost?.amount ? formatMoney(maxRunCost) : undefined;
  const sentence = say.cost(formatMoney(cost), limit, models.join(say.comma));
  if (limit === undefined || cost.counted <= cost.amount) return sentence;
  return sentence + say.gap + say.counted(formatMoney({ ...cost, amount: cost.counted }));
}

/** The cost and the time, and then where the report is. */
export function costLines(
  run: RunRow,
  rows: readonly MemberRow[],
  language: Language,
  now: number,
): string[] {
  const say = RECEIPT[language];
  const { tokens } = totalsOf(rows);
  const counts = { fresh: count(tokens.fresh), cached: count(tokens.cached), output: count(tokens.output) };
  const sentences = [
    moneySentence(run, language),
    say.tokens(count(charged(tokens)), run.maxRunTokens > 0 ? count(run.maxRunTokens) : undefined, counts),
    say.time((((run.endedAt ?? now) - run.startedAt) / 1000).toFixed(1)),
    run.pausedUntil === undefined ? "" : say.paused(Math.max(0, Math.ceil((run.pausedUntil - now) / 1000))),
  ];
  const files = run.folderError
    ? say.filesLost(run.folderError)
    : run.folder && say.report(join(run.folder, REPORT_FILE));
  return [sentences.filter(Boolean).join(say.gap), ...(files ? [files] : [])];
}

/** `leftOver` are the unfinished children of earlier runs. */
export function receiptOf(
  run: RunRow,
  rows: readonly MemberRow[],
  language: Language,
  now: number,
  leftOver: readonly MemberRow[] = [],
): string[] {
  const say = RECEIPT[language];
  const last = run.workflows?.at(-1);
  // A limit that cut a member is named in that member's line.
  const limits = (run.limits ?? []).filter(({ code }) => !rows.some(({ cause }) => cause?.code === code));
  return [
    ...(last?.state === "failed" ? [say.scriptFailed(last.name, last.error ?? "")] : []),
    say.run(run.endedAt === undefined, tally(rows, language)),
    ...shortfalls(rows, language),
    ...limits.map((cause) => say.limitReached(describeCause(cause, language))),
    ...(leftOver.length > 0 ? [say.leftOver(namesOf(leftOver, language))] : []),
    ...costLines(run, rows, language, now),
  ];
}

/** Returns the receipt for the members below `reader`, which counts as told from now on. */
export function takeReceipt(reader: TreeAgent): string[] {
  const { run, atWork } = reader.tree;
  reader.pay("receipt");
  if (run === undefined) return [];
  const rows = [...run.members].filter((member) => member.isBelow(reader)).map(({ row }) => row);
  const now = Date.now();
  // To the model that reads this, the run is over when no member is at work, although its own turn goes on.
  return receiptOf(atWork ? run.row : { ...run.row, endedAt: run.row.endedAt ?? now }, rows, "en", now);
}
