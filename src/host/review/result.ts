/** Recognises the return value of a review, and gives its findings as the page shows them. */
import { type Finding, type Findings, isRecord, type Language } from "../protocol.ts";
import { clip } from "../text/format.ts";
import { REVIEW_STRINGS } from "../text/review.ts";

type Verdict = Finding["verdict"];

/** In the order in which a person wants to read them. */
export const VERDICTS = ["confirmed", "unchecked", "refuted"] as const;
const SEVERITIES = ["critical", "high", "medium", "low"] as const;

const MAX_FINDINGS = 50;
const MAX_CHARS = 1000;

export interface Claim {
  readonly claim: string;
  readonly evidence: string;
  readonly line?: number;
  /** Present if the claim does not share its candidate's verdict. */
  readonly note?: string;
}

export interface Candidate extends Claim {
  readonly severity: Finding["severity"];
  readonly file?: string;
  readonly otherClaims: readonly Claim[];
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

export interface Review extends Readonly<Record<Verdict, readonly Candidate[]>> {
  readonly omissions: readonly Omission[];
}

type Item = Readonly<Record<string, unknown>>;

const textIn = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value.toWellFormed() : undefined;
const countIn = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isInteger(value) && value > 0 ? value : undefined;
const hasClaim = (item: unknown): item is Item => isRecord(item) && textIn(item.claim) !== undefined;

function readClaim(item: Item): Claim {
  return {
    claim: textIn(item.claim) ?? "",
    evidence: textIn(item.evidence) ?? "",
    line: countIn(item.line),
    note: textIn(item.note),
  };
}

function readCandidate(item: Item): Candidate {
  const { check, otherClaims } = item;
  return {
    ...readClaim(item),
    severity: SEVERITIES.find((severity) => severity === item.severity) ?? "medium",
    file: textIn(item.file),
    otherClaims: Array.isArray(otherClaims) ? otherClaims.filter(hasClaim).map(readClaim) : [],
    check: isRecord(check)
      ? { evidence: textIn(check.evidence) ?? "", agent: textIn(check.agent), access: textIn(check.access) }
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
 * The review in a workflow's return value. It goes by shape, so that a person's own copy of the script
 * counts too. A value with an item of any other shape is no review, since that item would go unreported.
 */
export function readReview(value: unknown): Review | undefined {
  if (!isRecord(value)) return undefined;
  const { confirmed, refuted, unchecked } = value;
  if (!Array.isArray(confirmed) || !Array.isArray(refuted) || !Array.isArray(unchecked)) return undefined;
  const isKnown = (item: unknown): boolean => hasClaim(item) || readOmission(item) !== undefined;
  if (!confirmed.every(hasClaim) || !refuted.every(hasClaim) || !unchecked.every(isKnown)) return undefined;

  const candidates = (items: unknown[]): Candidate[] =>
    items
      .filter(hasClaim)
      .map(readCandidate)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return {
    confirmed: candidates(confirmed),
    refuted: candidates(refuted),
    unchecked: candidates(unchecked),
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

function toFinding(verdict: Verdict, candidate: Candidate, language: Language): Finding {
  const say = REVIEW_STRINGS[language];
  const { severity, file, line, claim, evidence, otherClaims, check, reason } = candidate;
  const parts = [
    reason && say.notChecked(say.term(reason)),
    check?.evidence || evidence,
    otherClaims.length > 0 && say.alsoClaimed,
    ...otherClaims.map((other) => `- ${say.noted(other.claim, other.note && say.term(other.note))}`),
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
    evidence: reason ? clip(say.notChecked(say.term(reason)), MAX_CHARS) : "",
  }));
  const items = VERDICTS.flatMap((verdict) => [
    ...review[verdict].slice(0, MAX_FINDINGS).map((candidate) => toFinding(verdict, candidate, language)),
    ...(verdict === "unchecked" ? omitted : []),
  ]);
  return { counts: countsOf(review), items: items.slice(0, MAX_FINDINGS) };
}
