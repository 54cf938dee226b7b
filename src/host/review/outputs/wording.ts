/** The phrases about one finding that several outputs share. */
import type { Language } from "../../protocol.ts";
import { RECEIPT } from "../../text/receipt.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import type { Omission, ReportedClaim, ReportedFinding } from "../result.ts";

export function placeOf({ file, line }: ReportedClaim): string | undefined {
  return file && (line === undefined ? file : `${file}:${line}`);
}

/** What sets a finding apart from a confirmed one, where it is not listed under a heading. */
export function markOf({ list }: ReportedFinding, language: Language): string | undefined {
  const isMarked = list === "unchecked" || list === "older" || list === "dismissed";
  return isMarked ? REVIEW_VIEWS[language].marks[list] : undefined;
}

/** For example `k7m2p4, by reading`. Only the built-in review gives ids, and says how it came to a verdict. */
export function tagsOf({ id, list, isNew, isRemoved }: ReportedFinding, language: Language): string {
  const say = REVIEW_VIEWS[language];
  const tags = [
    id,
    id && list === "confirmed" && say.byReading,
    isNew === false && list !== "fixed" && say.seenBefore,
    isRemoved && say.removedCode,
  ];
  return tags.filter(Boolean).join(RECEIPT[language].comma);
}

export function describeOmission({ kind, text, round, reason }: Omission, language: Language): string {
  const say = REVIEW_STRINGS[language];
  return say.noted(say[kind](text, round), reason && say.reason(reason));
}
