/** Finds the patches that change the same or neighbouring lines, from their text alone. */
import { decodeName } from "./git.ts";
import type { Section } from "./stored-patch.ts";

/** `git apply` needs this many unchanged lines around a change. */
const CONTEXT_LINES = 3;

export interface Candidate {
  readonly id: string;
  readonly sections: readonly Section[];
  /** The checkout has it already. */
  readonly isPresent: boolean;
}

/** Lines of the file as it was. An insertion has no length. */
interface Span {
  readonly start: number;
  readonly end: number;
}

function spansOf(section: Section): Span[] {
  if (/\n(?:(?:new|deleted) file mode|GIT binary patch)/.test(section.text))
    return [{ start: 0, end: Infinity }];
  const spans: Span[] = [];
  let line: number | undefined;
  for (const text of section.text.split("\n")) {
    const hunk = /^@@ -(\d+)/.exec(text);
    if (hunk) line = Number(hunk[1]);
    else if (line === undefined) continue;
    else if (text.startsWith(" ")) line += 1;
    else if (text.startsWith("+")) spans.push({ start: line, end: line });
    else if (text.startsWith("-")) spans.push({ start: line, end: (line += 1) });
  }
  return spans;
}

const earlierContent = ({ text }: Section): string | undefined => /\nindex (\w+)/.exec(text)?.[1];

/** The sets of patches whose changes to one file lie too close together. */
function groupsIn(edits: readonly (Candidate & { section: Section })[]): Set<string>[] {
  // A patch that was made after another one had been applied does not overlap with it.
  const bases = new Set(
    edits.flatMap(({ isPresent, section }) => (isPresent ? [] : [earlierContent(section)])),
  );
  const spans = edits
    .filter(({ section }) => bases.has(earlierContent(section)))
    .flatMap(({ id, section }) => spansOf(section).map((span) => ({ ...span, id })))
    .sort((a, b) => a.start - b.start);
  const groups: Set<string>[] = [];
  let reach = -Infinity;
  for (const { id, start, end } of spans) {
    if (start - reach >= CONTEXT_LINES) groups.push(new Set());
    groups.at(-1)!.add(id);
    reach = Math.max(reach, end);
  }
  return groups.filter(({ size }) => size > 1);
}

/** Patches that are all in the checkout are no overlap any more. The ids keep the order of `patches`. */
export function findOverlaps(patches: readonly Candidate[]): { ids: string[]; files: string[] }[] {
  const edits = patches.flatMap((patch) => patch.sections.map((section) => ({ ...patch, section })));
  const found = new Map<string, { ids: string[]; files: string[] }>();
  for (const [name, ofFile] of Map.groupBy(edits, ({ section }) => section.name)) {
    for (const group of ofFile.length > 1 ? groupsIn(ofFile) : []) {
      const own = ofFile.filter(({ id }) => group.has(id));
      if (own.every(({ isPresent }) => isPresent)) continue;
      const ids = own.map(({ id }) => id);
      const files = new Set(found.get(ids.join())?.files).add(decodeName(name));
      found.set(ids.join(), { ids, files: [...files] });
    }
  }
  return [...found.values()];
}
