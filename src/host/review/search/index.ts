/** Searches the parts for problems: in one round at depth `high`, and in several at `ultra`. */
import type { Cause, Gap, PartCounts, ScopeFile } from "../../protocol.ts";
import { SEARCH_STRINGS } from "../../text/search.ts";
import { SCRIPT_LIMITS } from "../../workflow/sandbox/limits.ts";
import type { FileChange } from "../change.ts";
import { PLACES_PER_CHECKER } from "../findings/batches.ts";
import { checkersNeeded, checkWaiting } from "../findings/checks.ts";
import { MAX_PART_BYTES } from "../part-text.ts";
import { planParts } from "../parts.ts";
import type { Progress, Reading } from "../progress.ts";
import type { Review } from "../review.ts";
import { finderOpening } from "./briefs.ts";
import { runFinder } from "./finder.ts";
import { PartSearch } from "./part-search.ts";

/** At least one checker is kept back for this many finders. */
const FINDERS_PER_CHECKER = 3;
/** So many finders are asked for at first. The number grows with those that have ended, whose cost and yield are known. */
const FIRST_AT_A_TIME = 24;
/** The finders' share of the limit on the prompts of agents that have not ended. */
const MAX_PENDING_CHARS = SCRIPT_LIMITS.pendingChars / 4;

export class Search {
  /** The limit that ended the search early, if one did. */
  limit: Cause | undefined;
  readonly #review: Review;
  readonly #progress: Progress;
  readonly #parts: readonly PartSearch[];
  readonly #atWork = new Set<Promise<void>>();
  #ended = 0;
  #claims = 0;

  /** It goes on from `progress`, and keeps that up to date. */
  constructor(review: Review, files: readonly FileChange[], progress: Progress) {
    this.#review = review;
    this.#progress = progress;
    const earlier = Object.entries(progress.parts);
    const parts = planParts(
      files,
      earlier.map(([, { paths }]) => paths),
    );
    const keys = new Set(parts.map(({ key }) => key));
    for (const [key, { paths }] of earlier)
      if (!keys.has(key) && paths.every((path) => review.change.covers(path))) delete progress.parts[key];
    this.#parts = parts.map((part, at) => {
      const own = (progress.parts[part.key] ??= { paths: part.paths, rounds: 0, owed: [], found: {} });
      // A change that has become very small has fewer angles.
      own.owed = own.owed.filter(({ angle }) => angle < review.angles.length);
      return new PartSearch(review, part, at + 1, own);
    });
  }

  async run(): Promise<void> {
    try {
      await this.#runRounds();
    } finally {
      // After a Stop, the answers that have come are still taken in.
      await Promise.allSettled(this.#atWork);
    }
  }

  /** The status of each file that was to be read. */
  files(): ScopeFile[] {
    return [...this.#partsByPath()].map(([path, parts]) => {
      const owed = parts.flatMap((part) => part.owedFor(path) ?? []);
      if (owed.length === 0 && parts.every(({ progress }) => progress.rounds > 0))
        return { path, status: "reviewed" };
      return { path, status: "unread", reason: this.#whyUnread(owed) };
    });
  }

  /** At `ultra`, a part stays read while its later rounds are at work. */
  parts(): PartCounts {
    const read = this.#parts.filter(
      ({ progress: { rounds, owed } }) => rounds > 0 && owed.every(({ round }) => round > 1),
    );
    return { read: read.length, total: this.#parts.length };
  }

  /** The files that need no further finder. */
  finished(): string[] {
    const open = new Set(this.#parts.filter(({ wantsRound }) => wantsRound));
    return [...this.#partsByPath()]
      .filter(([path, parts]) => parts.every((part) => !open.has(part) && !part.owedFor(path)))
      .map(([path]) => path);
  }

  /** Says so if the rounds were cut short. */
  gaps(): Gap[] {
    const gap = SEARCH_STRINGS[this.#review.language].endedEarly;
    if (
      this.#nextRound().length > 0 &&
      this.#parts.some((part) => part.progress.rounds > 0 && part.wantsRound)
    )
      return [{ gap, reason: this.#whyUnread([]) }];
    return this.#parts.some((part) => part.hasReachedLastRound)
      ? [{ gap, reason: "round limit reached" }]
      : [];
  }

  async #runRounds(): Promise<void> {
    const review = this.#review;
    // What an earlier review left half done comes first.
    const halfDone = this.#parts.filter(({ waiting }) => waiting.length > 0);
    await this.#read(halfDone, this.#checkEarlierRounds());
    while (!this.limit && this.#nextRound().length > 0) {
      if (this.#parts.some(({ dependsOnVerdicts }) => dependsOnVerdicts)) await checkWaiting(review);
      const parts = this.#nextRound();
      if (parts.length === 0) return;
      // A round that has begun is owed, also if the verdicts that a resume gets would have ended the search.
      review.reviewers.throwIfStopped();
      const [round, before] = [parts[0]!.progress.rounds + 1, this.#claims];
      // One round's claims are checked while the next round searches.
      await this.#read(parts, round > 1 ? checkWaiting(review) : undefined);
      const read = parts.filter(({ progress }) => progress.rounds === round).length;
      if (read > 0) review.log(SEARCH_STRINGS[review.language].round(round, read, this.#claims - before));
    }
  }

  /** The checks that ran beside the latest round. They get the same briefs, and so a stopped checker goes on. */
  #checkEarlierRounds(): Promise<void> | undefined {
    const latest = Math.max(...this.#parts.map(({ progress }) => progress.rounds));
    if (latest <= 1) return undefined;
    const found = this.#parts.flatMap(({ progress }) => Object.entries(progress.found));
    const leavesOut = new Set(found.filter(([, round]) => round === latest).map(([id]) => id));
    return checkWaiting(this.#review, { leavesOut });
  }

  #whyUnread(owed: readonly Reading[]): string {
    const failed = owed.find(({ outcome }) => outcome);
    if (failed) return `agent ${failed.outcome}`;
    if (owed.some(({ leftOut }) => leftOut)) return "left out";
    return this.limit ? "allowance spent" : "not reached";
  }

  #partsByPath(): Map<string, PartSearch[]> {
    const byPath = new Map<string, PartSearch[]>();
    for (const one of this.#parts)
      for (const path of one.part.paths) byPath.set(path, [...(byPath.get(path) ?? []), one]);
    return byPath;
  }

  /** Of the parts that want another round, those that have had the fewest. */
  #nextRound(): PartSearch[] {
    const open = this.#parts.filter((part) => part.wantsRound && part.nextAngles.length > 0);
    const fewest = Math.min(...open.map(({ progress }) => progress.rounds));
    return open.filter(({ progress }) => progress.rounds === fewest);
  }

  /** Starts the finders of one part after another, for as long as all of a part's can be paid for. */
  async #read(parts: readonly PartSearch[], checking?: Promise<void>): Promise<void> {
    // A rejection is thrown where the promise is awaited, and must not count as unhandled until then.
    checking?.catch(() => {});
    for (const part of parts) {
      const wanted = part.waiting.length || part.nextAngles.length;
      const count = await this.#roomFor(wanted, checking);
      if (count > 0) this.#start(part, count);
      if (count === 0) {
        this.limit = this.#review.reviewers.limit();
        break;
      }
      if (count < wanted) return this.#read(parts.slice(parts.indexOf(part)), checking);
    }
    await Promise.all([...this.#atWork, checking]);
  }

  #start(part: PartSearch, count: number): void {
    if (part.waiting.length === 0) part.beginRound();
    delete this.#progress.gaps;
    const opening = finderOpening(this.#review, part.part);
    for (const reading of part.waiting.slice(0, count)) {
      const finder = runFinder(this.#review, part, reading, opening).then((claims) => {
        this.#atWork.delete(finder);
        this.#ended += 1;
        if (claims === undefined) this.limit ??= this.#review.reviewers.limit();
        else this.#claims += claims;
      });
      finder.catch(() => {});
      this.#atWork.add(finder);
    }
  }

  /** Waits until `wanted` more finders may start. It gives fewer only to a review that could otherwise start none. */
  async #roomFor(wanted: number, checking: Promise<void> | undefined): Promise<number> {
    const { reviewers, task, change } = this.#review;
    const atWork = this.#atWork;
    const mostAtATime = Math.ceil(
      MAX_PENDING_CHARS / (MAX_PART_BYTES + task.length + (change.rules?.length ?? 0)),
    );
    const atATime = (): number => Math.min(FIRST_AT_A_TIME + this.#ended, mostAtATime);
    while (atWork.size > 0 && (atWork.size + wanted > atATime() || !this.#canPayFor(wanted)))
      await Promise.race(atWork);
    if (!this.#canPayFor(wanted)) {
      // What the checks have really cost may leave more than was kept for them.
      await checking;
      await checkWaiting(this.#review);
    }
    const most = Math.min(wanted, mostAtATime);
    if (this.#canPayFor(most)) return most;
    if (this.#ended > 0) return 0;
    const starts = reviewers.left("maxWorkflowAgents");
    return Math.min(
      most,
      Math.max(1, Math.floor((starts * FINDERS_PER_CHECKER) / (FINDERS_PER_CHECKER + 1))),
    );
  }

  /** Enough must be left to check what is waiting, and what these finders and those at work are likely to find. */
  #canPayFor(finders: number): boolean {
    const { reviewers, findings } = this.#review;
    const seen = this.#claims / Math.max(1, this.#ended) / PLACES_PER_CHECKER;
    const checkers = (this.#atWork.size + finders) * Math.max(seen, 1 / FINDERS_PER_CHECKER);
    return reviewers.left() >= finders + Math.ceil(checkers) + checkersNeeded(findings);
  }
}
