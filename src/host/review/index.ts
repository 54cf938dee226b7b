/** The built-in review: it finds problems from several angles, groups them by place, and tries to refute each. */
import type { BuiltInWorkflow } from "../workflow/sandbox/built-in.ts";
import { readArguments } from "./arguments.ts";
import { planBatches } from "./batches.ts";
import { checkAffordable, checkBatch } from "./checks.ts";
import { checkCompleteness } from "./completeness.ts";
import { returnValueOf } from "./return-value.ts";
import { Reviewers } from "./reviewers.ts";
import { search } from "./search.ts";
import type { ReviewState } from "./state.ts";

export const REVIEW: BuiltInWorkflow = {
  name: "review",
  description: "Find problems from several angles, then try to refute each one",

  async run(scope) {
    const request = readArguments(scope.args, scope.workflow.level);
    const checksCompleteness = request.depth === "ultra";
    const reviewers = new Reviewers(scope, checksCompleteness ? 1 : 0);
    const review: ReviewState = { ...request, reviewers, candidates: [], notCovered: [], log: scope.log };

    await search(review);
    const leftOver = await checkAffordable(review, planBatches(review.candidates));
    if (checksCompleteness) await checkCompleteness(review);
    // Whatever the plan has not spent goes to the rest. If a limit ends one of these agents, the run
    // counts as incomplete, and so it can be resumed.
    for (const batch of leftOver) if ((await checkBatch(review, batch)) !== "done") break;
    return returnValueOf(review);
  },
};
