/** Recognises the return value of a review, and gives its findings as the page shows them. */
import { type Finding, type Findings, isRecord, type Language, MAX_FINDINGS, VERDICTS } from "../protocol.ts";
import { clip, withoutBidi } from "../text/format.ts";
import { REVIEW_STRINGS } from "../text/review.ts";
import type { Verdict } from "./candidates.ts";
import { bySeverity, SEVERITIES, type Severity } from "./severity.ts";

const MAX_CHARS = 1000;
/** What `report.md` shows of a claim, and of evidence. The return value has both whole. */
const MAX_REPORTED_CHARS = 2000;
const MAX_EVIDENCE_CHARS = 20_000;

/** A claim in a return value, as the reports and the page read it. */
export interface ReportedClaim {
  readonly claim: string;
  readonly evidence: string;
  readonly line?: number;
  /** Present if the claim does not share its finding's verdict. */
  readonly note?: string;
}

export interface ReportedFinding extends ReportedClaim {
  readonly severity: Severity;
  readonly file?: string;
  readonly otherClaims: readonly ReportedClaim[];
  readonly check?: { readonly evidence: string; readonly agent?: string; readonly access?: string };
  /** Why it is unchecked. */
  readonly reason?: string;
}

/** An angle that was not searched to its end, or a gap that the completeness check found. */
interface Omission {
  readonly kind: "angle" | "gap";
  readonly text: string;
  readonly round?: number;
  readonly reason?: string;
}

export interface Review extends Readonly<Record<Verdict, readonly ReportedFinding[]>> {
  readonly omissions: readonly Omission[];
}

type Item = Readonly<Record<string, unknown>>;

const textIn = (value: unknown, max = MAX_REPORTED_CHARS): string | undefined =>
  typeof value === "string" && value !== "" ? withoutBidi(clip(value, max)) : undefined;
const countIn = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isInteger(value) && value > 0 ? value : undefined;
const hasClaim = (item: unknown): item is Item => isRecord(item) && textIn(item.claim) !== undefined;

function readReportedClaim(item: Item): ReportedClaim {
  return {
    claim: textIn(item.claim) ?? "",
    evidence: textIn(item.evidence, MAX_EVIDENCE_CHARS) ?? "",
    line: countIn(item.line),
    note: textIn(item.note),
  };
}

function readReportedFinding(item: Item): ReportedFinding {
  const { check, otherClaims } = item;
  return {
    ...readReportedClaim(item),
    severity: SEVERITIES.find((severity) => severity === item.severity) ?? "medium",
    file: textIn(item.file),
    otherClaims: Array.isArray(otherClaims) ? otherClaims.filter(hasClaim).map(readReportedClaim) : [],
    check: isRecord(check)
      ? {
          evidence: textIn(check.evidence, MAX_EVIDENCE_CHARS) ?? "",
          agent: textIn(check.agent),
          access: textIn(check.access),
        }
      : undefined,
    reason: textIn(item.reason),
  };
}

function readOmission(item: unknown): Omission | undefined {
  if (!isRecord(item) || textIn(item.claim) !== undefined) return undefined;
  const kind = textIn(item.angle) === undefined ? "gap" : "angle";
  const text = textIn(item[kind]);
  return text ? { kind, text, round: countIn(item.round), reason: textIn(item.reason) } : undefined;
}

/**
 * The review in a workflow's return value. It goes by shape, so that a person's own script
 * counts too. A value with an item of any other shape is no review, since that item would go unreported.
 */
export function readReview(value: unknown): Review | undefined {
  if (!isRecord(value)) return undefined;
  const { confirmed, refuted, unchecked } = value;
  if (!Array.isArray(confirmed) || !Array.isArray(refuted) || !Array.isArray(unchecked)) return undefined;
  const isKnown = (item: unknown): boolean => hasClaim(item) || readOmission(item) !== undefined;
  if (!confirmed.every(hasClaim) || !refuted.every(hasClaim) || !unchecked.every(isKnown)) return undefined;

  const findings = (items: unknown[]): ReportedFinding[] =>
    bySeverity(items.filter(hasClaim).map(readReportedFinding));
  return {
    confirmed: findings(confirmed),
    refuted: findings(refuted),
    unchecked: findings(unchecked),
    omissions: unchecked.flatMap((item) => readOmission(item) ?? []),
  };
}

export function countsOf(review: Review): Record<Verdict, number> {
  const { confirmed, refuted, unchecked, omissions } = review;
  return {
    confirmed: confirmed.length,
    refuted: refuted.length,
    unchecked: unchecked.length + omissions.length,
  };
}

function toPageFinding(verdict: Verdict, finding: ReportedFinding, language: Language): Finding {
  const say = REVIEW_STRINGS[language];
  const { severity, file, line, claim, evidence, otherClaims, check, reason } = finding;
  const parts = [
    reason && say.notChecked(say.reason(reason)),
    check?.evidence || evidence,
    otherClaims.length > 0 && say.alsoClaimed,
    ...otherClaims.map((other) => `- ${say.noted(other.claim, other.note && say.note(other.note))}`),
  ];
  return {
    verdict,
    severity,
    ...(file !== undefined && { file: clip(file, MAX_CHARS) }),
    ...(line !== undefined && { line }),
    claim: clip(claim, MAX_CHARS),
    evidence: clip(parts.filter(Boolean).join("\n"), MAX_CHARS),
    ...(check?.agent !== undefined && { checkedBy: clip(check.agent, MAX_CHARS) }),
  };
}

/** The counts of all findings, and the first of them: confirmed, then unchecked, then refuted. */
export function findingsOf(review: Review, language: Language): Findings {
  const say = REVIEW_STRINGS[language];
  const omitted = review.omissions.map(({ kind, text, round, reason }): Finding => ({
    verdict: "unchecked",
    severity: "medium",
    claim: clip(say[kind](text, round), MAX_CHARS),
    evidence: reason ? clip(say.notChecked(say.reason(reason)), MAX_CHARS) : "",
  }));
  const items = VERDICTS.flatMap((verdict) => [
    ...review[verdict].slice(0, MAX_FINDINGS).map((finding) => toPageFinding(verdict, finding, language)),
    ...(verdict === "unchecked" ? omitted : []),
  ]);
  return { counts: countsOf(review), items: items.slice(0, MAX_FINDINGS) };
}
