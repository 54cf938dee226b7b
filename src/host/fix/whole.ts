/** Merges the patches that hold alone into one that holds as a whole, and adds the proofs as regression tests. */
import { posix } from "node:path";
import type { NewFile, StoredProof } from "../review/proof/stored.ts";
import { type Failure, type Fix, type Job, unlessInterrupted } from "./fix.ts";
import { NOTHING_YET, type Whole, writePatchFor } from "./fixers.ts";
import { allProofs, fixedAlready, judge, proofFailure, runProof, testCommands } from "./judge.ts";
import type { Patch } from "./patches.ts";

/** A whole must pass every test command, whichever fixer named it. */
const judgeWhole = (fix: Fix, { patch, jobs }: Whole): Promise<Failure | undefined> =>
  judge(fix, patch, [...jobs, ...fixedAlready(fix)], testCommands(fix, fix.jobs));

async function joined({ patches }: Fix, whole: Whole, job: Job): Promise<Whole | undefined> {
  const { patch, fits } = await patches.merge(whole.patch, job.merged?.patch);
  return fits ? { patch, jobs: [job, ...whole.jobs] } : undefined;
}

/** Gives the whole with the job in it, or as it was if the job's fixer cannot make a patch that holds there. */
async function redo(fix: Fix, whole: Whole, job: Job, failure: Failure | undefined): Promise<Whole> {
  const attempt = job.merged ?? job.own!;
  job.merged = undefined;
  // Two findings may have one cause.
  if (!(await proofFailure(fix, job, whole.patch))) return { ...whole, jobs: [job, ...whole.jobs] };
  const redone = await writePatchFor(fix, job, whole, { attempt, failure });
  if (redone.failure) {
    const reason = whole.jobs.length > 0 ? "only works apart" : redone.failure.reason;
    fix.settle(job, { ...redone.failure, list: "failed", reason });
    return whole;
  }
  job.merged = redone.attempt;
  return (await joined(fix, whole, job))!;
}

/** Takes the jobs in turn. Those that cannot join as they are come back with the failure, which a conflict has none of. */
async function gather(fix: Fix, jobs: readonly Job[], judgesEach: boolean) {
  let whole = NOTHING_YET;
  const misfits = new Map<Job, Failure | undefined>();
  for (const job of jobs) {
    const next = await joined(fix, whole, job);
    const failure = next && judgesEach ? await judgeWhole(fix, next) : undefined;
    if (next && !failure) whole = next;
    else misfits.set(job, failure);
  }
  return { whole, misfits };
}

/** The patches that hold together. Only if they fail at once is each one judged as it joins, the most severe first. */
async function mergeCode(fix: Fix, jobs: readonly Job[]): Promise<Whole> {
  if (jobs.length === 0) return NOTHING_YET;
  const atOnce = await gather(fix, jobs, false);
  let { whole, misfits } = (await judgeWhole(fix, atOnce.whole)) ? await gather(fix, jobs, true) : atOnce;
  for (const [job, failure] of misfits)
    whole = (await unlessInterrupted(fix, [job], () => redo(fix, whole, job, failure))) ?? whole;
  for (const job of whole.jobs) {
    // Its command has not passed, since it also tests a finding that is still open.
    if (!(await proofFailure(fix, job, whole.patch))) continue;
    fix.settle(job, { list: "unproven", reason: "shared proof" });
    return mergeCode(
      fix,
      whole.jobs.toReversed().filter((other) => other !== job),
    );
  }
  return whole;
}

const has = (files: readonly NewFile[], { path, patch }: NewFile): boolean =>
  files.some((file) => file.path === path && file.patch === patch);

/** Whether these files hold the test of a finding that the patch does not fix. A helper that they share does no harm. */
async function holdsOpenProof(fix: Fix, files: readonly NewFile[], patch: Patch): Promise<boolean> {
  const isAmong = ({ command, files: own }: StoredProof): boolean => {
    const shared = own.filter((file) => has(files, file));
    const isNamed = shared.some(({ path }) => command.includes(posix.parse(path).name));
    return isNamed || (shared.length > 0 && shared.length === own.length);
  };
  for (const proof of allProofs(fix).filter(isAmong))
    if ((await runProof(fix, proof, patch)).result !== "proof passed") return true;
  return false;
}

/** The whole with the files of these jobs' proofs, if they fit it and it then holds. */
async function withProofsOf(fix: Fix, whole: Whole, jobs: readonly Job[]): Promise<Whole | undefined> {
  const { patches } = fix;
  const files = await Promise.all(jobs.map(({ proof }) => patches.adding(proof!.files)));
  const { patch, fits } = await patches.merge(whole.patch, ...files);
  return fits && !(await judgeWhole(fix, { ...whole, patch })) ? { ...whole, patch } : undefined;
}

async function addProofs(fix: Fix, code: Whole): Promise<{ whole: Whole; added: readonly Job[] }> {
  const wanted: Job[] = [];
  for (const job of code.jobs.toReversed())
    if (!(await holdsOpenProof(fix, job.proof!.files, code.patch))) wanted.push(job);
  const all = await withProofsOf(fix, code, wanted);
  if (all) return { whole: all, added: wanted };
  let [whole, added] = [code, [] as Job[]];
  for (const job of wanted) {
    const next = await withProofsOf(fix, whole, [job]);
    if (next) [whole, added] = [next, [...added, job]];
  }
  return { whole, added };
}

/** Gives the patch, which has been judged exactly as it is, and gives each of its jobs its outcome. */
export async function mergeWhole(fix: Fix, jobs: readonly Job[]): Promise<Patch> {
  for (const job of jobs) job.merged = job.own;
  const code = await mergeCode(fix, jobs);
  if (code.jobs.length === 0) return undefined;
  const { whole, added } = await addProofs(fix, code);
  for (const job of whole.jobs) {
    const reason = added.includes(job) ? (job.merged ? undefined : "fixed by others") : "proof left out";
    fix.settle(job, { list: "fixed", reason });
  }
  return whole.patch;
}
