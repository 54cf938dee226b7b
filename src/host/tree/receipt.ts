/** Words the receipt: what finished, what did not and why, and what it cost. */
import {
  charged,
  describeCause,
  isAtWork,
  type Language,
  type MemberRow,
  type MemberState,
  type RunRow,
  shortName,
  STATE_LABELS,
  totalsOf,
} from "../protocol.ts";
import { STRINGS } from "../strings.ts";
import type { TreeAgent } from "./tree-agent.ts";

const MAX_NAMES = 200;
/** All the results that one message hands back, in characters. */
const MAX_KEPT_CHARS = 40_000;

/** Not `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process. */
const count = (value: number): string => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");

export function listOf(
  items: readonly string[],
  max: number,
  language: Language = "en",
  separator = ", ",
): string {
  const more = items.length > max ? [STRINGS[language].more(items.length - max)] : [];
  return [...items.slice(0, max), ...more].join(separator);
}

/** `3 done, 1 failed`. */
export function tally(rows: readonly MemberRow[], language: Language): string {
  const { counts } = totalsOf(rows);
  const states = (Object.keys(counts) as MemberState[]).filter((state) => counts[state] > 0);
  return states.map((state) => `${counts[state]} ${STATE_LABELS[language][state]}`).join(", ") || "0";
}

/** One line for each outcome and cause, so that a cause that many share is given once. */
export function shortfalls(rows: readonly MemberRow[], language: Language): string[] {
  const short = rows.filter(({ state }) => state !== "done" && !isAtWork(state));
  const groups = Map.groupBy(short, ({ state, cause }) => {
    const why = cause ? ` (${describeCause(cause, language)})` : "";
    return `${STATE_LABELS[language][state]}${why}`;
  });
  const names = (group: MemberRow[]): string[] => group.map(({ name }) => shortName(name));
  return [...groups].map(([what, group]) => `- ${what}: ${listOf(names(group), MAX_NAMES, language)}`);
}

export function costLine(run: RunRow, rows: readonly MemberRow[], language: Language, now: number): string {
  const say = STRINGS[language];
  const { tokens } = totalsOf(rows);
  const allowance = run.maxRunTokens > 0 ? count(run.maxRunTokens) : undefined;
  return [
    say.tokens(
      count(charged(tokens)),
      allowance,
      count(tokens.fresh),
      count(tokens.cached),
      count(tokens.output),
    ),
    say.time((((run.endedAt ?? now) - run.startedAt) / 1000).toFixed(1)),
    ...(run.pausedUntil === undefined
      ? []
      : [say.paused(Math.max(0, Math.ceil((run.pausedUntil - now) / 1000)))]),
  ].join(" ");
}

export function receiptOf(
  run: RunRow,
  rows: readonly MemberRow[],
  language: Language,
  now: number,
): string[] {
  const title = STRINGS[language].runTitle(run.endedAt === undefined);
  return [
    `${title}: ${tally(rows, language)}.`,
    ...shortfalls(rows, language),
    costLine(run, rows, language, now),
  ];
}

/** Returns the receipt for the members below `reader`, which counts as told from now on. */
export function takeReceipt(reader: TreeAgent): string[] {
  const { run } = reader.tree;
  reader.pay("receipt");
  if (run === undefined) return [];
  const rows = [...run.members].filter((member) => member.isBelow(reader)).map(({ row }) => row);
  return receiptOf(run.row, rows, "en", Date.now());
}

export interface NamedText {
  readonly name: string;
  readonly text: string;
}

/** The results are quoted, so that nothing in a result can pass for a line of ours. */
export function quoteResults(heading: string, results: readonly NamedText[]): string[] {
  if (results.length === 0) return [];
  const share = Math.floor(MAX_KEPT_CHARS / results.length);
  const quote = (text: string): string =>
    text.length > share ? `${JSON.stringify(text.slice(0, share))} (shortened)` : JSON.stringify(text);
  return [heading, ...results.map(({ name, text }) => `- ${name}: ${quote(text)}`)];
}
