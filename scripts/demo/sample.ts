/** The project that the demo reviews and fixes. */
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { commitFiles, git } from "../support/repository.ts";

/**
 * Puts the sample project into `workspace`, as a Git repository whose branch `feature` adds the shop. Files that are
 * already there keep their edits.
 */
export async function copySample(workspace: string): Promise<void> {
  const copy = (name: string) =>
    cp(join(import.meta.dirname, "sample", name), join(workspace, name), { recursive: true, force: false });
  if (existsSync(join(workspace, ".git"))) return copy(".");
  await Promise.all(["README.md", "package.json"].map(copy));
  try {
    commitFiles(workspace, {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    console.log("Git is not installed, so agents can read the sample project, but neither run nor fix it.");
    return copy(".");
  }
  await copy(".");
  git(workspace, "switch", "--quiet", "--create", "feature");
  git(workspace, "add", "--all");
  git(workspace, "commit", "--quiet", "--message=Add the shop");
}
