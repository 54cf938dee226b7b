/** Owns the private copies of the workspace: makes them, four at most, and turns each into a patch at its end. */
import type { Dirent } from "node:fs";
import { chmod, mkdir, readdir, readFile, rm, rmdir, unlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import PQueue from "p-queue";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../text/format.ts";
import { type Checkout, copyCheckout, findCheckout, forEachFile, unlessMissing } from "./checkout.ts";
import { type Dependencies, linkDependencies } from "./dependencies.ts";
import { decodeName, GitError, type Repository } from "./git.ts";
import { isAnotherLiveProcess, listOwners, type Owner, ownerFile, takeOver } from "./owners.ts";
import { applyPatch, filesOf, savePatch, startTracking } from "./patch.ts";
import { pathInside, realLocation } from "./paths.ts";

const MAX_COPIES = 4;

/** The name has no leading dot, because some test runners skip every file below such a folder. */
export const copiesFolderIn = (runsDir: string): string => join(runsDir, "copies");

export interface CopyRequest {
  /** The folder that holds all copies. */
  readonly root: string;
  /** Names the copy, in letters, digits and hyphens. A member keeps its key, so its paths stay true. */
  readonly key: string;
  readonly workspace: string;
  /** Where the patch goes, also if DSH is killed. */
  readonly patchFile: string;
  /** The member's patch from its last copy. */
  readonly earlierPatch?: string | undefined;
  readonly signal: AbortSignal;
}

export interface Copy extends Dependencies {
  /** The workspace inside the copy. */
  readonly cwd: string;
  /** The workspace that was copied, and the top of its repository. */
  readonly workspace: string;
  readonly checkout: string;
  readonly isSubfolder: boolean;
  /** The files that the earlier patch no longer fits, or "missing" if that patch has been deleted. */
  readonly misfits: readonly string[] | "missing";
  /** Writes the patch and removes the copy. If the patch cannot be written, the copy stays and this rejects. */
  close(): Promise<void>;
}

/** What a later process needs to take the patch. It exists only while the copy is whole. */
interface Manifest {
  readonly name: string;
  readonly base: string;
  readonly linked: readonly string[];
  readonly file: string;
}

const manifestFile = (folder: string): string => join(folder, "copy.json");
/** The copy keeps the name of the checkout's folder, which some build tools read. */
const trackerOf = (folder: string, name: string): Repository => ({
  workTree: join(folder, "files", name),
  gitDir: join(folder, "tracker"),
});

/** Throws the reason if no copy of the repository at `top` could be confined. It starts no process. */
export async function checkCopyable(top: string | undefined, root: string): Promise<void> {
  if (top === undefined) throw new Error("the workspace is not in a Git repository");
  const temporary = await Promise.all(["/tmp", tmpdir()].map(realLocation));
  const places = {
    "the workspace": top,
    "the folder for copies (runsDir)": await realLocation(root),
  };
  for (const [what, path] of Object.entries(places)) {
    if (temporary.some((folder) => pathInside(folder, path) !== undefined)) {
      throw new Error(`${what} is in the temporary folder, where DSH's sandbox lets every agent write`);
    }
  }
}

/** The checkout that holds the workspace. Throws the reason if no copy of it could be made and confined. */
export async function copyableCheckout(workspace: string, root: string): Promise<Checkout> {
  const checkout = await findCheckout(workspace).catch((error: unknown) => {
    if (!(error instanceof GitError && error.message.includes("not a git repository"))) throw error;
  });
  await checkCopyable(checkout?.top, root);
  return checkout!;
}

/** The files that a stored patch changes. A copy with no changes leaves no patch, and so none. */
export async function changedFiles(patchFile: string): Promise<string[]> {
  const patch = await readFile(patchFile).catch(unlessMissing);
  return patch ? filesOf(patch) : [];
}

/** Node's recursive `rm` would start on every file at once, and hold up DSH's own file calls for seconds. */
async function removeFolder(folder: Buffer): Promise<void> {
  // Some tools, Go's among them, leave read-only folders.
  await chmod(folder, 0o700);
  const entries = await readdir(folder, { withFileTypes: true, encoding: "buffer" });
  const pathOf = ({ name }: Dirent<Buffer>): Buffer => Buffer.concat([folder, Buffer.from("/"), name]);
  const files = entries.filter((entry) => !entry.isDirectory());
  await forEachFile(files, (file) => unlink(pathOf(file)));
  for (const entry of entries) if (entry.isDirectory()) await removeFolder(pathOf(entry));
  await rmdir(folder);
}

async function remove(root: string, key: string): Promise<void> {
  const folder = join(root, key);
  // Without its manifest, a half-removed copy cannot be taken for one whose member deleted those files.
  await rm(manifestFile(folder), { force: true });
  // The second way takes whatever a process that the member left running has changed meanwhile.
  await removeFolder(Buffer.from(folder)).catch(() =>
    rm(folder, { recursive: true, force: true, maxRetries: 3 }),
  );
  await rm(ownerFile(root, key), { force: true });
}

async function patchAndRemove(root: string, key: string): Promise<void> {
  const folder = join(root, key);
  const stored = await readFile(manifestFile(folder), "utf8").catch(unlessMissing);
  if (stored !== undefined) {
    const manifest = JSON.parse(stored) as Manifest;
    const tracker = trackerOf(folder, manifest.name);
    // A Git process that was killed leaves its lock behind.
    await rm(join(tracker.gitDir, "index.lock"), { force: true });
    await savePatch(tracker, manifest).catch((error: unknown) => {
      throw new Error(
        `no patch could be made (${messageOf(error)}), so the copy is kept in ${tracker.workTree}`,
      );
    });
  }
  await remove(root, key);
}

async function make(request: CopyRequest): Promise<Omit<Copy, "close">> {
  const { root, key, earlierPatch, signal } = request;
  const checkout = await copyableCheckout(request.workspace, root);
  const folder = join(root, key);
  const name = basename(checkout.top) || "root";
  const tracker = trackerOf(folder, name);
  await mkdir(root, { recursive: true, mode: 0o700 });
  await writeFile(ownerFile(root, key), "");
  try {
    const copied = await copyCheckout(checkout, tracker.workTree, { except: root, signal });
    const ignored = copied.ignored.map(decodeName);
    const hasWorkspace = copied.files.some((file) => decodeName(file).startsWith(checkout.prefix));
    if (!hasWorkspace && ignored.some((each) => checkout.prefix.startsWith(each))) {
      throw new Error(`the repository in ${checkout.top} ignores the workspace`);
    }
    const base = await startTracking(tracker, checkout.objects, copied);
    const dependencies = await linkDependencies(checkout.top, tracker.workTree, ignored);
    const misfits = earlierPatch
      ? ((await applyPatch(tracker, earlierPatch).catch(unlessMissing)) ?? "missing")
      : [];
    const cwd = join(tracker.workTree, checkout.prefix.slice(0, -1));
    await mkdir(cwd, { recursive: true });
    signal.throwIfAborted();
    const manifest: Manifest = { name, base, linked: dependencies.linked, file: request.patchFile };
    await writeFileAtomic(manifestFile(folder), JSON.stringify(manifest), { fsync: false });
    return {
      ...dependencies,
      cwd,
      workspace: request.workspace,
      checkout: checkout.top,
      isSubfolder: checkout.prefix !== "",
      misfits,
    };
  } catch (error) {
    await remove(root, key);
    throw error;
  }
}

export class Copies {
  readonly #places = new PQueue({ concurrency: MAX_COPIES });
  /** For each key in use here, the queue that runs the work on it in order. */
  readonly #busy = new Map<string, PQueue>();

  /** Waits for a place, and makes the copy. */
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
      const root = await realLocation(request.root);
      // The member is being continued here, so whichever process had its last copy has lost it.
      for (const owner of await listOwners(root)) if (owner.key === key) await this.#recover(root, owner);
      const copy = await make({ ...request, root });
      opened.resolve({ ...copy, close: () => (closing.resolve(), ended) });
      await closing.promise;
      await patchAndRemove(root, key);
    };
    const ended = this.#inOrder(key, () => this.#places.add(hold, { signal: waiting.signal }));
    ended.catch(opened.reject);
    return opened.promise;
  }

  /** Turns the copies that dead processes left into patches, and removes them. Gives what went wrong. */
  async recover(root: string): Promise<string[]> {
    const problems: string[] = [];
    for (const owner of await listOwners(root)) {
      if ((await isAnotherLiveProcess(owner)) || this.#busy.has(owner.key)) continue;
      await this.#inOrder(owner.key, () => this.#recover(root, owner)).catch((error: unknown) =>
        problems.push(messageOf(error)),
      );
    }
    return problems;
  }

  /** Resolves when the copy of this key is a patch. It rejects if that fails, or a live process has the copy. */
  recoverOne(root: string, key: string): Promise<void> {
    return this.#inOrder(key, async () => {
      for (const owner of (await listOwners(root)).filter((each) => each.key === key)) {
        if (await isAnotherLiveProcess(owner))
          throw new Error(`another DSH has the copy in ${join(root, key)}`);
        await this.#recover(root, owner);
      }
    });
  }

  async #recover(root: string, owner: Owner): Promise<void> {
    if (await takeOver(root, owner)) await patchAndRemove(root, owner.key);
  }

  #inOrder(key: string, work: () => Promise<void>): Promise<void> {
    const queue = this.#busy.get(key) ?? new PQueue({ concurrency: 1 });
    queue.addEventListener("idle", () => this.#busy.delete(key), { once: true });
    this.#busy.set(key, queue);
    return queue.add(work);
  }
}
