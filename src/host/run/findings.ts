/** Puts the findings of all of a run's reviews into the one list that the page shows. */
import { type Finding, type Findings, MAX_FINDINGS, sortFindings } from "../protocol.ts";

export function joinFindings(reviews: readonly Findings[]): Findings {
  const sum = (verdict: Finding["verdict"]): number =>
    reviews.reduce((all, { counts }) => all + counts[verdict], 0);
  const tallies = reviews.flatMap((one) => one.reviews ?? []);
  return {
    ...(tallies.length > 0 && { reviews: tallies }),
    counts: { confirmed: sum("confirmed"), unchecked: sum("unchecked"), refuted: sum("refuted") },
    items: sortFindings(reviews.flatMap(({ items }) => items)).slice(0, MAX_FINDINGS),
  };
}
