/** Finds a quote in a file's code, however a model has marked it up or laid it out. */
import type { DiffLine, FileChange } from "../change.ts";

export type NumberedLine = Pick<DiffLine, "line" | "text">;
/** The lines that a quote was found on. There is at least one. */
export type Match = readonly NumberedLine[];

/** Removed code wins over the same code in the present file only if it is this much nearer. */
const REMOVED_HANDICAP = 10;
const MAX_QUOTE_CHARS = 4000;
/** A shorter piece of a quote, such as a closing brace, could be anywhere. */
const MIN_PIECE_CHARS = 8;
const MAX_PIECES = 6;

const SIGN = /^\s*[+-]/;
/** What diffs, `cat -n`, grep and file viewers put before a line's code. */
const GUTTER = /^\s*(?:([+-])\s*)?(?:L?(\d+)(?:\s+\d+(?=\s))?\s*[:|│→]?\s*)?([+-])?/;
const NO_CODE = /^\s*(?:```|@@ |\\ No newline|(?:\+\+\+|---) [ab/])/;
const ELLIPSIS = /\.{3}(?![\w$([{])|…/;

/** The form in which code is compared. Spacing, line breaks and the kind of quotation mark do not count. */
export function squeeze(text: string): string {
  return text
    .normalize("NFKC")
    .replaceAll(/\s+/g, "")
    .replaceAll(/["‘’“”]/g, "'");
}

/** The index of the last number that is at most `value`, or 0. The numbers ascend. */
function indexUpTo(numbers: readonly number[], value: number): number {
  let [low, high] = [0, numbers.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (numbers[middle]! <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

function distance(match: Match, line: number): number {
  return Math.max(0, match[0]!.line - line, line - match.at(-1)!.line);
}

/** Lines of code as one text, so that a quote may be a part of a line or run over several. */
export class SearchableCode {
  readonly lines: readonly NumberedLine[];
  readonly #numbers: readonly number[];
  readonly #starts: number[] = [];
  readonly #text: string = "";

  constructor(lines: readonly NumberedLine[]) {
    this.lines = lines;
    this.#numbers = lines.map(({ line }) => line);
    for (const { text } of lines) {
      this.#starts.push(this.#text.length);
      this.#text += squeeze(text);
    }
  }

  nearest(code: string, line: number): Match | undefined {
    const wanted = squeeze(code);
    if (wanted === "") return undefined;
    const start = this.#starts[indexUpTo(this.#numbers, line)];
    const offsets = [this.#text.lastIndexOf(wanted, start), this.#text.indexOf(wanted, start)];
    const lineAt = (offset: number): number => indexUpTo(this.#starts, offset);
    const matches = offsets
      .filter((offset) => offset >= 0)
      .map((offset) => this.lines.slice(lineAt(offset), lineAt(offset + wanted.length - 1) + 1));
    const offBy = (match: Match): number => Math.abs(match[0]!.line - line);
    return matches.sort((a, b) => distance(a, line) - distance(b, line) || offBy(a) - offBy(b))[0];
  }
}

export interface Sides {
  readonly present: SearchableCode;
  readonly removed: SearchableCode;
}

export interface Found {
  readonly match: Match;
  readonly isRemoved: boolean;
}

function searchSides({ present, removed }: Sides, code: string, line: number): Found | undefined {
  const [now, before] = [present.nearest(code, line), removed.nearest(code, line)];
  if (before && (!now || distance(before, line) + REMOVED_HANDICAP < distance(now, line)))
    return { match: before, isRemoved: true };
  return now && { match: now, isRemoved: false };
}

function readRow(row: string) {
  const [gutter = "", before, number, after] = GUTTER.exec(row) ?? [];
  return { row, sign: before ?? after, number, code: row.slice(gutter.length) };
}

function rowsOf(quote: string) {
  const rows = quote.slice(0, MAX_QUOTE_CHARS).split(/\r\n?|\n/);
  return rows.filter((row) => row.trim() !== "" && !NO_CODE.test(row)).map(readRow);
}

/** Says which file a quote is from, if one of its lines is in the diff of one file alone. */
export function fileFinder(files: readonly FileChange[]): (quote: string) => string | undefined {
  const pathByCode = new Map<string, string | undefined>();
  for (const { path, hunks } of files)
    for (const { text } of hunks.flatMap(({ lines }) => lines)) {
      const code = squeeze(text);
      const isShared = pathByCode.has(code) && pathByCode.get(code) !== path;
      if (code.length >= MIN_PIECE_CHARS) pathByCode.set(code, isShared ? undefined : path);
    }
  return (quote) => rowsOf(quote).flatMap(({ code }) => pathByCode.get(squeeze(code)) ?? [])[0];
}

/** Tries the quote as it is, then without the marks of a diff, and then piece by piece. */
export function findQuote(sides: Sides, quote: string, givenLine: number | undefined, fallbackLine: number) {
  const rows = rowsOf(quote);
  const line = givenLine ?? Number(rows[0]?.number ?? fallbackLine);
  // Most quotes read the same in several of these ways, and a search that fails goes through the whole file.
  const tried = new Set<string>();
  function search(code: string): Found | undefined {
    if (tried.has(squeeze(code))) return undefined;
    tried.add(squeeze(code));
    return searchSides(sides, code, line);
  }

  const verbatim = rows.map(({ row }) => row).join("\n");
  const [minus, kept] = [rows.filter(({ sign }) => sign === "-"), rows.filter(({ sign }) => sign !== "-")];
  const unsigned = (some: typeof rows): string => some.map(({ row }) => row.replace(SIGN, "")).join("\n");
  const bare = (some: typeof rows): string => some.map(({ code }) => code).join("\n");
  const removal = (): Found | undefined => {
    const match = sides.removed.nearest(unsigned(minus), line) ?? sides.removed.nearest(bare(minus), line);
    return match && { match, isRemoved: true };
  };
  const whole =
    search(verbatim) ??
    (rows.some(({ sign }) => sign === "+") ? undefined : removal()) ??
    search(unsigned(kept)) ??
    search(bare(kept)) ??
    search(verbatim.trim().replace(/^(`|"|“)(.*)(?:`|"|”)$/s, "$2"));
  if (whole) return whole;

  const pieces = [...kept, ...minus].flatMap(({ code }) => code.split(ELLIPSIS));
  for (const piece of pieces.filter((one) => squeeze(one).length >= MIN_PIECE_CHARS).slice(0, MAX_PIECES)) {
    const found = search(piece);
    if (found) return found;
  }
  return undefined;
}
