/** Notes beside a branch's memory that it has had dismissals, so that a lost file is told from one that never existed. */
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Circumstances } from "../memory/identity.ts";
import { folderOfCheckedOut } from "../memory/last.ts";

type Workspace = Circumstances["workspace"];

const NAME = "had-dismissals";

/** A failure costs only that message, so it is not reported. */
export async function noteDismissals(workspace: Workspace): Promise<void> {
  const folder = await folderOfCheckedOut(workspace);
  await mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => writeFile(join(folder, NAME), ""))
    .catch(() => {});
}

/** Says whether there was a note. */
export async function forgetDismissals(workspace: Workspace): Promise<boolean> {
  return rm(join(await folderOfCheckedOut(workspace), NAME)).then(
    () => true,
    () => false,
  );
}
