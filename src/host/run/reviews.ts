/** What a run's rows say of its reviews: the lines that open the receipt, and the verdict of `--fail-on`. */
import {
  describeCounts,
  scopeLines,
  filesInScope,
  type Language,
  type ReviewRow,
  type ReviewTally,
  SEVERITIES,
  type Severity,
  type WorkflowRow,
} from "../protocol.ts";
import { DISMISSAL_STRINGS } from "../text/dismissals.ts";
import { RECEIPT } from "../text/receipt.ts";
import { REVIEW_STRINGS } from "../text/review.ts";
import { REVIEW_VIEWS } from "../text/review-views.ts";
import { lastAttempts, repeatsCalls } from "./attempts.ts";
import { fixLines } from "./fixes.ts";
import type { Summary } from "./summary.ts";

export interface GateVerdict {
  readonly failOn: Severity;
  /** `undecided` is an incomplete run with no finding that fails. */
  readonly result: "passed" | "failed" | "undecided";
  /** How many findings at `failOn` or above are confirmed or unchecked. */
  readonly findings: number;
}

/** The run's workflows, less those that a later one has taken over. A review that is repeated gives its findings again. */
export function standingWorkflows({ run, attempts }: Summary): readonly WorkflowRow[] {
  const { scripts } = lastAttempts(run.workflows ?? [], attempts);
  return scripts.filter(
    (script, index) =>
      !scripts
        .slice(index + 1)
        .some((later) => (later.reviews ?? later.fixes) && repeatsCalls(later, script)),
  );
}

export const reviewsOf = (summary: Summary): ReviewRow[] =>
  standingWorkflows(summary).flatMap(({ reviews = [] }) => reviews);

/** There is none without `--fail-on`. */
export function gateVerdictOf(summary: Summary): GateVerdict | undefined {
  const { failOn } = summary.run;
  if (failOn === undefined) return undefined;
  const tallies = reviewsOf(summary);
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  const findings = tallies
    .flatMap(({ open }) => failing.map((severity) => open[severity]))
    .reduce((sum, count) => sum + count, 0);
  if (findings > 0) return { failOn, result: "failed", findings };
  // A review whose value was lost has passed nothing.
  return { failOn, result: summary.isComplete && tallies.length > 0 ? "passed" : "undecided", findings };
}

export function gateLines(summary: Summary, language: Language): string[] {
  const verdict = summary.run.endedAt === undefined ? undefined : gateVerdictOf(summary);
  return verdict ? [REVIEW_VIEWS[language].gate[verdict.result](verdict.failOn, verdict.findings)] : [];
}

/** What was found, with a warning wherever a count of nothing could be taken for a clean result. */
function countsLines(tally: ReviewTally, language: Language): string[] {
  const { scope, counts, reproduced, noProof } = tally;
  if (scope && filesInScope(scope) === 0 && Object.values(counts).every((count) => count === 0)) return [];
  const warning = scope?.unread ? [REVIEW_VIEWS[language].notAllRead(scope.unread)] : [];
  const line = [describeCounts(tally, language), ...warning].join(RECEIPT[language].gap);
  if (reproduced === undefined) return [line];
  const why = noProof && REVIEW_STRINGS[language].reason(noProof);
  return [line, REVIEW_VIEWS[language].proofCounts(reproduced, counts.confirmed - reproduced, why)];
}

/** For each review that says what it read: that, and what it found. */
export function reviewLines(tallies: readonly ReviewTally[], language: Language): string[] {
  return tallies
    .filter(({ scope }) => scope)
    .flatMap((tally) => [...scopeLines(tally, language), ...countsLines(tally, language)]);
}

export function openingOfReceipt(summary: Summary, language: Language): string[] {
  const fixes = standingWorkflows(summary).flatMap((script) => script.fixes ?? []);
  const { dismissedIds } = summary.run;
  return [
    ...reviewLines(reviewsOf(summary), language),
    ...gateLines(summary, language),
    ...fixes.flatMap((fix) => fixLines(fix, language)),
    ...(dismissedIds ? [DISMISSAL_STRINGS[language].since(dismissedIds)] : []),
  ];
}
