/** What is remembered of a branch's reviews. docs/contributing/architecture.md describes it, and later versions must read it. */
import type { Change } from "../change.ts";
import type { StoredFinding } from "../findings/finding.ts";
import type { Progress } from "../progress.ts";
import type { ReviewRequest } from "../request.ts";

/** A file whose change was read to the end. */
export interface ReadFile {
  readonly path: string;
  /** The digest of the task, the angles, the rules, the model and the merge base. */
  readonly terms: string;
  readonly depth: ReviewRequest["depth"];
  readonly base?: Change["base"];
  /** The digest of its change. It is removed once a review has seen the file with another text. */
  readonly digest?: string;
  /** The name under which its text is kept. A deleted file has none. */
  readonly text?: string;
  /** It is no longer part of the change, and what became of it has been read. */
  readonly hasLeft?: true;
  /** The id of the review that read it. */
  readonly by: string;
}

/** The review that first had a finding. */
export interface Origin {
  readonly id: string;
  readonly base?: Change["base"];
  readonly isUncommitted?: true;
  /** The digest of its `paths`, if it had any. */
  readonly paths?: string;
}

export interface KeptFinding {
  readonly finding: StoredFinding;
  /** The id of the code to which its verdict, or its claim, applies. */
  readonly code: string;
  readonly origin: Origin;
  /** The id of the last review that had it. */
  readonly by: string;
}

/** The parts that are not yet read to the end, and the gaps, for one set of terms at one depth. */
export interface KeptSearch extends Progress {
  readonly terms: string;
  readonly depth: ReviewRequest["depth"];
  readonly by: string;
  /** The digest of the `paths` that the gaps are about, if there were any. */
  readonly paths?: string;
}

/** Each list has its latest entry last. */
export interface Remembered {
  readonly files: readonly ReadFile[];
  readonly findings: readonly KeptFinding[];
  readonly searches: readonly KeptSearch[];
}

export const NOTHING: Remembered = { files: [], findings: [], searches: [] };

/** A base is the same while it has its name or its merge base. Whole files have none. */
export const isSameBase = (a: Change["base"], b: Change["base"]): boolean =>
  a?.name === b?.name || a?.commit === b?.commit;
