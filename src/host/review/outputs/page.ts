/** Gives a review's findings as the page shows them. */
import {
  type Finding,
  type Findings,
  type Language,
  MAX_FINDINGS,
  sortFindings,
  VERDICTS,
} from "../../protocol.ts";
import { clip } from "../../text/format.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { type ReportedFinding, type ReportedReview, tallyOf } from "../result.ts";
import { tagsOf } from "./wording.ts";

const MAX_CHARS = 1000;

function toPageFinding(verdict: Finding["verdict"], finding: ReportedFinding, language: Language): Finding {
  const say = REVIEW_STRINGS[language];
  const { id, severity, file, line, claim, evidence, otherClaims, check, reason } = finding;
  const parts = [
    tagsOf(finding, language),
    reason && say.notChecked(say.reason(reason)),
    check?.evidence || evidence,
    otherClaims.length > 0 && say.alsoClaimed,
    ...otherClaims.map((other) => `- ${say.noted(other.claim, other.note && say.note(other.note))}`),
  ];
  return {
    ...(id !== undefined && { id }),
    verdict,
    severity,
    ...(file !== undefined && { file: clip(file, MAX_CHARS) }),
    ...(line !== undefined && { line }),
    claim: clip(claim, MAX_CHARS),
    evidence: clip(parts.filter(Boolean).join("\n"), MAX_CHARS),
    ...(check?.agent !== undefined && { checkedBy: clip(check.agent, MAX_CHARS) }),
  };
}

/** The counts of all findings, and the most severe of them. */
export function findingsOf(review: ReportedReview, language: Language): Findings {
  const say = REVIEW_STRINGS[language];
  const omitted = review.omissions.map(({ kind, text, round, reason }): Finding => ({
    verdict: "unchecked",
    severity: "medium",
    claim: clip(say[kind](text, round), MAX_CHARS),
    evidence: reason ? clip(say.notChecked(say.reason(reason)), MAX_CHARS) : "",
  }));
  const items = VERDICTS.flatMap((verdict) =>
    review[verdict].slice(0, MAX_FINDINGS).map((finding) => toPageFinding(verdict, finding, language)),
  );
  const tally = tallyOf(review);
  const { confirmed, refuted, unchecked } = tally.counts;
  return {
    counts: { confirmed, refuted, unchecked },
    items: sortFindings([...items, ...omitted]).slice(0, MAX_FINDINGS),
    ...(tally.scope && { reviews: [tally] }),
  };
}
