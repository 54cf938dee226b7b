/** The ways in which the finders of a part differ. Each built-in angle is a procedure, and not a list of kinds of bug. */
import type { FileChange } from "./change.ts";

/** A change of at most this size gets two finders at depth `high`. */
const VERY_SMALL = { lines: 10, chars: 2_000 };

/** Depth `high` takes the first three. */
const ANGLES = [
  "each line: Go through the lines marked + in order, and skip none. For each, work out what it does with an ordinary value and with an empty or extreme one, and compare that with what its names, comments and neighbours say it should do.",
  "removals and callers: For each removed line, say what it ensured, and find where that is ensured now. Then search for the uses of each function, field, setting and format that the part defines or alters, and see whether they still agree with it.",
  "hostile input: Follow each value that comes from outside to where it is used, as someone who wants to abuse it. Then let each call that can fail do so, and run the code twice and side by side, and see what state is left.",
  "stored data: Follow each value that is written, sent or cached to the place where it is read again, also by an older or newer version. Look for what is lost or altered on the way: fields, units, precision, encodings, time zones, order.",
  "resources: For each thing that is opened, started, locked or collected, find where it is released on every path. Then take inputs a thousand times larger, and a peer that never answers, and see what grows or hangs.",
  "promises and tests: List what the tests, docs, messages and names in the part promise, and hold the code to each promise. For each test, break the code in your mind, and see whether the test would notice.",
];

function isVerySmall(files: readonly FileChange[]): boolean {
  const changed = files.flatMap(({ hunks }) =>
    hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context")),
  );
  if (changed.length > VERY_SMALL.lines) return false;
  return changed.reduce((sum, { text }) => sum + text.length, 0) <= VERY_SMALL.chars;
}

/** Every part of a change with these `files` gets one finder for each angle, in each round. */
export function anglesFor(
  { angles, depth }: { readonly angles?: readonly string[]; readonly depth: "high" | "ultra" },
  files: readonly FileChange[],
): readonly string[] {
  if (angles?.length) return angles;
  return depth === "ultra" ? ANGLES : ANGLES.slice(0, isVerySmall(files) ? 2 : 3);
}
