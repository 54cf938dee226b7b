/** How far the search has come. It is plain JSON, which the next review of the branch starts from. */

/** One finder's reading of one part. */
export interface Reading {
  /** The angle's place in the review's list of angles. */
  readonly angle: number;
  readonly round: number;
  /** How its last finder ended, if that was not `done`. */
  outcome?: "failed" | "cut" | "stopped";
  /** The files that its last finder said it had not reviewed. It has read the others. */
  leftOut?: readonly string[];
}

export interface PartProgress {
  readonly paths: readonly string[];
  /** How many rounds have begun. */
  rounds: number;
  /** The readings of those rounds that are not done. */
  owed: Reading[];
  /** The round in which each new claim was made, by its id. */
  readonly found: Record<string, number>;
  /** What the latest round's finders are told is known. A finder only goes on with its context under the same brief. */
  known?: string;
}

export interface Progress {
  /** By the key of the part. */
  readonly parts: Record<string, PartProgress>;
  /** What the check of completeness found missing, if it has ended since the last finder did. */
  gaps?: readonly string[];
}
