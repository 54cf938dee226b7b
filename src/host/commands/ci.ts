/** Carries out a typed review's `--fail-on` and `--out`, and hands a run's reviews to GitHub Actions. */
import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Language, REPORT_FILE } from "../protocol.ts";
import { annotationsOf } from "../review/outputs/annotations.ts";
import { ciReportOf } from "../review/outputs/ci-report.ts";
import { commentOf } from "../review/outputs/comment.ts";
import { CI_FILES } from "../review/outputs/presenter.ts";
import { readRequest, type ReviewRequest } from "../review/request.ts";
import { OutFolder } from "../run/out-folder.ts";
import { JSON_REPORT_FILE } from "../run/report.ts";
import type { Run } from "../run/run.ts";
import { messageOf, oneLine } from "../text/format.ts";
import { REVIEW_VIEWS } from "../text/review-views.ts";
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";
import type { AtRoot } from "./plugin.ts";

const MAX_PATH_CHARS = 300;
const OUT_FILES: readonly string[] = [REPORT_FILE, JSON_REPORT_FILE, ...Object.keys(CI_FILES)];

/** Arguments that are not a review's have none. The review itself says why it does not take them. */
export function optionsIn(args: unknown, level?: ScriptLevel): Partial<ReviewRequest> {
  try {
    return readRequest(args, { isTyped: true, level });
  } catch {
    return {};
  }
}

function outFolderOf({ workflows, root }: AtRoot, out: string): OutFolder {
  return new OutFolder(resolve(workflows.roots(root).project, out), OUT_FILES);
}

/** Why the folder that these arguments of a typed review name cannot be written. It changes nothing. */
export function whyNotOut(at: AtRoot, args: unknown): string | undefined {
  const { out } = optionsIn(args);
  const problem = out && outFolderOf(at, out).problem();
  const say = REVIEW_VIEWS[at.host.language()];
  return problem && say.outRefused(oneLine(out, MAX_PATH_CHARS), oneLine(problem, MAX_PATH_CHARS));
}

/** Gives the run that is about to begin the gate and the folder that a typed review's arguments ask for. */
export function applyCiOptions(at: AtRoot, args: unknown): void {
  const { failOn, out } = optionsIn(args);
  if (failOn === undefined && out === undefined) return;
  const tree = at.trees.open(at.root);
  const run = tree.openRun();
  if (failOn) run.update({ failOn });
  if (out === undefined) return;
  // An earlier run's report can still change, and must not replace this one's.
  for (const earlier of tree.runs) earlier.report.copyTo(undefined);
  const folder = outFolderOf(at, out);
  run.report.copyTo({ folder, onError: (outError) => run.row.outError ?? run.update({ outError }) });
}

/** Under GitHub Actions, adds the run's reviews to the step's summary, and gives the commands for their annotations. */
export function reportToGitHub(run: Run, language: Language): { commands: string[]; problems: string[] } {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  const report =
    GITHUB_ACTIONS === "true" ? ciReportOf(run.report.presentedValues(), run.summary, language) : undefined;
  if (report === undefined) return { commands: [], problems: [] };
  const commands = annotationsOf(report);
  try {
    if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, `\n${commentOf(report)}`);
    return { commands, problems: [] };
  } catch (error) {
    return { commands, problems: [REVIEW_VIEWS[language].summaryFailed(messageOf(error))] };
  }
}
