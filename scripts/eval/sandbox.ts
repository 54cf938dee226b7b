/** Runs tests in DSH's sandbox, because they and the code that they load come from packages and from a model. */
import { join } from "node:path";
import { startModel } from "../support/model.ts";
import { commitFiles, writeFiles } from "../support/repository.ts";
import { type Bug, hiddenTest } from "./cases.ts";
import { headlessDsh, valueOf } from "./host.ts";
import type { Files } from "./releases.ts";

export interface Job {
  readonly files: Files;
  readonly command: string;
}

export interface Outcome {
  /** It is null after a timeout. */
  readonly exitCode: number | null;
  readonly output: string;
}

export const hiddenJob = (bug: Bug, files: Files): Job => ({
  files: { ...files, "hidden-test.cjs": hiddenTest(bug) },
  command: "node hidden-test.cjs",
});

export async function runJobs(jobs: readonly Job[]): Promise<Outcome[]> {
  if (jobs.length === 0) return [];
  await using model = await startModel(() => "Done.");
  await using dsh = await headlessDsh(model.url);
  for (const [index, { files }] of jobs.entries()) writeFiles(join(dsh.workspace, `job${index}`), files);
  const commands = JSON.stringify(jobs.map(({ command }, index) => `cd job${index}; ${command}`));
  commitFiles(dsh.workspace, {
    ".dsh/workflows/jobs.js": `const outcomes = [];
for (const command of ${commands}) outcomes.push(await workflow.exec(command));
return outcomes;`,
  });
  return valueOf(await dsh.headless("/ultracode-run jobs"));
}
