/** The project that the demo audits. */
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { commitFiles } from "../support/repository.ts";

/** Puts the sample project into `workspace`, as a Git repository. Files that are already there keep their edits. */
export async function copySample(workspace: string): Promise<void> {
  await cp(join(import.meta.dirname, "sample"), workspace, { recursive: true, force: false });
  if (existsSync(join(workspace, ".git"))) return;
  try {
    commitFiles(workspace, {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    console.log("Git is not installed, so agents can read the sample project but get no copy of it.");
  }
}
