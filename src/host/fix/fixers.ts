/** Has fixers write a patch for one finding, until one holds or each has had two tries. */
import { commandIn } from "../review/proof/offers.ts";
import { APPROACHES, type Circumstances, FIX_SCHEMA, type FixerAnswer, fixerBrief } from "./brief.ts";
import { type Attempt, type Failure, type Fix, Interruption, type Job } from "./fix.ts";
import { allProofs, fixedAlready, judge, testCommands } from "./judge.ts";
import type { Patch } from "./patches.ts";

const TRIES = 2;

/** The patches that are merged so far, and the jobs that they are for. */
export interface Whole {
  readonly patch: Patch;
  readonly jobs: readonly Job[];
}

export const NOTHING_YET: Whole = { patch: undefined, jobs: [] };

/** An attempt, with why it does not hold if it does not. */
export interface Judged {
  readonly attempt: Attempt;
  readonly failure?: Failure;
}

export const fixersFor = ({ request }: Fix): number => (request.depth === "ultra" ? APPROACHES.length : 1);

async function askFixer(
  fix: Fix,
  job: Job,
  base: Whole,
  label: string,
  told: Circumstances,
): Promise<Attempt> {
  const { patches, progress, reviewers, scope } = fix;
  const brief = fixerBrief(fix, job, told);
  return progress.once(["fixer", brief, base.patch], async () => {
    const start = (await patches.merge(base.patch, await patches.adding(job.proof?.files ?? []))).patch;
    if (scope.refusal()) throw new Interruption("allowance spent");
    const result = await reviewers.ask<FixerAnswer>(brief, {
      label,
      phase: "Fix",
      wantedAccess: ["copy"],
      schema: FIX_SCHEMA,
      patches: start === undefined ? undefined : [start],
      keepsPatch: true,
    });
    if (result.outcome !== "done")
      throw new Interruption(result.refused ? "allowance spent" : `agent ${result.outcome}`);
    const { summary, testCommand } = result.answer!.fix;
    const ofProofs = allProofs(fix).flatMap(({ files }) => files.map(({ path }) => path));
    return {
      patch: await patches.without(result.patch, ofProofs),
      summary: summary.trim(),
      testCommand: fix.proofs.portableCommand(commandIn(testCommand)),
    };
  });
}

/** Throws only if no fixer has finished. */
async function askFixers(
  fix: Fix,
  job: Job,
  base: Whole,
  earlier: Judged | undefined,
  tries: number,
): Promise<Attempt[]> {
  const told = {
    isOnOthers: base.jobs.length > 0,
    earlier: earlier && { diff: await fix.patches.textOf(earlier.attempt.patch), failure: earlier.failure },
  };
  const label = `${job.own ? "redo" : "fix"} ${job.finding.id}${tries > 1 ? " again" : ""}`;
  // A patch that has held once shows the way, so one fixer redoes it.
  if (fixersFor(fix) === 1 || job.own) return [await askFixer(fix, job, base, label, told)];
  const ended = await Promise.allSettled(
    APPROACHES.map((approach, index) =>
      askFixer(fix, job, base, `${label} #${index + 1}`, { ...told, approach }),
    ),
  );
  fix.scope.signal.throwIfAborted();
  const errors = ended.flatMap((one) => (one.status === "rejected" ? [one.reason as unknown] : []));
  const fault = errors.find((error) => !(error instanceof Interruption));
  if (fault !== undefined || errors.length === ended.length) throw fault ?? errors[0];
  return ended.flatMap((one) => (one.status === "fulfilled" ? one.value : []));
}

/** The smallest attempt that holds on top of `base`, or else the smallest that changes anything. */
async function bestOf(fix: Fix, job: Job, base: Whole, attempts: readonly Attempt[]): Promise<Judged> {
  const { patches } = fix;
  const commands = testCommands(fix, job.own ? fix.jobs : [job]);
  const others = job.own ? [...base.jobs, ...fixedAlready(fix)] : [];
  const sized = await Promise.all(
    attempts.map(async (attempt) => ({ attempt, size: await patches.sizeOf(attempt.patch) })),
  );
  let first: Judged | undefined;
  for (const { attempt } of sized.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size)) {
    const { patch } = await patches.merge(base.patch, attempt.patch);
    const failure = await judge(fix, patch, [job, ...others], commands);
    if (!failure) return { attempt };
    first ??= { attempt, failure };
  }
  return first ?? { attempt: attempts[0]!, failure: { reason: "no change" } };
}

/** `earlier` is the job's patch that cannot join `base` as it is. */
export async function writePatchFor(fix: Fix, job: Job, base: Whole, earlier?: Judged): Promise<Judged> {
  for (let tries = 1; ; tries += 1) {
    // Once a try has been judged, a resume does not start the fixers that it went without.
    const key = ["try", job.finding.id, base.patch, earlier, tries];
    const attempts = await fix.progress.once(key, () => askFixers(fix, job, base, earlier, tries));
    // The commands are settled before the patches are merged, so that every whole is held to the same ones.
    for (const { testCommand } of job.own ? [] : attempts) if (testCommand) job.commands.add(testCommand);
    earlier = await bestOf(fix, job, base, attempts);
    if (!earlier.failure || tries === TRIES) return earlier;
  }
}
