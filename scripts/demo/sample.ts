import { cp } from "node:fs/promises";
import { join } from "node:path";

/** Puts the sample project into `workspace`. Files that are already there keep their edits. */
export async function copySample(workspace: string): Promise<void> {
  await cp(join(import.meta.dirname, "sample"), workspace, { recursive: true, force: false });
}
