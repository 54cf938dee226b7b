/** Plans which refuter checks which candidates. */
import { type Candidate, type Claim, fileOf, verdictOf } from "./candidates.ts";
import { bySeverity, mostSevere, type Severity } from "./severity.ts";

const CANDIDATES_PER_REFUTER = 6;
/** If a pass would need more refuters than this, files with few candidates share one. */
const MANY_REFUTERS = 16;

/** A candidate that needs a check, with those of its claims that have not been refuted. */
export interface DueCheck {
  readonly candidate: Candidate;
  readonly claims: readonly Claim[];
  readonly severity: Severity;
}

/** The work of one refuter. */
export type Batch = DueCheck[];

/** Splits the candidates that have new claims into one batch for each refuter, the most severe first. */
export function planBatches(candidates: readonly Candidate[]): Batch[] {
  const due = candidates
    .filter((one) => verdictOf(one) !== "confirmed" && one.claims.some(({ status }) => status === "new"))
    .map((candidate): DueCheck => {
      const claims = bySeverity(candidate.claims.filter(({ status }) => status !== "refuted"));
      return { candidate, claims, severity: mostSevere(claims).severity };
    });
  const batches = batchesByFile(bySeverity(due));
  return batches.length <= MANY_REFUTERS ? batches : joinSmall(batches);
}

function batchesByFile(due: readonly DueCheck[]): Batch[] {
  const batches: Batch[] = [];
  const latestOfFile = new Map<string | undefined, Batch>();
  for (const check of due) {
    const file = fileOf(check.claims);
    const latest = latestOfFile.get(file);
    if (latest && latest.length < CANDIDATES_PER_REFUTER) latest.push(check);
    else {
      const batch = [check];
      batches.push(batch);
      latestOfFile.set(file, batch);
    }
  }
  return batches;
}

function joinSmall(batches: readonly Batch[]): Batch[] {
  const joined: Batch[] = [];
  for (const batch of batches) {
    const last = joined.at(-1);
    if (last && last.length + batch.length <= CANDIDATES_PER_REFUTER) last.push(...batch);
    else joined.push(batch);
  }
  return joined;
}
