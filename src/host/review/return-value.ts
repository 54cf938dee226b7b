/** Builds the value that the review returns. docs/review.md describes it. A field that is undefined is left out of the JSON. */
import type { Note, Reason } from "../text/review.ts";
import { type Candidate, type Claim, fileOf, type Verdict, verdictOf } from "./candidates.ts";
import type { ReportedFinding } from "./result.ts";
import { bySeverity, mostSevere } from "./severity.ts";
import type { NotCovered, ReviewState } from "./state.ts";

interface OtherClaim {
  readonly claim: string;
  readonly evidence?: string;
  readonly line?: number;
  readonly note?: Note;
}

interface ReturnedFinding extends Omit<ReportedFinding, "otherClaims" | "reason"> {
  readonly otherClaims?: readonly OtherClaim[];
  readonly reason?: Reason;
}

interface ReturnValue {
  readonly confirmed: readonly ReturnedFinding[];
  readonly refuted: readonly ReturnedFinding[];
  readonly unchecked: readonly (ReturnedFinding | NotCovered)[];
}

/** The most severe claim that has the candidate's verdict leads, and the rest follow. */
function toFinding(candidate: Candidate): ReturnedFinding {
  const verdict = verdictOf(candidate);
  const hasVerdict = ({ status }: Claim): boolean =>
    status === verdict || (verdict === "unchecked" && status === "new");
  const lead = mostSevere(candidate.claims.filter(hasVerdict));
  const others = candidate.claims.filter((claim) => claim !== lead);
  const check = candidate.checks.findLast((one) => one.verdict === verdict);
  const describeOther = (other: Claim): OtherClaim => ({
    claim: other.claim,
    evidence: other.evidence === lead.evidence ? undefined : other.evidence,
    line: other.line === lead.line ? undefined : other.line,
    note: hasVerdict(other) ? undefined : other.status === "refuted" ? "refuted" : "not checked on its own",
  });
  return {
    severity: lead.severity,
    file: fileOf(candidate.claims),
    line: lead.line,
    claim: lead.claim,
    evidence: lead.evidence,
    otherClaims: others.length > 0 ? others.map(describeOther) : undefined,
    check: check?.isGiven
      ? { evidence: check.evidence, agent: check.agent, access: check.access }
      : undefined,
    reason: verdict === "unchecked" ? (check?.reason ?? "allowance spent") : undefined,
  };
}

export function returnValueOf({ candidates, notCovered }: ReviewState): ReturnValue {
  const withVerdict = (verdict: Verdict): ReturnedFinding[] =>
    bySeverity(candidates.filter((one) => verdictOf(one) === verdict).map(toFinding));
  return {
    confirmed: withVerdict("confirmed"),
    refuted: withVerdict("refuted"),
    unchecked: [...withVerdict("unchecked"), ...notCovered],
  };
}
