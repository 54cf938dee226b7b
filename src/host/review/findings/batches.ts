/** Plans which checker gets which claims, and which other findings it is told of. */
import { SEVERITIES } from "../../protocol.ts";
import { byPlace, severityOf, type StoredFinding } from "./finding.ts";

/** Several claims about one line take little more to check than one. */
export const PLACES_PER_CHECKER = 8;
/** Claims this near to each other go to one checker, since they may be one problem. */
const NEAR_LINES = 5;
/** Only a longer run of near claims than this is split. */
const MAX_CLAIMS_PER_CHECKER = 24;
/** A finding is known to the checkers of its own stretch of this many lines, and of the two beside it. */
const STRETCH_LINES = 20;
const MAX_KNOWN = 40;

/** The work of one checker. */
export type Batch = readonly StoredFinding[];

function areNear(a: StoredFinding, b: StoredFinding): boolean {
  if (a.file !== b.file) return false;
  return a.line === undefined || b.line === undefined
    ? a.line === b.line
    : Math.abs(a.line - b.line) <= NEAR_LINES;
}

/** Adds each item to the last group if it fits there, and else begins a new one. */
function groupInOrder<Item>(items: readonly Item[], fits: (group: Item[], item: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && fits(last, item)) last.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Keeps the order of equally severe groups. */
function mostSevereFirst(groups: readonly Batch[]): Batch[] {
  const rankOf = (group: Batch): number =>
    SEVERITIES.findIndex((severity) => group.some((claim) => severityOf(claim) === severity));
  return groups.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function batchesOf(runs: readonly Batch[]): Batch[] {
  const groups = groupInOrder(runs, (group, run) => isOneCheckersWork([...group.flat(), ...run]));
  return groups.map((group) => group.flat());
}

/**
 * A file's claims stay together, since each checker pays to read its files. If that takes more checkers than are
 * `affordable`, the most severe claims of all files come first. The order in which the finders ended does not count.
 */
export function planBatches(waiting: readonly StoredFinding[], affordable = Infinity): Batch[] {
  const runs = groupInOrder(
    waiting.toSorted(byPlace),
    (run, next) => run.length < MAX_CLAIMS_PER_CHECKER && areNear(run.at(-1)!, next),
  );
  const byFile = batchesOf(runs);
  return byFile.length <= affordable ? mostSevereFirst(byFile) : batchesOf(mostSevereFirst(runs));
}

function isOneCheckersWork(claims: Batch): boolean {
  const places = new Set(claims.map(({ id, file, line }) => (line === undefined ? id : `${file}:${line}`)));
  return places.size <= PLACES_PER_CHECKER && claims.length <= MAX_CLAIMS_PER_CHECKER;
}

/** Finds the findings near a batch, in a time that does not grow with their number. */
export class Neighbours {
  readonly #byStretch: ReadonlyMap<string, readonly StoredFinding[]>;
  readonly #byFile: ReadonlyMap<string | undefined, readonly StoredFinding[]>;

  constructor(findings: readonly StoredFinding[]) {
    const sorted = findings.toSorted(byPlace);
    this.#byStretch = Map.groupBy(sorted, ({ file, line }) => stretchOf(file, line));
    this.#byFile = Map.groupBy(sorted, ({ file }) => file);
  }

  /** The nearest come first. What has no line is near to all of its file. */
  of(batch: Batch): StoredFinding[] {
    const groups = batch.flatMap(({ file, line }) =>
      line === undefined
        ? [this.#byFile.get(file)]
        : [line, line - STRETCH_LINES, line + STRETCH_LINES, undefined].map((one) =>
            this.#byStretch.get(stretchOf(file, one)),
          ),
    );
    const near = new Set([...new Set(groups)].flatMap((group = []) => group.slice(0, 2 * MAX_KNOWN)));
    for (const claim of batch) near.delete(claim);
    const distance = ({ file, line }: StoredFinding): number =>
      Math.min(
        ...batch
          .filter((claim) => claim.file === file)
          .map((claim) => (line && claim.line ? Math.abs(line - claim.line) : STRETCH_LINES)),
      );
    const measured = [...near].map((finding) => ({ finding, lines: distance(finding) }));
    return measured
      .sort((a, b) => a.lines - b.lines)
      .slice(0, MAX_KNOWN)
      .map(({ finding }) => finding);
  }
}

function stretchOf(file: string | undefined, line: number | undefined): string {
  return JSON.stringify([file, line === undefined ? null : Math.floor(line / STRETCH_LINES)]);
}
