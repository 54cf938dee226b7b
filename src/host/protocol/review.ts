/** The value that the built-in review returns, as docs/reference/review.md describes it. A field that does not apply is left out. */

/** The most severe first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Every claim is in exactly one of these lists, alone or under its original's `otherClaims`. */
export const FINDING_LISTS = ["confirmed", "unchecked", "refuted", "older", "dismissed", "fixed"] as const;
export type FindingList = (typeof FINDING_LISTS)[number];

/** One problem as one finder stated it, at the place where code found its quote. */
export interface Claim {
  /** From the workspace, with forward slashes. */
  readonly file?: string;
  readonly line?: number;
  /** The code at that place, as the file has it. */
  readonly quote?: string;
  /** The quote is code that the change removed. `line` is where it was, and a deleted file has none. */
  readonly isRemoved?: true;
  /** The place that the finder gave, if it does not exist. */
  readonly droppedPlace?: string;
  readonly claim: string;
  readonly evidence?: string;
}

/** A command that is meant to fail with `expect` in its output, and what it printed when code ran it. */
export interface Attempt {
  readonly command: string;
  readonly expect?: string;
  readonly output: string;
}

/** A command that code has run, with no model, and seen fail because of the problem. */
export interface Proof extends Attempt {
  /** The new files that it needs, from the repository's top. A binary one has no `text`, and a long one only its start. */
  readonly files?: readonly { readonly path: string; readonly text?: string }[];
  /** The absolute path of a patch that adds the command's files, as the checker left them. */
  readonly patch?: string;
}

export interface ReviewFinding extends Claim {
  /** Short, and the same in every later review. */
  readonly id: string;
  readonly severity: Severity;
  /** No earlier review of the branch had it. */
  readonly isNew: boolean;
  /** The claims that a checker took for duplicates of this one. */
  readonly otherClaims?: readonly Claim[];
  readonly check?: { readonly evidence: string; readonly agent?: string; readonly access?: string };
  /** A confirmed finding with none is confirmed by reading. That of a fixed one now passes. */
  readonly proof?: Proof;
  /** Why no command could be run for it, in words or as a code that `text/review.ts` puts into words. */
  readonly noProof?: string;
  /** The checker's command, if it is unchecked because that proved nothing. */
  readonly attempt?: Attempt;
  /** A dismissed finding has this, with the reason that the person gave. */
  readonly dismissal?: { readonly reason?: string };
  /** Why it is unchecked, as a code that `text/review.ts` puts into words. */
  readonly reason?: string;
}

/** An entry of `unchecked` that is no claim: what the check of completeness found missing. */
export interface Gap {
  readonly gap: string;
  readonly reason?: string;
}

export interface ScopeFile {
  readonly path: string;
  readonly status: "reviewed" | "unchanged" | "skipped" | "unread";
  /** Why it is skipped or unread, as a code that `text/review.ts` puts into words. */
  readonly reason?: string;
}

export interface ReviewScope {
  /** What the code was compared with, by the name that the person knows, such as `origin/main`. */
  readonly base?: string;
  /** The commit whose code was read, or on which the uncommitted work lies. */
  readonly head?: string;
  /** The path from the repository's top to the workspace, if that is a subfolder. It ends in a slash. */
  readonly folder?: string;
  /** Under `--fail-on`, the changed files that steer a review, from the repository's top. */
  readonly ruleEdits?: readonly string[];
  readonly files: readonly ScopeFile[];
}

export interface ReviewValue extends Readonly<
  Record<Exclude<FindingList, "unchecked">, readonly ReviewFinding[]>
> {
  readonly unchecked: readonly (ReviewFinding | Gap)[];
  readonly scope: ReviewScope;
}
