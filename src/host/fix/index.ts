/** The built-in fix. Fixers write patches in copies, and code judges each of them and their whole. */
import { join } from "node:path";
import { readPatch, writePatch } from "../git/stored-patch.ts";
import type { FixValue } from "../protocol.ts";
import { Reviewers } from "../review/agents.ts";
import { digestOf } from "../review/digest.ts";
import { Proofs } from "../review/proof/proofs.ts";
import { inLanguage } from "../review/refusal.ts";
import { openChange } from "../review/scope/index.ts";
import { DISMISSAL_STRINGS } from "../text/dismissals.ts";
import { FIX_STRINGS } from "../text/fix.ts";
import { messageOf } from "../text/format.ts";
import type { BuiltInScope, BuiltInWorkflow } from "../workflow/sandbox/built-in.ts";
import { type Fix, type Job, unlessInterrupted } from "./fix.ts";
import { fixersFor, NOTHING_YET, writePatchFor } from "./fixers.ts";
import { judge, testCommands } from "./judge.ts";
import { Patches } from "./patches.ts";
import { Progress } from "./progress.ts";
import { reproduce } from "./reproduce.ts";
import { type FixRequest, readFixRequest } from "./request.ts";
import { reportShortfalls, valueOf } from "./return-value.ts";
import { refusalOf, type Targets, targetsOf } from "./targets.ts";
import { mergeWhole } from "./whole.ts";

export const FIX: BuiltInWorkflow = {
  name: "fix",
  description: "Fix the last review's findings, and prove each fix by running it",
  run: (scope) => inLanguage(scope.language, runFix(scope)),
};

const NOTHING_DONE: FixValue = {
  fixed: [],
  unproven: [],
  failed: [],
  patch: null,
  tests: { result: "none", changed: [] },
};

async function openFix(
  scope: BuiltInScope,
  request: FixRequest,
  targets: Targets,
  show: () => void,
): Promise<Fix> {
  const { workspace, signal, taskId, language } = scope;
  const why = scope.whyNoCommand();
  if (why) throw refusalOf((say) => [say.needsCommands(why)]);
  const asked = { task: "", depth: request.depth, fresh: false, preview: false };
  const opened = await openChange({ ...asked, scope: { uncommitted: true, paths: [] } }, workspace, signal);
  const { snapshot, prefix, code } = opened;
  if (!snapshot) throw refusalOf((say) => [say.noCopy]);
  const change = { ...opened, base: undefined, files: [] };
  const folder = join(workspace.runsDir, "fixes", digestOf([taskId, request, code]));
  return {
    scope,
    request,
    change,
    jobs: targets.findings.map((finding) => ({
      finding,
      commands: new Set(),
      outcome: { list: "failed", reason: "not reached", canResume: true },
    })),
    otherProofs: targets.others.flatMap(({ proof }) => proof ?? []),
    reviewers: new Reviewers(scope, { snapshot, basis: code }),
    proofs: new Proofs(scope, change),
    patches: new Patches(folder, snapshot.top, prefix),
    progress: new Progress(folder, (error) => scope.note(FIX_STRINGS[language].notKept(messageOf(error)))),
    baselines: new Map(),
    changedTests: new Set(),
    settle(job, outcome) {
      job.outcome = outcome;
      show();
    },
  };
}

/** Puts a patch in the run folder, and gives its path there. */
async function publish({ scope, patches, changedTests }: Fix, name: string, patch: string): Promise<string> {
  const stored = await readPatch(patch);
  const path = scope.workspace.keep(name, stored.raw);
  await writePatch(path, stored);
  for (const file of await patches.testsIn(patch))
    if (file.kind !== "added") changedTests.add(patches.fromWorkspace(file.path));
  return path;
}

async function fixAlone(fix: Fix, job: Job): Promise<void> {
  if (!(await reproduce(fix, job))) return;
  const { attempt, failure } = await writePatchFor(fix, job, NOTHING_YET);
  if (failure) return fix.settle(job, { ...failure, list: "failed", summary: attempt.summary });
  job.own = { ...attempt, shown: await publish(fix, `patches/${job.finding.id}.patch`, attempt.patch!) };
  fix.settle(
    job,
    job.proof ? { list: "fixed", reason: "not merged" } : { list: "unproven", reason: "no proof" },
  );
}

/** It goes in waves that the allowance can finish, so that a small one fixes some findings, and does not cut them all. */
async function fixEach(fix: Fix): Promise<void> {
  for (const waiting = [...fix.jobs]; waiting.length > 0;) {
    const agentsForEach = fixersFor(fix) + Number(waiting.some(({ finding }) => !finding.proof));
    const wave = waiting.splice(0, Math.max(1, Math.floor(fix.reviewers.left() / agentsForEach)));
    await Promise.all(wave.map((job) => unlessInterrupted(fix, [job], () => fixAlone(fix, job))));
  }
}

/** A patch that is in no whole must pass the tests that the other fixers named, too. */
async function judgeUnproven(fix: Fix, job: Job): Promise<void> {
  const failure = await judge(fix, job.own?.patch, [], testCommands(fix, fix.jobs));
  if (failure) fix.settle(job, { ...failure, list: "failed" });
}

async function runFix(scope: BuiltInScope): Promise<FixValue> {
  const request = readFixRequest(scope.args, scope.workflow.level);
  const targets = await targetsOf(request, scope.workspace);
  if (targets.problem) scope.note(DISMISSAL_STRINGS[scope.language].unusable(targets.problem));
  if (targets.whyNone) {
    scope.note(targets.whyNone.in(scope.language));
    return NOTHING_DONE;
  }
  const show = (): void => scope.report(() => valueOf(fix, null));
  const fix = await openFix(scope, request, targets, show);
  const jobsIn = (list: string): Job[] => fix.jobs.filter(({ own, outcome }) => own && outcome.list === list);
  show();
  await fixEach(fix);
  const held = jobsIn("fixed");
  const whole = await unlessInterrupted(fix, held, () => mergeWhole(fix, held));
  for (const job of jobsIn("unproven")) await unlessInterrupted(fix, [job], () => judgeUnproven(fix, job));
  const patch = whole ? await publish(fix, "fix.patch", whole) : null;
  reportShortfalls(fix);
  return valueOf(fix, patch);
}
