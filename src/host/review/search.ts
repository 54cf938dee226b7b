/** Searches for problems: one finder for each angle, in one round at depth `high` and in several at `ultra`. */
import { clip } from "../text/format.ts";
import { planBatches } from "./batches.ts";
import { findBrief } from "./briefs.ts";
import { checkAffordable } from "./checks.ts";
import { readClaim } from "./claims.ts";
import { addClaim } from "./grouping.ts";
import { FINDINGS } from "./schemas.ts";
import type { ReviewState } from "./state.ts";

const MAX_ROUNDS = 10;
const ENDED_EARLY = "The search ended before two rounds in a row had found nothing new.";

export async function search(review: ReviewState): Promise<void> {
  const { angles, depth, reviewers, candidates, notCovered } = review;
  // A third of the agents is kept for the refuters, however many angles were asked for.
  const room = Math.max(1, Math.floor((reviewers.left() * 2) / 3));
  const open = new Set(angles.slice(0, room));
  for (const angle of angles.slice(room)) notCovered.push({ angle, reason: "allowance spent" });

  const failedBefore = new Set<string>();
  let quietRounds = 0;
  for (let round = 1; round <= MAX_ROUNDS; round += 1) {
    // One round's new candidates are refuted while the next round searches. Claims that join a
    // candidate after its check wait for the last pass, so that one agent can take them all.
    const batches = planBatches(candidates.filter(({ checks }) => checks.length === 0));
    // A round must leave enough to check what is waiting, and as much again for what it finds itself.
    if (round > 1 && reviewers.left() < open.size + batches.length + planBatches(candidates).length) {
      notCovered.push({ gap: ENDED_EARLY, reason: "allowance spent" });
      return;
    }
    const [, answers] = await Promise.all([
      checkAffordable(review, batches),
      Promise.all([...open].map((angle) => find(review, angle, round))),
    ]);

    const known = candidates.length;
    for (const item of answers.flatMap(({ items }) => items)) addClaim(candidates, readClaim(item));
    review.log(`Round ${round}: ${candidates.length - known} new candidates, ${candidates.length} in all.`);

    let failures = 0;
    for (const { angle, outcome } of answers) {
      if (outcome === "done") continue;
      failures += 1;
      // An angle gets a second chance, and is then given up.
      if (failedBefore.has(angle)) open.delete(angle);
      failedBefore.add(angle);
      notCovered.push({ angle, round: depth === "ultra" ? round : undefined, reason: `agent ${outcome}` });
    }

    quietRounds = candidates.length === known && failures === 0 ? quietRounds + 1 : 0;
    if (depth === "high" || quietRounds === 2 || failures === answers.length) return;
  }
  notCovered.push({ gap: ENDED_EARLY, reason: "round limit reached" });
}

async function find({ task, depth, reviewers, candidates }: ReviewState, angle: string, round: number) {
  const name = clip(angle.replace(/[:：\n].*/s, ""), 40);
  const result = await reviewers.ask(findBrief(task, angle, round, candidates), {
    label: depth === "ultra" ? `find ${name} (round ${round})` : `find ${name}`,
    phase: "Find",
    wantedAccess: ["shell"],
    answer: FINDINGS,
  });
  return { ...result, angle };
}
