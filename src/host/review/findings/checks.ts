/** Has checkers judge the claims that wait, and puts their verdicts on the board. */
import { NOT_STARTED } from "../../agents/launch.ts";
import { plain } from "../../text/format.ts";
import type { ReviewerResult } from "../agents.ts";
import { offersIn } from "../proof/offers.ts";
import { runPending } from "../proof/pending.ts";
import type { Review } from "../review.ts";
import { severityIn } from "../severity.ts";
import { type Batch, Neighbours, planBatches } from "./batches.ts";
import type { Findings, Judgement } from "./board.ts";
import { checkerBrief, type VerdictItem, VERDICTS_SCHEMA } from "./brief.ts";
import type { StoredFinding } from "./finding.ts";

type CheckerResult = ReviewerResult<{ readonly verdicts: readonly VerdictItem[] }>;

export function checkersNeeded(findings: Findings): number {
  return planBatches(findings.waiting()).length;
}

/**
 * Checks the claims that wait now, and those that their verdicts reopen. It goes in waves, because each shows
 * better what the next will cost. With `spendsRest` it goes on beyond the estimate of what the allowance has left,
 * one checker at a time, until one does not finish. The claims whose ids it `leavesOut` are neither checked nor shown.
 */
export async function checkWaiting(
  review: Review,
  { spendsRest = false, leavesOut = new Set<string>() } = {},
): Promise<void> {
  const { findings, reviewers } = review;
  const later = (known: ReadonlySet<StoredFinding>) => findings.waiting().filter((one) => known.has(one));
  const known = new Set(findings.all().filter(({ id }) => !leavesOut.has(id)));
  const neighbours = new Neighbours([...known]);
  const plan = (): Batch[] => planBatches(later(known), reviewers.left());
  let mayOverrun = spendsRest;
  for (let batches = plan(); batches.length > 0;) {
    const affordable = reviewers.left();
    if (affordable < 1 && !mayOverrun) {
      for (const finding of later(known)) findings.explain(finding, "allowance spent");
      return review.progressed();
    }
    const wave = batches.splice(0, Math.max(1, affordable));
    const finished = await Promise.all(wave.map((batch) => checkBatch(review, batch, neighbours)));
    if (affordable < 1) mayOverrun = finished.every(Boolean);
    if (batches.length === 0) batches = plan();
  }
}

/** Says whether the checker finished. */
async function checkBatch(review: Review, planned: Batch, neighbours: Neighbours): Promise<boolean> {
  const { findings, reviewers, proofs } = review;
  // Another call may have taken some since they were planned.
  const batch = planned.filter((finding) => findings.take(finding));
  if (batch.length === 0) return true;
  // A verdict can change a finding's id, so the answer is read by the ids that the checker was given.
  const asked = new Map(batch.map((finding) => [finding.id, finding]));
  const label = `check ${batch[0]!.id}${batch.length > 1 ? ` +${batch.length - 1}` : ""}`;
  const known = neighbours.of(batch).filter((finding) => findings.get(finding.id) === finding);
  const assignment = { label, phase: "Check", schema: VERDICTS_SCHEMA } as const;
  const keepsPatch = proofs.whyNone() === undefined;
  const brief = checkerBrief(review, batch, known, keepsPatch);
  let result: CheckerResult = await reviewers.ask(brief, {
    ...assignment,
    wantedAccess: ["copy", "shell"],
    keepsPatch,
  });
  // Copies are on offer, but this one could not be made, as on a full disk.
  if (result.access === "copy" && result.cause?.includes(NOT_STARTED))
    result = await reviewers.ask(checkerBrief(review, batch, known, false), {
      ...assignment,
      wantedAccess: ["shell"],
      inPlaceOf: await brief,
    });
  await recordVerdicts(review, asked, result);
  // The verdicts are paid for, so they are written down before their commands run.
  review.progressed();
  await runPending(review, batch);
  return result.outcome === "done";
}

const readId = (id = ""): string => plain(id).replaceAll(/[^a-z0-9]/g, "");

/** Of several verdicts on one claim, that which hides the least counts. */
function weightiest(items: readonly VerdictItem[]): VerdictItem | undefined {
  const order = ["confirmed", "unchecked", "duplicate", "refuted"];
  return items.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict))[0];
}

async function recordVerdicts(
  { findings, proofs }: Review,
  asked: ReadonlyMap<string, StoredFinding>,
  { answer, outcome, refused, id: agent, access, patch }: CheckerResult,
): Promise<void> {
  const byId = Map.groupBy(answer?.verdicts ?? [], ({ id }) => readId(id));
  const silence = refused ? "allowance spent" : outcome === "done" ? "no verdict" : `agent ${outcome}`;
  const items = new Map([...asked.keys()].map((id) => [id, weightiest(byId.get(id) ?? [])]));
  const offers = await offersIn(items, patch);
  const noProof = proofs.whyNone() ?? (access === "copy" ? undefined : "no copy");
  for (const [id, finding] of asked) {
    const [item, offer] = [items.get(id), offers.get(id)];
    const severity = severityIn(item?.severity);
    if (item && item.verdict !== "duplicate") {
      const isOlder =
        item.verdict === "confirmed" && item.isOlder && (await findings.anchors.isUnchanged(finding));
      const list: Judgement["list"] = isOlder ? "older" : item.verdict;
      findings.judge(finding, {
        list,
        severity,
        check: { evidence: item.evidence?.trim() ?? "", agent, access },
        offer: offer && proofs.portable(offer),
        noProof: item.verdict === "confirmed" && !offer ? noProof : undefined,
      });
      continue;
    }
    // A duplicate of nothing, of itself, or of its own duplicate has no verdict to take.
    const original = findings.get(readId(item?.sameAs));
    if (original && original !== finding) findings.merge(finding, original, severity);
    else findings.explain(finding, silence);
  }
}
