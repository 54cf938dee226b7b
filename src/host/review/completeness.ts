/** Asks one agent what the review has not covered. */
import { completenessBrief } from "./briefs.ts";
import { GAPS } from "./schemas.ts";
import type { ReviewState } from "./state.ts";

export async function checkCompleteness(review: ReviewState): Promise<void> {
  const { reviewers, candidates, notCovered } = review;
  const { outcome, items } = await reviewers.ask(completenessBrief(review, candidates), {
    label: "completeness",
    phase: "Check completeness",
    wantedAccess: ["shell"],
    answer: GAPS,
  });
  for (const gap of items) if (gap.trim()) notCovered.push({ gap: gap.trim() });
  if (outcome !== "done")
    notCovered.push({ gap: "Completeness was not checked.", reason: `agent ${outcome}` });
}
