/** The built-in review. Finders read the change in parts, and checkers judge what they claim. */
import type { ReviewValue } from "../protocol.ts";
import { type BuiltInScope, type BuiltInWorkflow, SnapshotLost } from "../workflow/sandbox/built-in.ts";
import type { Snapshot } from "../workflow/sandbox/messages.ts";
import { Reviewers } from "./agents.ts";
import { anglesFor } from "./angles.ts";
import { annexOf } from "./annex.ts";
import { Findings } from "./findings/board.ts";
import { checkWaiting } from "./findings/checks.ts";
import { leavesWork, recall } from "./memory/index.ts";
import { rememberedScope } from "./memory/words.ts";
import { type Preview, previewOf } from "./preview.ts";
import { runPending } from "./proof/pending.ts";
import { Proofs } from "./proof/proofs.ts";
import { inLanguage } from "./refusal.ts";
import { hasScope, readRequest, type ReviewRequest } from "./request.ts";
import { shortfallsOf, valueOf } from "./return-value.ts";
import type { Review } from "./review.ts";
import { askForScope } from "./scope-agent.ts";
import { openChange, type Surveyed } from "./scope/index.ts";
import { Completeness } from "./search/completeness.ts";
import { Search } from "./search/index.ts";

export const REVIEW: BuiltInWorkflow = {
  name: "review",
  description: "Find problems from several angles, then try to refute each one",
  run: (scope) => inLanguage(scope.language, runReview(scope)),
};

async function withScope(scope: BuiltInScope, request: ReviewRequest): Promise<ReviewRequest> {
  if (request.task === "" || hasScope(request.scope)) return request;
  return { ...request, scope: await rememberedScope(scope, request, () => askForScope(scope, request.task)) };
}

async function runReview(scope: BuiltInScope): Promise<ReviewValue | { preview: Preview }> {
  const asked = readRequest(scope.args, { level: scope.workflow.level, isTyped: scope.isTyped });
  if (asked.preview) return { preview: await previewOf(scope, asked) };
  const request = await withScope(scope, asked);
  return reviewOnce(scope, asked, request).catch((error: unknown) => {
    if (!(error instanceof SnapshotLost)) throw error;
    return reviewOnce(scope, asked, request, error.snapshot);
  });
}

/** If a snapshot was lost after the first finders had started, the next is made before any does, or none is used. */
async function reviewOnce(
  scope: BuiltInScope,
  asked: ReviewRequest,
  request: ReviewRequest,
  lostSnapshot?: Snapshot,
): Promise<ReviewValue> {
  const change = await openChange(request, scope.workspace, scope.signal, {
    needsAgents: (inPlace) => leavesWork(scope, request, inPlace),
    startsEarly: lostSnapshot === undefined,
    // Only `answerReview` hands this workflow anything.
    surveyed: scope.prepared as Surveyed | undefined,
  });
  const findings = new Findings(change, [change.snapshot?.cwd ?? [], scope.workspace.folder].flat());
  const memory = await recall(scope, { request, change, findings });
  const review: Review = {
    task: request.task,
    depth: request.depth,
    angles: anglesFor(request, [...new Set([...change.files, ...memory.toRead])]),
    language: scope.language,
    change,
    findings,
    reviewers: new Reviewers(scope, { snapshot: change.snapshot, lostSnapshot, basis: memory.basis }),
    proofs: new Proofs(scope, change),
    log: scope.log,
    progressed() {
      scope.report(value);
      memory.save({ finished: search.finished() });
    },
  };
  const search = new Search(review, memory.toRead, memory.progress);
  const completeness = new Completeness(review, memory.progress);
  const value = (): ReviewValue =>
    valueOf(review, [...search.files(), ...memory.unchanged], [...search.gaps(), ...completeness.gaps()]);
  const annex = annexOf(asked, findings);

  try {
    scope.show(() => ({ parts: search.parts(), annex: annex() }));
    scope.report(value);
    review.reviewers.reserved = request.depth === "ultra" ? 1 : 0;
    await runPending(review, findings.all());
    await search.run();
    await checkWaiting(review);
    review.reviewers.reserved = 0;
    if (request.depth === "ultra") await completeness.check(value().scope.files);
    await checkWaiting(review, { spendsRest: true });
  } finally {
    memory.save({ finished: search.finished() });
    await memory.close();
  }

  for (const cause of await shortfallsOf(review, search)) scope.fallShort(cause, { canResume: true });
  return value();
}
