/** Groups claims about the same place into one candidate, so that each place is checked once. */
import { type Candidate, type Claim, fileOf, isAbsolute } from "./candidates.ts";
import { isMoreSevere } from "./severity.ts";

/** Claims are at about the same place if their lines are at most this far apart. */
const NEAR_LINES = 4;

/** Adds the claim to the nearest candidate at its place, or else as a new candidate. */
export function addClaim(candidates: Candidate[], claim: Claim): void {
  const distance = ({ claims: [first] }: Candidate): number =>
    first.line && claim.line ? Math.abs(first.line - claim.line) : 0;
  const [candidate] = candidates
    .filter((one) => isSamePlace(one, claim))
    .sort((a, b) => distance(a) - distance(b));
  if (!candidate) {
    const place = placeOf([claim]);
    const others = claim.file ? 0 : candidates.filter(({ claims }) => !claims[0].file).length;
    candidates.push({ id: others ? `${place} ${others + 1}` : place, claims: [claim], checks: [] });
    return;
  }
  const same = candidate.claims.find(({ wording }) => wording === claim.wording);
  if (!same) candidate.claims.push(claim);
  else if (isMoreSevere(claim, same)) same.severity = claim.severity;

  // The new claim may spell the path better. An id must stay unique all the same.
  const place = placeOf(candidate.claims);
  if (claim.file && !candidates.some(({ id }) => id === place)) candidate.id = place;
}

function placeOf(claims: Candidate["claims"]): string {
  return [fileOf(claims) ?? "general", claims[0].line].filter(Boolean).join(":");
}

function isSamePlace({ claims }: Candidate, claim: Claim): boolean {
  const [first] = claims;
  // With no file, only the wording can show that two claims are one.
  if (!first.file || !claim.file) return first.file === claim.file && likeness(first, claim) >= 0.75;
  // Every claim must be near, or a chain of claims could swallow a whole file.
  const isNear = ({ line }: Claim): boolean =>
    line && claim.line ? Math.abs(line - claim.line) <= NEAR_LINES : line === claim.line;
  return isNear(first) && isSameFile(first, claim) && claims.every(isNear);
}

function isSameFile(first: Claim, second: Claim): boolean {
  const [a = "", b = ""] = [first.file, second.file];
  if (a === b) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (!long.endsWith(`/${short}`)) return false;
  // "orders.py" may be short for "shop/orders.py", or another file. The wording decides.
  return (
    isAbsolute(long) || long === `a/${short}` || long === `b/${short}` || likeness(first, second) >= 0.25
  );
}

/** The share of their words that two claims have in common, from 0 to 1. */
function likeness({ words: a }: Claim, { words: b }: Claim): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared === a.size && shared === b.size ? 1 : shared / (a.size + b.size - shared);
}
