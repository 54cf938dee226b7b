import { NOTICES } from "../notices.ts";
import {
  charged,
  describeCause,
  isAtWork,
  type Language,
  type MemberRow,
  type MemberState,
  type RunRow,
  shortName,
  totalsOf,
} from "../protocol.ts";
import type { Crew } from "./crew.ts";
import type { KeptResult } from "./fold.ts";
import type { Node } from "./member.ts";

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
  const more = items.length > max ? [NOTICES[language].more(items.length - max)] : [];
  return [...items.slice(0, max), ...more].join(separator);
}

/** `3 done, 1 failed`. */
export function tally(rows: readonly MemberRow[], language: Language): string {
  const { counts } = totalsOf(rows);
  const states = (Object.keys(counts) as MemberState[]).filter((state) => counts[state] > 0);
  return states.map((state) => `${counts[state]} ${NOTICES[language].states[state]}`).join(", ") || "0";
}

/** One line for each outcome and cause, so that a cause that many share is given once. */
export function shortfalls(rows: readonly MemberRow[], language: Language): string[] {
  const short = rows.filter(({ state }) => state !== "done" && !isAtWork(state));
  const groups = Map.groupBy(short, ({ state, cause }) => {
    const why = cause ? ` (${describeCause(cause, language)})` : "";
    return `${NOTICES[language].states[state]}${why}`;
  });
  const names = (group: MemberRow[]): string[] => group.map(({ name }) => shortName(name));
  return [...groups].map(([what, group]) => `- ${what}: ${listOf(names(group), MAX_NAMES, language)}`);
}

export function costLine(run: RunRow, rows: readonly MemberRow[], language: Language, now: number): string {
  const say = NOTICES[language];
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
  const title = NOTICES[language].runTitle(run.endedAt === undefined);
  return [
    `${title}: ${tally(rows, language)}.`,
    ...shortfalls(rows, language),
    costLine(run, rows, language, now),
  ];
}

/** The receipt for the members below `reader`, who counts as told from here on. */
export function tell(crew: Crew, reader: Node): string[] {
  reader.untold = false;
  if (crew.run === undefined) return [];
  const rows = [...crew.run.members].filter((member) => member.isBelow(reader)).map(({ row }) => row);
  return receiptOf(crew.run.row, rows, "en", Date.now());
}

/** Quoted, so that nothing in a result can pass for a line of ours. */
export function quoteResults(heading: string, results: readonly KeptResult[]): string[] {
  if (results.length === 0) return [];
  const share = Math.floor(MAX_KEPT_CHARS / results.length);
  const quote = (text: string): string =>
    text.length > share ? `${JSON.stringify(text.slice(0, share))} (shortened)` : JSON.stringify(text);
  return [heading, ...results.map(({ name, text }) => `- ${name}: ${quote(text)}`)];
}
