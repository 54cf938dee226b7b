/**
 * Notes beside a branch's memory that it has had dismissals, so that a lost file is told from one that never existed.
 * The note is empty until a review finds the file lost. Then it has that review's id, so only its Resume does so again.
 */
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Circumstances } from "../memory/identity.ts";
import { folderOfCheckedOut } from "../memory/last.ts";

type Workspace = Circumstances["workspace"];

const noteOf = async (workspace: Workspace): Promise<string> =>
  join(await folderOfCheckedOut(workspace), "had-dismissals");

/** If this fails, so does the writing of the memory, which is reported. */
export async function noteDismissals(workspace: Workspace, missedBy = ""): Promise<void> {
  const path = await noteOf(workspace);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    .then(() => writeFile(path, missedBy))
    .catch(() => {});
}

export async function forgetDismissals(workspace: Workspace): Promise<void> {
  await rm(await noteOf(workspace)).catch(() => {});
}

/** Whether the review with this id should find a file of dismissals. */
export async function expectsDismissals(workspace: Workspace, id: string): Promise<boolean> {
  const missedBy = await readFile(await noteOf(workspace), "utf8").catch(() => undefined);
  return missedBy === "" || missedBy === id;
}
