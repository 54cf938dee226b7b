/** The search of one part: which finders it still needs, and how much of it has been read. */
import type { Part } from "../parts.ts";
import type { PartProgress, Reading } from "../progress.ts";
import type { Review } from "../review.ts";
import { listOfFindings } from "./briefs.ts";

const MAX_ROUNDS = 10;
/** At depth `ultra`, the search of a part ends after this many rounds in a row with nothing new. */
const QUIET_ROUNDS = 2;
/** An angle gets a second chance in the next round, and is then given up. */
const MAX_FAILURES = 2;

export class PartSearch {
  readonly part: Part;
  /** From 1, in the order of reading. */
  readonly number: number;
  readonly progress: PartProgress;
  readonly #review: Review;
  /** The readings that this review has started. None is started twice. */
  readonly #started = new Set<Reading>();

  constructor(review: Review, part: Part, number: number, progress: PartProgress) {
    this.#review = review;
    this.part = part;
    this.number = number;
    this.progress = progress;
  }

  /** The readings of rounds that have begun, for which this review has started no finder. */
  get waiting(): Reading[] {
    return this.progress.owed.filter((reading) => !this.#started.has(reading));
  }

  /** The angles of the next round. There are none if the last round failed altogether. */
  get nextAngles(): number[] {
    const { owed, rounds } = this.progress;
    const failed = owed.filter((reading) => this.#started.has(reading) && reading.outcome);
    const angles = [...this.#review.angles.keys()].filter(
      (angle) => failed.filter((reading) => reading.angle === angle).length < MAX_FAILURES,
    );
    const hasFailed = (angle: number): boolean =>
      failed.some((reading) => reading.angle === angle && reading.round === rounds);
    return angles.every(hasFailed) ? [] : angles;
  }

  get wantsRound(): boolean {
    const { rounds } = this.progress;
    return this.#review.depth === "high" ? rounds === 0 : rounds < MAX_ROUNDS && !this.#isQuiet(rounds);
  }

  get hasReachedLastRound(): boolean {
    return this.progress.rounds >= MAX_ROUNDS && !this.#isQuiet(MAX_ROUNDS);
  }

  /** The search would be over if the last round's claims turned out to be duplicates. */
  get dependsOnVerdicts(): boolean {
    return this.wantsRound && this.#isQuiet(this.progress.rounds - 1);
  }

  beginRound(): void {
    const { progress, nextAngles } = this;
    const round = ++progress.rounds;
    progress.owed.push(...nextAngles.map((angle) => ({ angle, round })));
    if (round > 1) progress.known = listOfFindings(this.#review.findings.known(this.part.paths));
  }

  start(reading: Reading): void {
    this.#started.add(reading);
    delete reading.outcome;
  }

  end(reading: Reading, ending: Pick<Reading, "outcome" | "leftOut">, newIds: readonly string[]): void {
    const { progress } = this;
    Object.assign(reading, ending);
    for (const id of newIds) progress.found[id] = reading.round;
    if (!ending.outcome && !ending.leftOut?.length)
      progress.owed = progress.owed.filter((one) => one !== reading);
    if (progress.owed.length === 0) delete progress.known;
  }

  /** The first reading that has yet to take in this file. */
  owedFor(path: string): Reading | undefined {
    return this.progress.owed.find(({ leftOut }) => leftOut?.includes(path) ?? true);
  }

  /** Whether the last rounds had no failure, and no new claim up to round `lastCounted`. A duplicate is not new. */
  #isQuiet(lastCounted: number): boolean {
    const { rounds, found, owed } = this.progress;
    const before = rounds - QUIET_ROUNDS;
    if (before < 0 || owed.some(({ outcome, round }) => outcome && round > before)) return false;
    const recent = Object.keys(found).filter((id) => found[id]! > before && found[id]! <= lastCounted);
    return this.#review.findings.countOriginals(recent) === 0;
  }
}
