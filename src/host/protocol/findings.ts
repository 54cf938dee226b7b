/** A review's findings, as the page shows them. */
import { SEVERITIES, type Severity } from "./review.ts";
import type { ReviewTally } from "./review-tally.ts";

export interface Finding {
  readonly id?: string;
  readonly verdict: "confirmed" | "refuted" | "unchecked";
  readonly severity: Severity;
  readonly file?: string;
  readonly line?: number;
  readonly claim: string;
  /** Cut to 1,000 characters. */
  readonly evidence: string;
  /** The id of the member that checked it. */
  readonly checkedBy?: string;
}

/** In the order in which a person wants to read them. */
export const VERDICTS = ["confirmed", "unchecked", "refuted"] as const;
export const MAX_FINDINGS = 50;

/** The most severe first. A refuted finding is no problem, so it follows all the others. */
export function sortFindings(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) =>
      Number(a.verdict === "refuted") - Number(b.verdict === "refuted") ||
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict),
  );
}

export interface Findings {
  readonly counts: Readonly<Record<Finding["verdict"], number>>;
  /** At most 50. */
  readonly items: readonly Finding[];
  /** One for each review that says what it read. */
  readonly reviews?: readonly ReviewTally[];
}
