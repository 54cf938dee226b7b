/** Gathers what the outputs for CI say of a run's reviews. Every path in it is from the repository's top. */
import type { FindingList, Language, ReviewTally } from "../../protocol.ts";
import { gateLines, gateVerdictOf } from "../../run/reviews.ts";
import type { Summary } from "../../run/summary.ts";
import { oneLine } from "../../text/format.ts";
import { RECEIPT } from "../../text/receipt.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import { digestOf } from "../digest.ts";
import {
  filesWith,
  openFindings,
  readReview,
  type ReportedFinding,
  type ReportedReview,
  tallyOf,
} from "../result.ts";
import { bySeverity } from "../severity.ts";
import { basisOf, describeOmission, markOf } from "./wording.ts";

const MAX_CLAIM_CHARS = 1_000;

export interface CiFinding extends ReportedFinding {
  /** The claim on one line, marked unless it is confirmed. */
  readonly message: string;
  /** The same with what its verdict rests on, for an output that has no tags beside it. */
  readonly fullMessage: string;
  /** It stays the same from one review to the next, and no two findings of a report share it. */
  readonly fingerprint: string;
}

export interface CiReport {
  readonly language: Language;
  readonly isComplete: boolean;
  readonly hasGate: boolean;
  /** The verdict of `--fail-on`, once the run has ended. */
  readonly gateLines: readonly string[];
  readonly tallies: readonly ReviewTally[];
  /** The confirmed and the unchecked ones together, the most severe first. */
  readonly open: readonly CiFinding[];
  readonly older: readonly CiFinding[];
  readonly dismissed: readonly CiFinding[];
  readonly fixed: readonly CiFinding[];
  readonly omissions: readonly string[];
  readonly unread: readonly { readonly path: string; readonly message: string }[];
  readonly ruleEdits: readonly string[];
}

export function fingerprintOf(...parts: readonly unknown[]): string {
  return digestOf(parts);
}

const fromTop = ({ scope }: ReportedReview, path: string): string => (scope?.folder ?? "") + path;

/** There is none if no value is a review. */
export function ciReportOf(
  values: readonly unknown[],
  summary: Summary,
  language: Language,
): CiReport | undefined {
  const reviews = values.flatMap((value) => readReview(value) ?? []);
  if (reviews.length === 0) return undefined;
  const say = REVIEW_STRINGS[language];
  const seen = new Map<string, number>();

  function toCiFinding(review: ReportedReview, finding: ReportedFinding): CiFinding {
    const file = finding.file && fromTop(review, finding.file);
    const identity = fingerprintOf(file, finding.id ?? finding.claim);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const [claim, mark] = [oneLine(finding.claim, MAX_CLAIM_CHARS), markOf(finding, language)];
    const marks = [mark, basisOf(finding, language)].filter(Boolean).join(RECEIPT[language].comma);
    const fingerprint = fingerprintOf(identity, seen.get(identity));
    return {
      ...finding,
      file,
      message: say.noted(claim, mark),
      fullMessage: say.noted(claim, marks),
      fingerprint,
    };
  }
  const gather = (list: FindingList | "open"): CiFinding[] =>
    bySeverity(
      reviews.flatMap((review) =>
        (list === "open" ? openFindings(review) : review[list]).map((one) => toCiFinding(review, one)),
      ),
    );

  return {
    language,
    isComplete: summary.isComplete,
    hasGate: gateVerdictOf(summary) !== undefined,
    gateLines: gateLines(summary, language),
    tallies: reviews.map(tallyOf),
    open: gather("open"),
    older: gather("older"),
    dismissed: gather("dismissed"),
    fixed: gather("fixed"),
    omissions: reviews.flatMap(({ omissions }) => omissions.map((one) => describeOmission(one, language))),
    unread: reviews.flatMap((review) =>
      filesWith(review, "unread").map(({ path, reason }) => ({
        path: fromTop(review, path),
        message: say.noted(REVIEW_VIEWS[language].unreadFile, reason && say.reason(reason)),
      })),
    ),
    ruleEdits: [...new Set(reviews.flatMap(({ scope }) => scope?.ruleEdits ?? []))],
  };
}
