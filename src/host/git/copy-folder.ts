/** Makes the folder of one copy, and at its end turns it into a patch and removes it. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, rm, rmdir, unlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../text/format.ts";
import { applyWhatFits } from "./apply.ts";
import { copyCheckout, forEachFile, unlessMissing } from "./checkout.ts";
import { copyCommit } from "./commit-files.ts";
import { CopyKept, type CopyRequest, type Location, type MadeCopy } from "./copy.ts";
import { linkDependencies } from "./dependencies.ts";
import { type Confine, decodeName, type Repository } from "./git.ts";
import { ownerFile } from "./owners.ts";
import {
  initTracker,
  type PatchSource,
  savePatch,
  startTracking,
  trackFromNow,
  editedFiles,
} from "./patch.ts";
import { pinObjects } from "./pins.ts";
import { copyableCheckout } from "./places.ts";
import { sourceFolders } from "./python.ts";
import { NoRoom, type Room } from "./room.ts";
import { applyStart } from "./start-patches.ts";

interface Making extends CopyRequest, Location {
  readonly onStartable?: ((copy: MadeCopy) => void) | undefined;
}

/** What a later process needs to take the patch. It exists only while the copy is whole. */
interface Manifest extends PatchSource {
  readonly name: string;
  /** The folder between the copy's own and its files, if it is not the usual one. */
  readonly place?: string | undefined;
}

const manifestFile = (folder: string): string => join(folder, "copy.json");
/** The copy keeps the name of the checkout's folder, which some build tools read. */
const trackerOf = (
  folder: string,
  { name, place = "files" }: Pick<Manifest, "name" | "place">,
): Repository => ({
  workTree: join(folder, place, name),
  gitDir: join(folder, "tracker"),
});

/** Node's recursive `rm` would start on every file at once, and hold up DSH's own file calls for seconds. */
async function removeFolders(folders: readonly Buffer[]): Promise<void> {
  const inner: Buffer[] = [];
  const files: Buffer[] = [];
  await forEachFile(folders, async (folder) => {
    // Some tools, Go's among them, leave read-only folders.
    await chmod(folder, 0o700);
    for (const entry of await readdir(folder, { withFileTypes: true, encoding: "buffer" }))
      (entry.isDirectory() ? inner : files).push(Buffer.concat([folder, Buffer.from("/"), entry.name]));
  });
  await forEachFile(files, unlink);
  if (inner.length > 0) await removeFolders(inner);
  await forEachFile(folders, rmdir);
}

async function remove(root: string, key: string): Promise<void> {
  const folder = join(root, key);
  // Without its manifest, a half-removed copy cannot be taken for one whose member deleted those files.
  await rm(manifestFile(folder), { force: true });
  // The second way takes whatever a process that the member left running has changed meanwhile.
  await removeFolders([Buffer.from(folder)]).catch(() =>
    rm(folder, { recursive: true, force: true, maxRetries: 3 }),
  );
  await rm(ownerFile(root, key), { force: true });
}

export async function patchAndRemove(root: string, key: string, confine: Confine): Promise<void> {
  const folder = join(root, key);
  let kept = folder;
  try {
    const stored = await readFile(manifestFile(folder), "utf8").catch(unlessMissing);
    if (stored !== undefined) {
      const manifest = JSON.parse(stored) as Manifest;
      const tracker = trackerOf(folder, manifest);
      kept = tracker.workTree;
      // A Git process that was killed leaves its lock behind.
      await rm(join(tracker.gitDir, "index.lock"), { force: true });
      await savePatch(tracker, manifest, confine);
    }
  } catch (error) {
    throw new CopyKept(`${messageOf(error)}, so the copy is kept in ${kept}`);
  }
  await remove(root, key);
}

async function make(request: Making, room: Room): Promise<MadeCopy> {
  const { root, key, earlierPatch, patchFile: file, snapshot, command, start = {}, signal } = request;
  const commit = (snapshot ?? command)?.commit;
  const isTracked = file !== undefined || command?.listsChanges === true;
  const checkout = await copyableCheckout(request.workspace);
  const { top } = checkout;
  const folder = join(root, key);
  const name = basename(top) || "root";
  // DSH's Windows sandbox grants the right to write once for each path, and the right goes with the folder.
  const place = process.platform === "win32" && !snapshot ? randomBytes(3).toString("hex") : undefined;
  const tracker = trackerOf(folder, { name, place });
  const pinned = join(folder, "objects");
  const reserve = (bytes: number): Promise<void> => room.reserve(key, root, bytes);
  const cwd = join(tracker.workTree, checkout.prefix.slice(0, -1));
  const hasStartPatches = Boolean(start.patches?.length || start.overlay);
  const bare: MadeCopy = {
    top: tracker.workTree,
    cwd,
    workspace: request.workspace,
    checkout: top,
    commit,
    isSubfolder: checkout.prefix !== "",
    leavesPatch: file !== undefined,
    hasStartPatches,
    linked: [],
    python: [],
    leftOut: [],
    sources: [],
    misfits: [],
    changedFiles: () => editedFiles(tracker),
  };
  await mkdir(root, { recursive: true, mode: 0o700 });
  await writeFile(ownerFile(root, key), "");
  try {
    await mkdir(pinned, { recursive: true });
    if (isTracked || start.overlay) await initTracker(tracker, checkout.objects.format, pinned);
    const options = {
      except: root,
      pinned,
      reserve,
      signal,
      onStartable: request.onStartable?.bind(null, bare),
    };
    const copied = commit
      ? await copyCommit(checkout, commit, tracker.workTree, options)
      : await copyCheckout(checkout, tracker.workTree, options);
    // Node makes the links while Git reads the files. A command leaves no patch that could need the objects later.
    const pinning = command ? undefined : pinObjects(copied.stores, pinned);
    const tracking = isTracked ? startTracking(tracker, copied) : Promise.resolve(undefined);
    let base = await tracking.finally(() => pinning);
    const dependencies = await linkDependencies(top, tracker.workTree, copied.ignored.map(decodeName));
    const isApart = start.isLeftOutOfPatch || command !== undefined;
    // An earlier patch that includes them brings them along.
    if (hasStartPatches && (isApart || !earlierPatch || !existsSync(earlierPatch)))
      await applyStart(tracker, start);
    if (hasStartPatches && isApart && base) base = await trackFromNow(tracker, dependencies.linked);
    const hasPython = copied.files.some((one) => one.name.endsWith(".py"));
    const sources = hasPython ? await sourceFolders(checkout, dependencies.python) : [];
    const misfits =
      base && earlierPatch
        ? ((await applyWhatFits(tracker.workTree, earlierPatch).catch(unlessMissing)) ?? "missing")
        : [];
    await mkdir(cwd, { recursive: true });
    signal.throwIfAborted();
    if (file && base) {
      const manifest: Manifest = { name, place, top, base, linked: dependencies.linked, file };
      await writeFileAtomic(manifestFile(folder), JSON.stringify(manifest), { fsync: false });
    }
    // A snapshot outlasts the copies that are made from it, so none of them may wait for its room.
    if (snapshot) room.release(key);
    else room.written(key);
    return { ...bare, ...dependencies, sources, misfits };
  } catch (error) {
    await remove(root, key).finally(() => room.release(key));
    throw error;
  }
}

/** On a disk that has room for fewer copies than there are places, they take turns. */
export async function makeWhenRoom(request: Making, room: Room): Promise<MadeCopy> {
  const { signal } = request;
  for (;;) {
    try {
      return await make(request, room);
    } catch (error) {
      // Agents may have started in an early snapshot, so it is not made a second time.
      if (!(error instanceof NoRoom) || error.ends.length === 0 || request.onStartable) throw error;
      if (!signal.aborted) await Promise.race([...error.ends, once(signal, "abort")]);
      signal.throwIfAborted();
    }
  }
}
