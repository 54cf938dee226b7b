/** Gives a run all that is made from a review's value. */
import { isRecord } from "../../protocol.ts";
import type { Presenter } from "../../run/presenter.ts";
import { withoutCredentials } from "../../text/credentials.ts";
import { readReview, tallyOf } from "../result.ts";
import { abridge } from "./abridge.ts";
import { type CiReport, ciReportOf } from "./ci-report.ts";
import { commentOf } from "./comment.ts";
import { codeQualityOf } from "./gitlab.ts";
import { outputLines } from "./lines.ts";
import { findingsOf } from "./page.ts";
import { reviewReport } from "./report.ts";
import { sarifOf } from "./sarif.ts";

/** The files that a review's folder has beside the two reports, each with its writer. */
export const CI_FILES: Readonly<Record<string, (report: CiReport) => string>> = {
  "review.sarif": sarifOf,
  "gl-code-quality.json": codeQualityOf,
  "comment.md": commentOf,
};

export const REVIEW_PRESENTER: Presenter = {
  present(given, language) {
    if (!isRecord(given) || !readReview(given)) return undefined;
    // This comes before any text is shortened, which could cut a credential to a shape that is not recognised.
    const value = withoutCredentials(given);
    const review = readReview(value)!;
    return {
      value,
      tally: tallyOf(review),
      findings: findingsOf(review, language),
      section: (fileOf, isAlone) => reviewReport(review, language, fileOf, isAlone),
      abridged: (room) => abridge(value, review, room),
    };
  },

  linesOf(values, summary, language) {
    const report = ciReportOf(values, summary, language);
    return report ? outputLines(report) : [];
  },

  filesOf(values, summary, language) {
    const report = ciReportOf(values, summary, language);
    const files = report ? Object.entries(CI_FILES).map(([name, write]) => [name, write(report)]) : [];
    return Object.fromEntries(files);
  },
};
