/** The phrases about one finding that several outputs share. */
import type { Language } from "../../protocol.ts";
import { DISMISSAL_STRINGS } from "../../text/dismissals.ts";
import { RECEIPT } from "../../text/receipt.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import type { Omission, ReportedClaim, ReportedFinding } from "../result.ts";

export function placeOf({ file, line }: Pick<ReportedClaim, "file" | "line">): string | undefined {
  return file && (line === undefined ? file : `${file}:${line}`);
}

/** What sets a finding apart from a confirmed one, where it is not listed under a heading. */
export function markOf({ list }: ReportedFinding, language: Language): string | undefined {
  const isMarked = list === "unchecked" || list === "older" || list === "dismissed";
  return isMarked ? REVIEW_VIEWS[language].marks[list] : undefined;
}

/** What a verdict rests on. Only the built-in review, which gives ids, says that. */
export function basisOf({ id, list, proof }: ReportedFinding, language: Language): string | undefined {
  const say = REVIEW_VIEWS[language];
  if (id && (list === "confirmed" || list === "older")) return proof ? say.reproduced : say.byReading;
  return id && list === "fixed" && proof ? say.proofPasses : undefined;
}

/** For example `k7m2p4, by reading`. */
export function tagsOf(finding: ReportedFinding, language: Language): string {
  const { id, list, isNew, isRemoved, dismissedFor } = finding;
  const say = REVIEW_VIEWS[language];
  const tags = [
    id,
    basisOf(finding, language),
    isNew === false && list !== "fixed" && say.seenBefore,
    isRemoved && say.removedCode,
    dismissedFor && DISMISSAL_STRINGS[language].reason(dismissedFor),
  ];
  return tags.filter(Boolean).join(RECEIPT[language].comma);
}

export function describeOmission({ kind, text, round, reason }: Omission, language: Language): string {
  const say = REVIEW_STRINGS[language];
  return say.noted(say[kind](text, round), reason && say.reason(reason));
}
