/** Runs the commands that verdicts wait for, and puts what comes of them on the board. */
import type { StoredFinding } from "../findings/finding.ts";
import type { Review } from "../review.ts";
import type { StoredProof } from "./stored.ts";

export async function runPending(review: Review, among: Iterable<StoredFinding>): Promise<void> {
  const due = [...among].filter(({ pending, dismissal }) => pending && !dismissal);
  await Promise.all(due.map((finding) => settle(review, finding).then(review.progressed)));
}

async function settle(review: Review, finding: StoredFinding): Promise<void> {
  const { findings, proofs } = review;
  const { offer, isOlder, isCarried } = finding.pending!;
  const run = await (offer ? proofs.first(offer) : proofs.run(finding.proof!));
  if (run.result === "fails") {
    const list = isOlder && (await failsOnBase(review, finding, run.proof)) ? "older" : "confirmed";
    findings.settle(finding, { list, proof: run.proof });
  } else if (!offer && run.result === "proof passed")
    findings.settle(finding, { list: "fixed", check: undefined });
  else if (!offer || isCarried) findings.reopen(finding);
  else if (run.result === "not run")
    findings.settle(finding, { list: isOlder ? "older" : "confirmed", noProof: run.output });
  else {
    const attempt = { command: offer.command, expect: offer.expect, output: run.output };
    findings.settle(finding, { list: "unchecked", reason: run.result, attempt });
  }
}

async function failsOnBase(
  { change, findings, proofs }: Review,
  finding: StoredFinding,
  proof: StoredProof,
): Promise<boolean> {
  if (!change.base || !(await findings.anchors.isUnchanged(finding))) return false;
  return (await proofs.run(proof, { commit: change.base.commit })).result === "fails";
}
