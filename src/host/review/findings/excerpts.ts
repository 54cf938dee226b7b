/** The code around a checker's claims, in the layout in which the finders saw it. */
import { clip } from "../../text/format.ts";
import type { DiffLine } from "../change.ts";
import { jsonLine, onOneLine } from "../prompt-text.ts";
import type { Anchors, Place, SourceFile } from "./anchor.ts";

const LINES_AROUND = 12;
/** How many of the lines that were removed at one place are shown. */
const MAX_REMOVED_LINES = 30;
const MAX_LINE_CHARS = 400;
/** With this share of a file to show, the rest costs less than the request in which a checker would read it all. */
const WHOLE_FILE_SHARE = 1 / 3;

function row(lead: string, { text }: Pick<DiffLine, "text">): string {
  return `${lead}${onOneLine(clip(text, MAX_LINE_CHARS))}`;
}

function numbersAround({ present }: SourceFile, places: readonly Place[]): Set<number> {
  const numbers = new Set<number>();
  for (const { line, quote = "", isRemoved } of places) {
    if (line === undefined) continue;
    const last = line + (isRemoved ? 0 : quote.split("\n").length - 1) + LINES_AROUND;
    // The number after the file's last line stands for what was removed at its end.
    for (
      let one = Math.max(1, line - LINES_AROUND);
      one <= Math.min(last, present.lines.length + 1);
      one += 1
    )
      numbers.add(one);
  }
  return numbers;
}

function excerptOf(file: SourceFile, places: readonly Place[]): string[] {
  const { present, removedBefore, addedLines } = file;
  const numbers = numbersAround(file, places);
  const isWhole =
    numbers.size > present.lines.length * WHOLE_FILE_SHARE &&
    present.lines.every(({ text }) => text.length <= MAX_LINE_CHARS);
  if (isWhole) for (let number = 1; number <= present.lines.length + 1; number += 1) numbers.add(number);
  const rows = [...numbers]
    .sort((a, b) => a - b)
    .flatMap((number, index) => {
      const [line, removed = []] = [present.lines[number - 1], removedBefore.get(number)];
      return [
        ...(index > 0 && !numbers.has(number - 1) ? ["…"] : []),
        ...removed.slice(0, MAX_REMOVED_LINES).map((one) => row("-", one)),
        ...(removed.length > MAX_REMOVED_LINES
          ? [`… ${removed.length - MAX_REMOVED_LINES} more removed lines`]
          : []),
        ...(line ? [row(`${number} ${addedLines.has(number) ? "+" : " "}`, line)] : []),
      ];
    });
  const header = `File ${jsonLine(file.path)}${isWhole ? " (in full, so do not read it again)" : ""}`;
  return rows.length > 0 ? [header, ...rows] : [];
}

export async function excerptsFor(places: readonly Place[], anchors: Anchors): Promise<string> {
  const excerpts: string[] = [];
  for (const [path, inFile] of Map.groupBy(places, ({ file }) => file)) {
    const file = path === undefined ? undefined : await anchors.file(path);
    if (file && !file.isSkipped) excerpts.push(excerptOf(file, inFile).join("\n"));
  }
  return excerpts.filter(Boolean).join("\n\n");
}
