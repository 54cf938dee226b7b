/** How far the search has come. It is plain JSON, which the next review of the branch starts from. */

/** One finder's reading of one part. */
export interface Reading {
  /** The angle's place in the review's list of angles. */
  readonly angle: number;
  readonly round: number;
  /** How many finders have ended this reading and left files out. */
  readonly refusals?: number;
}

export interface PartProgress {
  /** How many rounds have begun. */
  rounds: number;
  /** The last round that found something new or had a failure, or 0. */
  lastBusyRound: number;
  /** The readings of those rounds that are not done. */
  owed: Reading[];
}

export interface Progress {
  /** By the key of the part, which stands for its whole text. */
  readonly parts: Record<string, PartProgress>;
  /** What the check of completeness found missing, if it has ended since the last finder did. */
  gaps?: readonly string[];
}
