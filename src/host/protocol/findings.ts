/** A review's findings, as the page shows them. */
import { type Attempt, type FindingList, type Proof, SEVERITIES, type Severity } from "./review.ts";
import type { ReviewTally } from "./review-tally.ts";

/** One line of the list. Its body is fetched when it is opened. */
export interface FindingRow {
  /** Names it within its run. */
  readonly key: string;
  /** Only the built-in review gives one, and the commands take it. */
  readonly id?: string;
  readonly verdict: FindingList;
  readonly severity: Severity;
  readonly file?: string;
  readonly line?: number;
  readonly claim: string;
  readonly isNew?: boolean;
  readonly hasProof?: true;
}

/** A finding as the log keeps it, for when the run folder is gone. */
export interface Finding extends Omit<FindingRow, "key"> {
  /** Cut to 1,000 characters. */
  readonly evidence: string;
  /** The id of the member that checked it. */
  readonly checkedBy?: string;
}

/** Some lines of a file as it was reviewed. */
export interface Excerpt {
  /** The number of the first of `lines`. */
  readonly first: number;
  readonly lines: readonly string[];
}

/** Codes have been put into words. */
export interface FindingBody {
  readonly claim: string;
  readonly evidence: string;
  /** Why it is unchecked, has no proof or has no place. */
  readonly notes?: readonly string[];
  readonly dismissedFor?: string;
  readonly code?: Excerpt;
  readonly quote?: string;
  readonly isRemoved?: boolean;
  readonly check?: { readonly evidence?: string; readonly agent?: string };
  readonly otherClaims?: readonly string[];
  readonly proof?: Proof;
  readonly attempt?: Attempt;
}

/** What the log keeps of a run's reviews. */
export interface Findings {
  /** Of all findings. Earlier versions counted and listed a gap as an unchecked one. */
  readonly counts: Readonly<Record<"confirmed" | "unchecked" | "refuted", number>>;
  /** At most `MAX_FINDINGS`. */
  readonly items: readonly Finding[];
  /** The first things that the reviews say they have not covered. */
  readonly gaps?: readonly string[];
  /** One for each review that says what it read. */
  readonly reviews?: readonly ReviewTally[];
}

/** The most that the log keeps, and that one answer to the page holds. */
export const MAX_FINDINGS = 50;

/** `open` is what is confirmed or unchecked, and not low. The page folds the others away. */
export const FINDING_GROUPS = ["open", "low", "older", "dismissed", "fixed", "refuted", "gaps"] as const;
export type FindingGroup = (typeof FINDING_GROUPS)[number];

type Rated = Pick<FindingRow, "verdict" | "severity">;

function groupOf({ verdict, severity }: Rated): FindingGroup {
  if (verdict !== "confirmed" && verdict !== "unchecked") return verdict;
  return severity === "low" ? "low" : "open";
}

/** By group, then the most severe first, and then the confirmed ones. */
export function sortFindings<One extends Rated>(findings: readonly One[]): One[] {
  return findings.toSorted(
    (a, b) =>
      FINDING_GROUPS.indexOf(groupOf(a)) - FINDING_GROUPS.indexOf(groupOf(b)) ||
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.verdict === "unchecked") - Number(b.verdict === "unchecked"),
  );
}

/** A finding that several reviews of a run have is listed once, as the last of them has it. */
export function withoutRepeats<One extends Pick<FindingRow, "id">>(findings: readonly One[]): One[] {
  return [...new Map(findings.map((one) => [one.id ?? one, one])).values()];
}

export interface Slice {
  readonly from: number;
  readonly count: number;
}

export interface FindingSlice {
  readonly counts: Readonly<Record<FindingGroup | "confirmed" | "unchecked", number>>;
  readonly rows: readonly FindingRow[];
  readonly gaps: readonly string[];
}

/** Counts all findings, and gives some of one group. `dismissedIds` have been dismissed since the review. */
export function sliceFindings(
  all: Pick<FindingSlice, "rows" | "gaps">,
  { group, from, count }: Slice & { readonly group: FindingGroup },
  dismissedIds: readonly (string | undefined)[] = [],
): FindingSlice {
  const rows = all.rows.map((row): FindingRow =>
    dismissedIds.includes(row.id) ? { ...row, verdict: "dismissed" } : row,
  );
  const inGroup = (name: FindingGroup): FindingRow[] => rows.filter((row) => groupOf(row) === name);
  const inList = (name: FindingList): number => rows.filter(({ verdict }) => verdict === name).length;
  const sizes = Object.fromEntries(FINDING_GROUPS.map((name) => [name, inGroup(name).length]));
  return {
    counts: {
      ...(sizes as Record<FindingGroup, number>),
      gaps: all.gaps.length,
      confirmed: inList("confirmed"),
      unchecked: inList("unchecked"),
    },
    rows: sortFindings(inGroup(group)).slice(from, from + count),
    gaps: group === "gaps" ? all.gaps.slice(from, from + count) : [],
  };
}

/** A file that a review has not read, with the reason in words. */
export interface UnreadFile {
  readonly path: string;
  readonly status: "skipped" | "unread";
  readonly reason?: string;
}
