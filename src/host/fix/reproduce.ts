/** Finds out whether a finding is there in the present files, and gets it a proof if it has none that holds. */
import { checkWaiting } from "../review/findings/checks.ts";
import { Findings } from "../review/findings/board.ts";
import type { StoredFinding } from "../review/findings/finding.ts";
import { rememberProof } from "../review/memory/proofs.ts";
import { FIX_REASONS, type FixReason } from "../text/fix.ts";
import { type Fix, Interruption, type Job } from "./fix.ts";
import { runProof } from "./judge.ts";

/** Each finding has a checker of its own, so that its proof shares nothing with another's. */
async function check(fix: Fix, finding: StoredFinding): Promise<StoredFinding> {
  const { scope, request, change, reviewers, proofs } = fix;
  if (scope.refusal()) throw new Interruption("allowance spent");
  const findings = new Findings(change, [change.snapshot!.cwd, scope.workspace.folder]);
  const { id, severity, file, line, quote, claim, evidence, duplicates } = finding;
  const bare = { id, severity, file, line, quote, claim, evidence, duplicates };
  await findings.restore([{ ...bare, list: "unchecked", isNew: false }], { hasChanged: () => false });
  const task = request.ids.length === 0 ? request.task : "";
  const { language, log } = scope;
  const review = {
    task,
    depth: request.depth,
    angles: [],
    language,
    change,
    reviewers,
    findings,
    proofs,
    log,
  };
  await checkWaiting({ ...review, wantsProofs: true, progressed() {} }, { spendsRest: true });
  const [checked] = findings.stored();
  const { reason = "", check: verdict } = checked!;
  if (reason === "proof not run") throw new Interruption("cannot run");
  if (!verdict && Object.hasOwn(FIX_REASONS, reason)) throw new Interruption(reason as FixReason);
  return checked!;
}

/** The finding as it is in the present files. There is none if its proof passes. */
async function examine(fix: Fix, earlier: StoredFinding): Promise<StoredFinding | null> {
  const run = earlier.proof && (await runProof(fix, earlier.proof));
  if (run?.result === "proof passed") return null;
  if (run?.result === "fails") return earlier;
  const finding = await check(fix, earlier);
  if (finding.proof) await rememberProof(fix.scope.workspace.runsDir, fix.change, earlier.id, finding.proof);
  return finding;
}

/** Says whether the job needs a fixer. If not, it has its outcome. */
export async function reproduce(fix: Fix, job: Job): Promise<boolean> {
  const { proof, id, claim } = job.finding;
  // A resume finds the checker's proof in the memory, and must still give the fixer the same finding.
  const finding = await fix.progress.once(["checker", id, claim], () => examine(fix, job.finding));
  if (!finding) {
    job.proof = proof;
    fix.settle(job, { list: "fixed", reason: "already fixed" });
    return false;
  }
  job.finding = finding;
  job.proof = finding.proof;
  if (job.finding.list !== "refuted") return true;
  fix.settle(job, { list: "failed", reason: "refuted", output: job.finding.check?.evidence });
  return false;
}
