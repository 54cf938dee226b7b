/** Has refuters check candidates, and records their verdicts. */
import type { AgentResult } from "../workflow/sandbox/messages.ts";
import type { Batch } from "./batches.ts";
import { refuteBrief } from "./briefs.ts";
import { combine } from "./candidates.ts";
import { verdictsSchema } from "./schemas.ts";
import type { ReviewState } from "./state.ts";

/** Goes in waves, because each wave shows better what the next will cost. Returns what it could not afford. */
export async function checkAffordable(review: ReviewState, batches: readonly Batch[]): Promise<Batch[]> {
  const waiting = [...batches];
  while (waiting.length > 0 && review.reviewers.left() >= 1) {
    const wave = waiting.splice(0, review.reviewers.left());
    await Promise.all(wave.map((batch) => checkBatch(review, batch)));
  }
  return waiting;
}

export async function checkBatch(
  { task, reviewers }: ReviewState,
  batch: Batch,
): Promise<AgentResult["outcome"]> {
  const ids = batch.map(({ candidate }) => candidate.id);
  const {
    outcome,
    items,
    access,
    id: agent,
  } = await reviewers.ask(refuteBrief(task, batch), {
    label: `refute ${ids[0]}${ids.length > 1 ? ` +${ids.length - 1}` : ""}`,
    phase: "Refute",
    wantedAccess: ["copy", "shell"],
    answer: verdictsSchema(ids),
  });

  for (const { candidate, claims } of batch) {
    // Some models give a verdict for each claim, under the same id.
    const given = items.filter(({ id }) => id === candidate.id);
    const isGiven = given.length > 0;
    const verdict = combine(given.map((one) => one.verdict));
    for (const claim of claims) claim.status = verdict;
    candidate.checks.push({
      verdict,
      isGiven,
      evidence: given.flatMap((one) => one.evidence?.trim() || []).join("\n"),
      reason: isGiven ? "not settled" : outcome === "done" ? "no verdict" : `agent ${outcome}`,
      agent,
      access,
    });
  }
  return outcome;
}
