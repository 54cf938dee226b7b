/** Judges patches by running commands, with no model. No command is run twice on the same files. */
import { isTest } from "../review/parts.ts";
import type { ProofRun } from "../review/proof/proofs.ts";
import type { StoredProof } from "../review/proof/stored.ts";
import { type Failure, type Fix, Interruption, type Job } from "./fix.ts";
import type { Patch } from "./patches.ts";

const TESTS_TIMEOUT_MS = 600_000;

const listed = (patch: Patch): string[] => (patch === undefined ? [] : [patch]);

export const allProofs = ({ jobs, otherProofs }: Fix): StoredProof[] => [
  ...jobs.flatMap(({ proof }) => proof ?? []),
  ...otherProofs,
];

/** A whole must not bring these problems back. */
export const fixedAlready = ({ jobs }: Fix): Job[] =>
  jobs.filter(({ outcome }) => outcome.reason === "already fixed");

/** `--test`, or else all that the fixers of these jobs have named, so that none of them can lower the bar. */
export function testCommands({ request }: Fix, jobs: readonly Job[]): string[] {
  return request.test ? [request.test] : [...new Set(jobs.flatMap(({ commands }) => [...commands]))].sort();
}

export function runProof(
  { progress, proofs }: Fix,
  proof: StoredProof,
  patch?: Patch,
): Promise<Pick<ProofRun, "result" | "output">> {
  const { command, expect, files } = proof;
  return progress.once(["proof", command, expect, files, patch], async () => {
    const { result, output } = await proofs.run(proof, { patches: listed(patch) });
    if (result === "not run") throw new Interruption("cannot run", output);
    return { result, output };
  });
}

/** The proof has its files as the checker left them, and gets none of the patch's changes to tests either. */
export async function proofFailure(
  fix: Fix,
  { finding, proof }: Job,
  patch: Patch,
): Promise<Failure | undefined> {
  if (proof === undefined) return undefined;
  const { command } = proof;
  const tests = isTest(finding.file ?? "") ? [] : await fix.patches.testsIn(patch);
  const code =
    tests.length === 0
      ? patch
      : await fix.patches.without(
          patch,
          tests.map(({ path }) => path),
        );
  const { result, output } = await runProof(fix, proof, code);
  if (result === "proof passed") return undefined;
  if (result === "proof timed out") return { reason: "timed out", command, output };
  // One command may test several findings. It then goes on failing for the others, with their words.
  const siblings = allProofs(fix).filter(
    (other) => other.command === command && other.expect !== proof.expect,
  );
  for (const sibling of result === "other failure" ? siblings : [])
    if ((await runProof(fix, sibling, code)).result === "fails")
      return { reason: "shared proof", command, output };
  return { reason: "proof fails", command, output };
}

function runTests(
  { progress, scope, change }: Fix,
  command: string,
  patch?: Patch,
): Promise<{ failure?: Failure }> {
  return progress.once(["tests", command, patch], async (): Promise<{ failure?: Failure }> => {
    const options = { snapshot: change.snapshot, patches: listed(patch), timeoutMs: TESTS_TIMEOUT_MS };
    const run = await scope.exec(command, options);
    if (run.type !== "ran") throw new Interruption("cannot run", run.reason);
    if (run.exitCode === 0) return {};
    return { failure: { reason: run.timedOut ? "timed out" : "tests fail", command, output: run.output } };
  });
}

async function testsFailure(
  fix: Fix,
  commands: readonly string[],
  patch: Patch,
): Promise<Failure | undefined> {
  for (const command of commands) {
    const before = (await runTests(fix, command)).failure;
    const baseline = before?.reason === "timed out" ? "timedOut" : before ? "failedAlready" : "passed";
    fix.baselines.set(command, baseline);
    const failure = before ? undefined : (await runTests(fix, command, patch)).failure;
    if (failure) return failure;
  }
  return undefined;
}

/**
 * Why the patch does not hold for these jobs, if it does not. The first is the one whose patch is new.
 * The tests run without the proofs' files, among which may be one of a finding that is still open.
 */
export async function judge(
  fix: Fix,
  patch: Patch,
  jobs: readonly Job[],
  commands: readonly string[],
): Promise<Failure | undefined> {
  for (const job of jobs) {
    const failure = await proofFailure(fix, job, patch);
    if (failure === undefined || failure.reason === "shared proof") continue;
    return job !== jobs[0] && failure.reason === "proof fails"
      ? { ...failure, reason: "breaks a proof" }
      : failure;
  }
  return testsFailure(fix, commands, patch);
}
