/** Gives a fresh copy the patches that it is to start from, or fails. */
import { dirname } from "node:path";
import { listOf } from "../text/receipt.ts";
import { applyPatches, type PatchResult } from "./apply.ts";
import { emptyIndex } from "./changes.ts";
import { git, type Repository } from "./git.ts";

const MAX_FILES_NAMED = 5;

export class Misfit extends Error {}

export interface StartPatches {
  /** The paths of patches, which are applied three-way and in this order. */
  readonly patches?: readonly string[] | undefined;
  /** A patch that only adds files. It comes last, and its files replace whatever is at their paths. */
  readonly overlay?: Buffer | undefined;
}

function problemOf({ result, files, detail }: PatchResult): string | undefined {
  if (result === "missing") return "is missing";
  if (result === "failed") return `cannot be applied (${detail})`;
  const names = files.map((file) => JSON.stringify(file));
  return result === "conflict" ? `does not fit ${listOf(names, MAX_FILES_NAMED)}` : undefined;
}

export async function applyStart(
  tracker: Repository,
  { patches = [], overlay }: StartPatches,
): Promise<void> {
  for (const one of await applyPatches(tracker.workTree, patches, { place: dirname(tracker.gitDir) })) {
    const problem = problemOf(one);
    if (problem) throw new Misfit(`the patch ${JSON.stringify(one.patch)} ${problem}`);
  }
  if (!overlay?.length) return;
  const index = await emptyIndex(tracker);
  await git(tracker, ["apply", "--cached", "--whitespace=nowarn"], overlay, index);
  await git(tracker, ["checkout-index", "--all", "--force"], undefined, index);
}
