/** A finding as the board keeps it, which is also how it is stored, and as the review returns it. */
import { createHash } from "node:crypto";
import {
  type Claim,
  type FindingList,
  type Proof,
  type ReviewFinding,
  type Severity,
} from "../../protocol.ts";
import type { Pending, StoredProof } from "../proof/stored.ts";
import { mostSevere } from "../severity.ts";

/** No letter or digit here is easily taken for another. */
const LETTERS = "abcdefghjkmnpqrstuvwxyz";
const DIGITS = "23456789";
const ID_LENGTH = 6;
export const FINDING_ID = /^(?:[a-z]\d){3}$/;

export interface RatedClaim extends Claim {
  id: string;
  severity: Severity;
}

/** Plain JSON. */
export interface StoredFinding extends RatedClaim {
  list: FindingList;
  isNew: boolean;
  /** The claims that a checker took for the same problem. */
  duplicates: RatedClaim[];
  /** The last verdict. A finding that has none is due to be checked. */
  check?: ReviewFinding["check"];
  reason?: string;
  /** The highest severity that a checker gave to a duplicate, while this finding had no verdict. */
  raisedTo?: Severity;
  /** An earlier review found it real, so it is fixed if it is now refuted. */
  wasConfirmed?: true;
  /** It was refuted or fixed in code that has changed since. If it is claimed again, it is checked again. */
  isStale?: true;
  /** While it has this, it is listed as dismissed and nothing is spent on it. This field is never stored. */
  dismissal?: ReviewFinding["dismissal"];
  proof?: StoredProof;
  /** Until that run, the finding is unchecked. */
  pending?: Pending;
  attempt?: ReviewFinding["attempt"];
  noProof?: string;
}

/** The fields of a finding for which no command has been given or run. */
export const NO_PROOF = { proof: undefined, pending: undefined, noProof: undefined, attempt: undefined };

export type ShowProof = (id: string, proof: StoredProof) => Proof;

export const listOf = ({ list, dismissal }: StoredFinding): FindingList => (dismissal ? "dismissed" : list);

export const isOpen = (list: FindingList): boolean =>
  list === "confirmed" || list === "unchecked" || list === "older";

export const hasNoVerdict = ({ list, check }: StoredFinding): boolean => list === "unchecked" && !check;

/** The form in which two claims' words are compared. */
function wordingOf({ claim }: Claim): string {
  return claim
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/\s+/g, " ")
    .replace(/[.。]$/, "");
}

/** Equal for claims that have the same place and the same wording. Removed lines share a number, so their code counts. */
export function keyOf(claim: Claim): string {
  const { file, line, droppedPlace, isRemoved, quote } = claim;
  return JSON.stringify([file, line, droppedPlace, isRemoved && quote, wordingOf(claim)]);
}

/**
 * Letters and digits take turns, so that an id is never a word or a number. It leaves out the line at first, so
 * that a review with no memory gives the same id to the same claim about code that has moved.
 */
export function newId(claim: Claim, isTaken: (id: string) => boolean): string {
  for (let attempt = 0; ; attempt += 1) {
    const seed = [claim.file, claim.quote?.trim(), wordingOf(claim), attempt && [keyOf(claim), attempt]];
    const bytes = createHash("sha256").update(JSON.stringify(seed)).digest().subarray(0, ID_LENGTH);
    const id = Array.from(bytes, (byte, index) => {
      const marks = index % 2 === 0 ? LETTERS : DIGITS;
      return marks[byte % marks.length];
    }).join("");
    if (!isTaken(id)) return id;
  }
}

/** Until a finding is settled, it counts as severe as any of its claims. */
export function severityOf(finding: StoredFinding): Severity {
  return mostSevere([finding, ...(finding.list === "unchecked" ? finding.duplicates : [])]).severity;
}

function claimOf({ file, line, quote, isRemoved, droppedPlace, claim, evidence }: Claim): Claim {
  return withoutUndefined({ file, line, quote, isRemoved, droppedPlace, claim, evidence });
}

function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  // Only optional fields can be undefined.
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

export function toReviewFinding(finding: StoredFinding, show?: ShowProof): ReviewFinding {
  const {
    id,
    isNew,
    duplicates,
    check,
    proof,
    noProof,
    attempt,
    dismissal,
    reason = "not reached",
  } = finding;
  const list = listOf(finding);
  const isProven = proof && (list === "fixed" || (list !== "unchecked" && !proof.isOutdated));
  return withoutUndefined({
    id,
    severity: severityOf(finding),
    ...claimOf(finding),
    isNew,
    otherClaims: duplicates.length > 0 ? duplicates.map(claimOf) : undefined,
    check: check && withoutUndefined(check),
    proof: isProven ? show?.(id, proof) : undefined,
    noProof,
    attempt,
    dismissal: dismissal && withoutUndefined(dismissal),
    reason: list === "unchecked" ? reason : undefined,
  });
}

export function byPlace(a: RatedClaim, b: RatedClaim): number {
  const byText = (x = "", y = ""): number => Number(x > y) - Number(x < y);
  return byText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || byText(a.id, b.id);
}
