/** What a review knows while it runs: claims, the candidates that they form, and their checks. */
import type { Access, Finding } from "../protocol.ts";
import type { Reason } from "../text/review.ts";
import type { Severity } from "./severity.ts";

export type Verdict = Finding["verdict"];

/** One problem as one finder stated it. */
export interface Claim {
  readonly file: string | undefined;
  readonly line: number | undefined;
  severity: Severity;
  readonly claim: string;
  readonly evidence: string;
  /** The claim in the form in which two are compared. */
  readonly wording: string;
  readonly words: ReadonlySet<string>;
  /** It is "new" until the claim has been to a refuter. */
  status: Verdict | "new";
}

/** What one refuter made of one candidate. */
interface Check {
  readonly verdict: Verdict;
  /** Whether the refuter gave a verdict at all. */
  readonly isGiven: boolean;
  readonly evidence: string;
  /** Why the candidate is unchecked, if it is. */
  readonly reason: Reason;
  readonly agent: string | undefined;
  readonly access: Access;
}

/** One place in the code, with every distinct claim about it. */
export interface Candidate {
  id: string;
  readonly claims: [Claim, ...Claim[]];
  readonly checks: Check[];
}

/** One true claim confirms a candidate. It is refuted only if all of its claims are. */
export function combine(verdicts: readonly Claim["status"][]): Verdict {
  if (verdicts.includes("confirmed")) return "confirmed";
  return verdicts.length > 0 && verdicts.every((one) => one === "refuted") ? "refuted" : "unchecked";
}

export function verdictOf({ claims }: Candidate): Verdict {
  return combine(claims.map(({ status }) => status));
}

export function isAbsolute(file: string): boolean {
  return /^([a-z]:)?\//i.test(file);
}

/** Of the ways in which the claims spell their file, the one that is most likely the path from the root. */
export function fileOf(claims: readonly Claim[]): string | undefined {
  const files = claims.flatMap(({ file }) => file ?? []);
  const plain = files.filter((file) => !isAbsolute(file) && !/^[ab]\//.test(file));
  return plain.sort((a, b) => b.length - a.length)[0] ?? files.sort((a, b) => a.length - b.length)[0];
}
