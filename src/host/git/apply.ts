/**
 * Applies stored patches to a folder three-way, merges them into one, and tells whether a folder has them.
 * `folder` is always the top of a checkout or of a copy. In a checkout, a patch is taken whole or not at all.
 */
import { dirname } from "node:path";
import { messageOf } from "../text/format.ts";
import type { Applies } from "./applies.ts";
import type { Change } from "./changes.ts";
import { unlessMissing } from "./checkout.ts";
import { replaceFiles, requireWritable } from "./folder-files.ts";
import { decodeName } from "./git.ts";
import { readPatch, writePatch } from "./stored-patch.ts";
import { ThreeWay } from "./three-way.ts";

export interface PatchResult {
  /** The path that was given. */
  readonly patch: string;
  /** `present` is a patch that the files had already. `failed` is a damaged one, or one that could not be written. */
  readonly result: "applied" | "present" | "conflict" | "missing" | "failed";
  /** The files that it changes, or those in conflict. */
  readonly files: readonly string[];
  /** Why it failed. */
  readonly detail?: string;
}

type Take = (threeWay: ThreeWay, changes: readonly Change[]) => Promise<void> | void;

/** Merges each patch in turn, and hands those that fit to `take`. */
async function eachPatch(
  folder: string,
  patches: readonly string[],
  take: Take,
  {
    place,
    finish,
  }: { place?: string | undefined; finish?: (threeWay: ThreeWay | undefined) => Promise<void> } = {},
): Promise<PatchResult[]> {
  let threeWay: ThreeWay | undefined;
  const one = async (patch: string): Promise<PatchResult> => {
    const stored = await readPatch(patch).catch(unlessMissing);
    if (!stored) return { patch, result: "missing", files: [] };
    threeWay ??= await ThreeWay.open(folder, place ?? dirname(patch), stored);
    const { changes, conflicts } = await threeWay.merge(stored);
    if (conflicts.length > 0) return { patch, result: "conflict", files: conflicts.map(decodeName) };
    if (changes.length === 0) return { patch, result: "present", files: [] };
    await take(threeWay, changes);
    return { patch, result: "applied", files: changes.map(({ name }) => decodeName(name)) };
  };
  try {
    const results: PatchResult[] = [];
    for (const patch of patches)
      results.push(
        await one(patch).catch((error) => ({ patch, result: "failed", files: [], detail: messageOf(error) })),
      );
    await finish?.(threeWay);
    return results;
  } finally {
    await threeWay?.close();
  }
}

/**
 * Changes only working files. A patch that does not fit is left out, and the later ones are still applied.
 * The scratch files of the merge go in `place`, or else beside the first patch. A checkout outlasts a kill, so
 * it needs `applies`.
 */
export function applyPatches(
  folder: string,
  patches: readonly string[],
  { place, applies }: { readonly place?: string; readonly applies?: Applies } = {},
): Promise<PatchResult[]> {
  const take: Take = async (threeWay, changes) => {
    const files = await threeWay.replacements(changes);
    requireWritable(folder, files);
    await (applies ? applies.replace(folder, files) : replaceFiles(folder, files));
  };
  return eachPatch(folder, patches, take, { place });
}

/** Writes to `target` what `applyPatches` would change. If no patch is `applied`, no file is left there. */
export function mergePatches(
  folder: string,
  patches: readonly string[],
  target: string,
): Promise<PatchResult[]> {
  return eachPatch(folder, patches, (threeWay, changes) => threeWay.take(changes), {
    finish: async (threeWay) => writePatch(target, (await threeWay?.whole()) ?? { raw: Buffer.alloc(0) }),
  });
}

/** What `applyPatches` would give for each patch if it were the only one. Nothing is written. */
export function checkPatches(folder: string, patches: readonly string[]): Promise<PatchResult[]> {
  return eachPatch(folder, patches, () => {});
}

/** Applies a member's earlier patch to its new copy file by file, and gives the files that it no longer fits. */
export async function applyWhatFits(folder: string, patch: string): Promise<string[]> {
  const stored = await readPatch(patch);
  const threeWay = await ThreeWay.open(folder, dirname(patch), stored);
  try {
    const { changes, conflicts } = await threeWay.merge(stored);
    const fitting = changes.filter(({ name }) => !conflicts.includes(name));
    await replaceFiles(folder, await threeWay.replacements(fitting));
    return conflicts.map(decodeName);
  } finally {
    await threeWay.close();
  }
}
