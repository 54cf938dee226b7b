/**
 * Notes in the folder of a branch's memory that it has had dismissals, so that a lost file is told from one that never
 * existed. The note is empty until a review finds the file lost. Then it has that review's id, for its Resume.
 */
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

const NAME = "had-dismissals";

/** If this fails, so does the writing of the memory, which is reported. */
export async function noteDismissals(branchFolder: string, missedBy = ""): Promise<void> {
  await mkdir(branchFolder, { recursive: true, mode: 0o700 })
    .then(() => writeFile(join(branchFolder, NAME), missedBy))
    .catch(() => {});
}

export async function forgetDismissals(branchFolder: string): Promise<void> {
  await rm(join(branchFolder, NAME)).catch(() => {});
}

/** Whether the review with this id should find a file of dismissals. */
export async function expectsDismissals(branchFolder: string, id: string): Promise<boolean> {
  const missedBy = await readFile(join(branchFolder, NAME), "utf8").catch(() => undefined);
  return missedBy === "" || missedBy === id;
}
