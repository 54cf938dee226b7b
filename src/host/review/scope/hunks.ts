/** Makes the numbered lines of a file's change from a patch, from two texts, or from the whole file. */
import type { StructuredPatchHunk } from "diff";
import type { DiffLine, Hunk } from "../change.ts";

/** The time to compare two texts grows with the square of this. Beyond it, one text replaces the other. */
const MAX_EDITS = 1_000;
const KINDS: Readonly<Record<string, DiffLine["kind"]>> = { " ": "context", "+": "added", "-": "removed" };

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

function numbered(
  { oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk,
  header?: string,
): Hunk {
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  let next = newStart;
  return {
    header: header ?? `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    lines: lines.flatMap((row) => {
      const kind = KINDS[row[0]!];
      // What has no kind is the remark that the file ends with no line break.
      if (kind === undefined) return [];
      const text = row
        .slice(1)
        .replace(/^\uFEFF/, "")
        .replace(/\r$/, "");
      return { kind, text, line: kind === "removed" ? next : next++ };
    }),
  };
}

/** One hunk that removes all of `before` and adds all of `after`. */
export function replacement(before: string, after: string): Hunk[] {
  const [removed, added] = [linesOf(before), linesOf(after)];
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  if (lines.length === 0) return [];
  return [numbered({ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines })];
}

/** For Git's patch of one file. Its `@@` lines are kept, because they name the function around each hunk. */
export async function hunksOfPatch(patch: string): Promise<Hunk[]> {
  const { parsePatch } = await import("diff");
  const headers = patch.match(/(?<=\n)@@ [^\n]*/g) ?? [];
  return parsePatch(patch)[0]!.hunks.map((hunk, row) => numbered(hunk, headers[row]?.trimEnd()));
}

/** For texts that Git does not have, or takes for binary. */
export async function hunksBetween(before: string, after: string): Promise<Hunk[]> {
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDITS });
  return patch ? patch.hunks.map((hunk) => numbered(hunk)) : replacement(before, after);
}
