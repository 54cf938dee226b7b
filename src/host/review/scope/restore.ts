/**
 * Undoes in a snapshot what the person changed while it was being made. That lets the finders of a large checkout
 * start before it is whole, since the code that they were shown stays the code that is reviewed.
 */
import { SUBMODULE, type Version } from "../../git/changes.ts";
import { type Checkout, findCheckout } from "../../git/checkout.ts";
import { existingFiles, replaceFiles, stampOf } from "../../git/folder-files.ts";
import { decodeName, encodeName, GitError, type RawName } from "../../git/git.ts";
import { Scratch } from "../../git/scratch.ts";
import { type Staged, stageWorkingFiles } from "./staging.ts";
import type { Restorable, SurveyRequest } from "./survey.ts";

/** With fewer files, a snapshot is whole about as soon as a finder could start. */
const LARGE_CHECKOUT = 1_000;
/** How much uncommitted work is held in memory meanwhile. */
const MAX_UNCOMMITTED_BYTES = 16_000_000;

/** There is none for a small checkout, for too much uncommitted work, or if a file could not be copied anyway. */
export async function restorableOf(
  scratch: Scratch,
  { code, leftOut, edited }: Staged,
  files: Restorable["files"],
): Promise<Restorable | undefined> {
  if (!edited || files.length < LARGE_CHECKOUT || edited.bytes > MAX_UNCOMMITTED_BYTES) return undefined;
  if (leftOut.values().some((reason) => reason === "unreadable")) return undefined;
  const ids = files.filter(({ name }) => edited.names.has(name)).map(({ id }) => id);
  const contents = ids.length > 0 ? await scratch.contents(ids) : [];
  return { code, leftOut, files, uncommitted: new Map(ids.map((id, row) => [id, contents[row]])) };
}

const byName = (files: Restorable["files"]): Map<RawName, Version> =>
  new Map(files.map((file) => [file.name, file]));

/** The files that the person has changed, added or deleted since, each with the version that it had. */
function changedSince(
  checkout: Checkout,
  before: Restorable,
  request: SurveyRequest,
): Promise<Map<RawName, Version | undefined>> {
  return Scratch.use(checkout, request, async (scratch) => {
    const { code, leftOut } = await stageWorkingFiles(scratch, checkout, request.isOwn);
    // The index does not show these, such as a new secret or a file that has grown too large.
    const names = [...leftOut.keys()]
      .filter((name) => !before.leftOut.has(name))
      .map((name) => encodeName(checkout.prefix) + name);
    if (code === before.code && names.length === 0) return new Map();
    const [was, is] = [byName(before.files), byName(await scratch.staged())];
    for (const name of new Set([...was.keys(), ...is.keys()]))
      if (was.get(name)?.id !== is.get(name)?.id || was.get(name)?.mode !== is.get(name)?.mode)
        names.push(name);
    return new Map(names.map((name) => [name, was.get(name)]));
  });
}

/** A file comes back as Git stores it, since no filter is run. */
export async function restoreSnapshot(
  checkout: Checkout,
  top: string,
  before: Restorable,
  request: SurveyRequest,
): Promise<void> {
  const changed = [...(await changedSince(checkout, before, request))].filter(
    ([, version]) => version?.mode !== SUBMODULE,
  );
  if (changed.length === 0) return;
  const ids = changed.flatMap(([, version]) => version?.id ?? []);
  // The snapshot still has the objects if the person has pruned them.
  const stored = await Scratch.use(await findCheckout(top), request, (scratch) => scratch.contents(ids));
  const contents = new Map(ids.map((id, row) => [id, stored[row] ?? before.uncommitted.get(id)]));
  const present = new Set(
    await existingFiles(
      top,
      changed.map(([name]) => name),
    ),
  );
  const replacements = changed.map(([name, version]) => {
    const content = version && contents.get(version.id);
    if (version && !content)
      throw new GitError(`the content of ${JSON.stringify(decodeName(name))} is missing`);
    const stamp = present.has(name) ? stampOf(top, name) : undefined;
    return { name, stamp, file: content && { mode: version.mode, content } };
  });
  await replaceFiles(top, replacements);
}
