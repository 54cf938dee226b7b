/** Owns the private copies of the workspace: makes them, four at most, and turns each into a patch at its end. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, rm, rmdir, unlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import PQueue from "p-queue";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../text/format.ts";
import { applyWhatFits } from "./apply.ts";
import { copyCheckout, forEachFile, unlessMissing } from "./checkout.ts";
import { copyCommit } from "./commit-files.ts";
import { type Dependencies, linkDependencies } from "./dependencies.ts";
import { type Confine, decodeName, type Repository } from "./git.ts";
import { isAnotherLiveProcess, listOwners, type Owner, ownerFile, takeOver } from "./owners.ts";
import {
  initTracker,
  type PatchSource,
  savePatch,
  startTracking,
  trackFromNow,
  editedFiles,
} from "./patch.ts";
import { realLocation } from "./paths.ts";
import { pinObjects } from "./pins.ts";
import { copyableCheckout } from "./places.ts";
import { sourceFolders } from "./python.ts";
import { NoRoom, Room } from "./room.ts";
import { applyStart, type StartPatches } from "./start-patches.ts";
import { patchedFiles } from "./stored-patch.ts";

const MAX_COPIES = 4;

/** No patch has been made, and the member's changes are still in its copy. */
export class CopyKept extends Error {}

interface Location {
  /** The folder that holds all copies. */
  readonly root: string;
  readonly workspace: string;
}

export interface SnapshotKind {
  /** It has this commit's files. */
  readonly commit?: string | undefined;
  /** It is given as soon as an agent can start in it, and this runs once it has all of its files. */
  readonly finish?: (copy: MadeCopy) => Promise<void>;
}

export interface CopyRequest {
  /** Is called once the request has its place, so that places are given in the order of the requests. */
  readonly locate: () => Promise<Location>;
  /** Other folders in which the member's last copy may have been left. */
  readonly formerRoots?: readonly string[];
  /** Names the copy, in letters, digits and hyphens. A member keeps its key, so its paths stay true. */
  readonly key: string;
  /** Where the patch goes, also if DSH is killed. With none, the member's changes are thrown away. */
  readonly patchFile: string | undefined;
  /** The member's patch from its last copy. */
  readonly earlierPatch?: string | undefined;
  /** A copy that is only read, and takes none of the four places. */
  readonly snapshot?: SnapshotKind;
  /** A copy for one command. With `listsChanges`, it can tell its `changedFiles`. */
  readonly command?: { readonly commit?: string | undefined; readonly listsChanges?: boolean | undefined };
  /** The copy starts from these. Its patch includes them, unless `isLeftOutOfPatch`. */
  readonly start?: StartPatches & { readonly isLeftOutOfPatch?: boolean | undefined };
  readonly signal: AbortSignal;
}

export interface Copy extends Dependencies {
  /** The top of the copy's repository. */
  readonly top: string;
  /** The workspace inside the copy. */
  readonly cwd: string;
  /** The workspace that was copied, and the top of its repository. */
  readonly workspace: string;
  readonly checkout: string;
  /** The commit whose files it has, if those are not the working files. */
  readonly commit?: string;
  readonly isSubfolder: boolean;
  readonly leavesPatch: boolean;
  readonly hasStartPatches: boolean;
  /** The folders that Python is to search first, from `top`. A project with no Python file has none. */
  readonly sources: readonly string[];
  /** The files that the earlier patch no longer fits, or "missing" if that patch has been deleted. */
  readonly misfits: readonly string[] | "missing";
  /** Of a snapshot with `finish`. Until this resolves, it lacks files and what is said above of their dependencies. */
  readonly whole?: Promise<MadeCopy>;
  /** The files that it started with and that have since been changed or deleted. */
  changedFiles(): Promise<string[]>;
  /** Writes the patch and removes the copy. If the patch cannot be written, the copy stays and this rejects. */
  close(): Promise<void>;
}

export type MadeCopy = Omit<Copy, "close">;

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

/** Waits until a snapshot has all of its files. */
export const wholeOf = async (snapshot: Copy | undefined): Promise<MadeCopy | undefined> =>
  snapshot?.whole ?? snapshot;

/** The files that a stored patch changes. A copy with no changes leaves no patch, and so none. */
export async function changedFiles(patchFile: string): Promise<string[]> {
  return (await patchedFiles(patchFile)).map(({ path }) => path);
}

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

async function patchAndRemove(root: string, key: string, confine: Confine): Promise<void> {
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
async function makeWhenRoom(request: Making, room: Room): Promise<MadeCopy> {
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

export class Copies {
  readonly #places = new PQueue({ concurrency: MAX_COPIES });
  /** For each key in use here, the queue that runs the work on it in order. */
  readonly #busy = new Map<string, PQueue>();
  readonly #room = new Room();
  readonly #confine: Confine;

  constructor(confine: Confine) {
    this.#confine = confine;
  }

  /** Waits for a place and for room, and makes the copy. */
  open(request: CopyRequest): Promise<Copy> {
    const { key, signal } = request;
    const opened = Promise.withResolvers<Copy>();
    const closing = Promise.withResolvers<void>();
    // The queue frees a place as soon as its signal aborts, so this signal covers only the wait.
    const waiting = new AbortController();
    const giveUp = (): void => waiting.abort(signal.reason);
    signal.addEventListener("abort", giveUp);
    if (signal.aborted) giveUp();

    const hold = async (): Promise<void> => {
      signal.removeEventListener("abort", giveUp);
      const location = await request.locate();
      const root = await realLocation(location.root);
      // The member is being continued here, so whichever process had its last copy has lost it.
      for (const owner of await listOwners([root, ...(request.formerRoots ?? [])]))
        if (owner.key === key) await this.#recover(owner);
      const finish = request.snapshot?.finish;
      const give = (made: MadeCopy): void => opened.resolve({ ...made, ...(finish && { whole }), close });
      const making = makeWhenRoom({ ...request, ...location, root, onStartable: finish && give }, this.#room);
      const whole = making.then(async (made) => (await finish?.(made), made));
      // A copy that could not be made has been removed already.
      const close = (): Promise<void> => (
        closing.resolve(),
        making.then(
          () => ended,
          () => {},
        )
      );
      // Whoever has the snapshot hears of a failure, but may not have it yet.
      const settled = whole.catch(() => {});
      give(await making);
      await settled;
      await closing.promise;
      await patchAndRemove(root, key, this.#confine).finally(() => this.#room.release(key));
    };
    const ended = this.#inOrder(key, () =>
      request.snapshot ? hold() : this.#places.add(hold, { signal: waiting.signal }),
    );
    ended.catch(opened.reject);
    return opened.promise;
  }

  /** Turns the copies that dead processes left into patches, and removes them. Gives what went wrong. */
  async recover(roots: readonly string[]): Promise<string[]> {
    const problems: string[] = [];
    for (const owner of await listOwners(roots)) {
      if ((await isAnotherLiveProcess(owner)) || this.#busy.has(owner.key)) continue;
      await this.#inOrder(owner.key, () => this.#recover(owner)).catch((error: unknown) =>
        problems.push(messageOf(error)),
      );
    }
    return problems;
  }

  /** Resolves when the copy of this key is a patch. It rejects if that fails, or a live process has the copy. */
  recoverOne(roots: readonly string[], key: string): Promise<void> {
    return this.#inOrder(key, async () => {
      for (const owner of (await listOwners(roots)).filter((each) => each.key === key)) {
        if (await isAnotherLiveProcess(owner))
          throw new CopyKept(`another DSH has the copy in ${join(owner.root, key)}`);
        await this.#recover(owner);
      }
    });
  }

  async #recover(owner: Owner): Promise<void> {
    if (await takeOver(owner)) await patchAndRemove(owner.root, owner.key, this.#confine);
  }

  #inOrder(key: string, work: () => Promise<void>): Promise<void> {
    const queue = this.#busy.get(key) ?? new PQueue({ concurrency: 1 });
    queue.addEventListener("idle", () => this.#busy.delete(key), { once: true });
    this.#busy.set(key, queue);
    return queue.add(work);
  }
}
