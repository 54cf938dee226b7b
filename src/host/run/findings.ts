/** Puts the findings of all of a run's reviews into the one list that the log keeps. */
import { type Findings, MAX_FINDINGS, sortFindings, withoutRepeats } from "../protocol.ts";

export function joinFindings(reviews: readonly Findings[]): Findings {
  const sum = (verdict: keyof Findings["counts"]): number =>
    reviews.reduce((all, { counts }) => all + counts[verdict], 0);
  const tallies = reviews.flatMap((one) => one.reviews ?? []);
  const gaps = reviews.flatMap((one) => one.gaps ?? []).slice(0, MAX_FINDINGS);
  return {
    ...(tallies.length > 0 && { reviews: tallies }),
    counts: { confirmed: sum("confirmed"), unchecked: sum("unchecked"), refuted: sum("refuted") },
    items: sortFindings(withoutRepeats(reviews.flatMap(({ items }) => items))).slice(0, MAX_FINDINGS),
    ...(gaps.length > 0 && { gaps }),
  };
}
