/** Shows that a case is what its label says. */
import { diffLines } from "diff";
import type { Bug } from "./cases.ts";
import type { Releases } from "./releases.ts";
import { hiddenJob, runJobs } from "./sandbox.ts";

function beginsAtAddedLine({ places: [{ file, from }] }: Bug, { before, after }: Releases): boolean {
  let line = 1;
  for (const { added, removed, count } of diffLines(String(before[file] ?? ""), String(after[file] ?? ""))) {
    if (!removed) line += count;
    if (from < line) return added;
  }
  return false;
}

/** Throws unless the hidden test passes before the change, fails after it, and passes on the mended release. */
export async function checkBug(id: string, bug: Bug, releases: Releases): Promise<void> {
  if (!beginsAtAddedLine(bug, releases))
    throw new Error(`${id}: the bug's place is no line that the change adds.`);
  const { before, after, mended = {} } = releases;
  const outcomes = await runJobs([before, after, mended].map((files) => hiddenJob(bug, files)));
  if (outcomes.map(({ exitCode }) => exitCode).join() === "0,1,0") return;
  const printed = outcomes.map(({ exitCode, output }) => `Exit code ${exitCode}. ${output}`);
  throw new Error(
    `${id}: the hidden test should pass, fail and pass on the three releases.\n${printed.join("\n")}`,
  );
}
