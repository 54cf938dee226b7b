/** Writes a file's diff as a finder reads it, in several pieces if it is too long for one part. */
import { clip, head } from "../text/format.ts";
import type { DiffLine, FileChange, Hunk } from "./change.ts";
import { jsonLine, onOneLine } from "./prompt-text.ts";

/** DeepSeek counts about 0.3 tokens for a character of English. By bytes, that is also enough for Chinese. */
export const TOKENS_PER_BYTE = 0.3;
export const MAX_PART_BYTES = 15_000 / TOKENS_PER_BYTE;
/** A line that has not changed is only there to be recognised. */
const MAX_CONTEXT_CHARS = 400;
/** Enough for a `@@` line with its heading, and for a piece's note in the file's header. */
const HEADER_BYTES = 1_500;
/** A longer line takes several rows. Even if each character is written as an escape, such a row fits a part. */
const MAX_ROW_CHARS = 4_000;

interface Row {
  readonly text: string;
  readonly line: DiffLine;
  /** It goes on from the row before, in the same line. */
  readonly isRest: boolean;
}

export const bytesOf = (text: string): number => Buffer.byteLength(text) + 1;

function rowsOf(line: DiffLine): Row[] {
  const start = { added: `${line.line} +`, context: `${line.line}  `, removed: "-" }[line.kind];
  let rest = line.kind === "context" ? clip(line.text, MAX_CONTEXT_CHARS) : line.text;
  const rows: Row[] = [];
  do {
    const text = head(rest, MAX_ROW_CHARS);
    rows.push({ text: start + onOneLine(text), line, isRest: rows.length > 0 });
    rest = rest.slice(text.length);
  } while (rest !== "");
  return rows;
}

/** Fills one group after another, in order. An item is never divided. */
function fill<Item>(items: readonly Item[], sizeOf: (item: Item) => number, room: number): Item[][] {
  const groups: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    const size = sizeOf(item);
    if (used + size > room) {
      groups.push([]);
      used = 0;
    }
    groups.at(-1)!.push(item);
    used += size;
  }
  return groups;
}

/** A hunk that is too long becomes several, each with the `@@` line that is true of it. */
function hunkTexts({ header, lines }: Hunk, room: number): string[] {
  const groups = fill(lines.flatMap(rowsOf), ({ text }) => bytesOf(text), room);
  let oldLine = Number(/-(\d+)/.exec(header)?.[1] ?? 0);
  return groups.map((rows) => {
    const without = (kind: DiffLine["kind"]): number =>
      rows.filter(({ line, isRest }, at) => line.kind !== kind && (at === 0 || !isRest)).length;
    const [first] = rows as [Row];
    if (first.isRest && first.line.kind !== "added") oldLine -= 1;
    const ownHeader = `@@ -${oldLine},${without("added")} +${first.line.line},${without("removed")} @@`;
    oldLine += without("added");
    const top = groups.length === 1 ? onOneLine(clip(header, 160)) : ownHeader;
    return [top, ...rows.map(({ text }) => text)].join("\n");
  });
}

function describe({ kind, oldPath, remark, hunks }: FileChange): string {
  const what = { whole: "whole file", renamed: `renamed from ${jsonLine(oldPath ?? "")}` }[kind as string];
  const notes = [what ?? kind, ...(remark ? [remark] : [])];
  if (hunks.length === 0) notes.push("no line has changed");
  if (hunks.some(({ lines }) => lines.some(({ text }) => text.length > MAX_ROW_CHARS)))
    notes.push("a very long line takes several rows");
  return notes.join("; ");
}

/** Each piece fits a part, and together they have every changed line. */
export function piecesOf(file: FileChange): string[] {
  const header = `File ${jsonLine(file.path)} (${describe(file)}`;
  const room = MAX_PART_BYTES - bytesOf(header) - HEADER_BYTES;
  const pieces = fill(
    file.hunks.flatMap((hunk) => hunkTexts(hunk, room)),
    bytesOf,
    room,
  );
  if (pieces.length <= 1) return [[`${header})`, ...pieces.flat()].join("\n")];
  return pieces.map((hunks, at) =>
    [`${header}; piece ${at + 1} of ${pieces.length}, and other reviewers have the rest)`, ...hunks].join(
      "\n",
    ),
  );
}
