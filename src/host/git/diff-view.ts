/** Turns a stored patch into numbered lines, of which there are never more than a page can draw at once. */
import type { DiffLine, FileDiff, PatchDiff } from "../protocol.ts";
import { clip, withoutBidi } from "../text/format.ts";
import { fileOf, readPatch, type Section, sectionsOf } from "./stored-patch.ts";

const MAX_FILES = 100;
const MAX_LINES = 2_000;
const MAX_LINES_OF_FILE = 500;
const MAX_LINE_CHARS = 500;
/** A larger part of a patch is not parsed, since that would hold up DSH. */
const MAX_SECTION_BYTES = 2_000_000;

async function linesOf({ text }: Section): Promise<DiffLine[]> {
  const { parsePatch } = await import("diff");
  const patch = Buffer.from(text, "latin1").toString();
  const headers = patch.match(/(?<=\n)@@ [^\n]*/g) ?? [];
  return parsePatch(patch)
    .flatMap(({ hunks }) => hunks)
    .flatMap(({ oldStart, newStart, lines }, row) => {
      let [before, after] = [oldStart, newStart];
      const numbered = lines.map((line): DiffLine => {
        const text = line.slice(1).replace(/\r$/, "");
        if (line.startsWith("\\")) return { kind: "note", text: line };
        if (line.startsWith("-")) return { kind: "removed", number: before++, text };
        if (line.startsWith("+")) return { kind: "added", number: after++, text };
        before += 1;
        return { kind: "context", number: after++, text };
      });
      return [{ kind: "hunk" as const, text: headers[row] ?? "" }, ...numbered];
    });
}

async function diffOf(section: Section, room: number): Promise<FileDiff> {
  const { path, kind } = fileOf(section);
  const isBinary = section.text.includes("\nGIT binary patch\n");
  const isLarge = !isBinary && section.text.length > MAX_SECTION_BYTES;
  const all = isBinary || isLarge ? [] : await linesOf(section);
  const shown = all.slice(0, Math.min(room, MAX_LINES_OF_FILE));
  return {
    path: withoutBidi(path),
    kind,
    isBinary,
    added: all.filter((line) => line.kind === "added").length,
    removed: all.filter((line) => line.kind === "removed").length,
    lines: shown.map((line) => ({ ...line, text: withoutBidi(clip(line.text, MAX_LINE_CHARS)) })),
    isCut: isLarge || shown.length < all.length || shown.some(({ text }) => text.length > MAX_LINE_CHARS),
  };
}

export async function viewOfPatch(path: string): Promise<PatchDiff> {
  const sections = await sectionsOf((await readPatch(path)).raw);
  const files: FileDiff[] = [];
  let room = MAX_LINES;
  for (const section of sections.slice(0, MAX_FILES)) {
    const file = await diffOf(section, room);
    files.push(file);
    room -= file.lines.length;
  }
  return { path, files, moreFiles: sections.length - files.length };
}
