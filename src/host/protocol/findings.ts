/** A review's findings, as the page shows them. */

export interface Finding {
  readonly verdict: "confirmed" | "refuted" | "unchecked";
  readonly severity: "critical" | "high" | "medium" | "low";
  readonly file?: string;
  readonly line?: number;
  readonly claim: string;
  /** Cut to 1,000 characters. */
  readonly evidence: string;
  /** The id of the member that checked it. */
  readonly checkedBy?: string;
}

export interface Findings {
  readonly counts: Readonly<Record<Finding["verdict"], number>>;
  /** The first 50: confirmed, then unchecked, then refuted, each by severity. */
  readonly items: readonly Finding[];
}
