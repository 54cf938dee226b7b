/** Finds uncommitted work inside submodules. `git status` would run their filters, so each is staged in a scratch. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SUBMODULE } from "../../git/changes.ts";
import { findCheckout } from "../../git/checkout.ts";
import { decodeName, GitError, type RawName } from "../../git/git.ts";
import { commitOf } from "../../git/history.ts";
import { Scratch } from "../../git/scratch.ts";
import type { SkipReason } from "../../text/scope.ts";
import { stageWorkingFiles } from "./staging.ts";
import type { SurveyRequest } from "./survey.ts";

export const submodulesIn = (staged: readonly { mode: string; name: RawName }[]): string[] =>
  staged.filter(({ mode }) => mode === SUBMODULE).map(({ name }) => decodeName(name));

/** Whether the submodule in `folder`, or one inside it, differs from its own `HEAD`. One that is not checked out does not. */
async function hasEdits(folder: string, request: SurveyRequest): Promise<boolean> {
  if (!existsSync(join(folder, ".git"))) return false;
  const checkout = await findCheckout(folder);
  if (checkout.prefix !== "") return false;
  const head = await commitOf(folder, "HEAD");
  return Scratch.use(checkout, request, async (scratch) => {
    const { tree, leftOut } = await stageWorkingFiles(scratch, checkout, () => false);
    if (!head || leftOut.size > 0 || (await scratch.changes("diff-tree", head, tree)).length > 0) return true;
    for (const inner of submodulesIn(await scratch.staged()))
      if (await hasEdits(join(folder, inner), request)) return true;
    return false;
  });
}

/** A review reads no file of a submodule, so it lists one as skipped if there may be work in it. */
export const reasonToList = (folder: string, request: SurveyRequest): Promise<SkipReason | undefined> =>
  hasEdits(folder, request).then(
    (has) => (has ? "submodule edits" : undefined),
    (error: unknown) => (error instanceof GitError ? "unreadable" : Promise.reject(error)),
  );
