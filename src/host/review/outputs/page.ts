/** Gives a review's findings as the page shows them. */
import {
  type Excerpt,
  type Finding,
  FINDING_LISTS,
  type FindingBody,
  type FindingRow,
  type Findings,
  type Language,
  MAX_FINDINGS,
  sortFindings,
  type UnreadFile,
} from "../../protocol.ts";
import { clip } from "../../text/format.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import { filesWith, type ReportedFinding, type ReportedReview, tallyOf } from "../result.ts";
import { describeOmission, placeOf } from "./wording.ts";
import { FINDING_ID } from "../findings/finding.ts";

const MAX_ROW_CHARS = 300;
const MAX_KEPT_CHARS = 1000;

export const findingsIn = (review: ReportedReview): ReportedFinding[] =>
  FINDING_LISTS.flatMap((list) => review[list]);

export function rowOf(finding: ReportedFinding): Omit<FindingRow, "key"> {
  const { id = "", list, severity, file, line, claim, isNew, proof } = finding;
  return {
    // A script's own ids mean nothing to the commands, and could be any text.
    ...(FINDING_ID.test(id) && { id, ...(proof && { hasProof: true }) }),
    verdict: list,
    severity,
    ...(file !== undefined && { file: clip(file, MAX_KEPT_CHARS) }),
    ...(line !== undefined && { line }),
    claim: clip(claim, MAX_ROW_CHARS),
    ...(isNew !== undefined && { isNew }),
  };
}

export function bodyOf(finding: ReportedFinding, language: Language, code?: Excerpt): FindingBody {
  const [say, views] = [REVIEW_STRINGS[language], REVIEW_VIEWS[language]];
  const { claim, evidence, quote, isRemoved, check, proof, attempt, dismissedFor } = finding;
  const { reason, noProof, droppedPlace } = finding;
  const notes = [
    reason && say.notChecked(say.reason(reason)),
    noProof && views.proof.none(say.reason(noProof)),
    droppedPlace && views.droppedPlace(droppedPlace),
  ].flatMap((note) => note || []);
  const otherClaims = finding.otherClaims.map((other) =>
    say.noted(other.claim, other.note ? say.note(other.note) : placeOf(other)),
  );
  return { claim, evidence, notes, dismissedFor, code, quote, isRemoved, check, otherClaims, proof, attempt };
}

export const gapsOf = ({ omissions }: ReportedReview, language: Language): string[] =>
  omissions.map((one) => clip(describeOmission(one, language), MAX_KEPT_CHARS));

/** The unread ones come first. */
export function unreadFilesOf(review: ReportedReview, language: Language): UnreadFile[] {
  return (["unread", "skipped"] as const).flatMap((status) =>
    filesWith(review, status).map(({ path, reason }) => ({
      path,
      status,
      reason: reason && REVIEW_STRINGS[language].reason(reason),
    })),
  );
}

function keptOf(finding: ReportedFinding, language: Language): Finding {
  const { claim, notes = [], evidence, check, otherClaims = [] } = bodyOf(finding, language);
  const parts = [
    ...notes,
    check?.evidence || evidence,
    otherClaims.length > 0 && REVIEW_STRINGS[language].alsoClaimed,
    ...otherClaims.map((other) => `- ${other}`),
  ];
  return {
    ...rowOf(finding),
    claim: clip(claim, MAX_KEPT_CHARS),
    evidence: clip(parts.filter(Boolean).join("\n"), MAX_KEPT_CHARS),
    ...(check?.agent !== undefined && { checkedBy: clip(check.agent, MAX_KEPT_CHARS) }),
  };
}

/** What the log keeps: the counts of all findings, and the most severe of them. */
export function findingsOf(review: ReportedReview, language: Language): Findings {
  const { confirmed, refuted, unchecked, scope } = review;
  const items = FINDING_LISTS.flatMap((list) => review[list].slice(0, MAX_FINDINGS));
  const gaps = gapsOf(review, language).slice(0, MAX_FINDINGS);
  return {
    counts: { confirmed: confirmed.length, refuted: refuted.length, unchecked: unchecked.length },
    items: sortFindings(items.map((finding) => keptOf(finding, language))).slice(0, MAX_FINDINGS),
    ...(gaps.length > 0 && { gaps }),
    ...(scope && { reviews: [tallyOf(review)] }),
  };
}
