/** Copies a Git checkout as it is on disk, with its history, its index and its uncommitted work. */
import { constants, existsSync } from "node:fs";
import { copyFile, lstat, mkdir, readdir, readFile, readlink, symlink, writeFile } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import {
  borrowObjects,
  decodeName,
  encodeName,
  git,
  gitOrNothing,
  initRepository,
  listFiles,
  locate,
  type ObjectStore,
  type RawName,
  type Repository,
} from "./git.ts";
import { readSettings, type Settings, writeSettings } from "./settings.ts";

/** Enough to keep Node's four file threads busy, and few enough that DSH's own file calls get their turn. */
const FILES_AT_ONCE = 8;
/** Without EXCL, Node first truncates the new file, after which ext4 writes it out as soon as it is closed. */
const AS_NEW_FILE = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE;
const BLOCK_BYTES = 4096;

export interface Checkout {
  /** The real path of the repository's top folder. */
  readonly top: string;
  /** The path from there to the workspace: empty, or ending in a slash. */
  readonly prefix: string;
  readonly gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  readonly commonDir: string;
  readonly objects: ObjectStore;
}

interface CopiedFile {
  readonly name: RawName;
  readonly size: number;
  readonly mtimeMs: number;
}

type FoundFile = CopiedFile & { readonly isLink: boolean };

export interface Copied {
  /** Every file and link that was copied, those of submodules too. */
  readonly files: CopiedFile[];
  /** What Git ignores, which was not copied. A folder ends in a slash. */
  readonly ignored: RawName[];
  /** The patterns that the repository ignores besides those in its `.gitignore` files. */
  readonly excludes: string;
  readonly settings: Settings;
  /** The object folders of the repository and of those inside it. */
  readonly stores: string[];
}

export async function findCheckout(folder: string): Promise<Checkout> {
  const ask = ["--show-toplevel", "--show-prefix", "--git-dir", "--git-common-dir", "--show-object-format"];
  const lines = (await git(folder, ["rev-parse", ...ask])).toString().split("\n");
  const [top = "", prefix = "", gitDir = "", common = "", format = ""] = lines;
  const commonDir = resolve(top, prefix, common);
  const objects = { folder: join(commonDir, "objects"), format };
  return { top: resolve(top), prefix, gitDir: resolve(top, prefix, gitDir), commonDir, objects };
}

export const sizeOnDisk = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;

/** For a `catch` on a file that need not exist. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
}

export async function forEachFile<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const waiting = items.values();
  const errors: unknown[] = [];
  const worker = async (): Promise<void> => {
    for (const item of waiting)
      if (errors.length === 0) await work(item).catch((error) => errors.push(error));
  };
  // Every worker has stopped before an error is thrown, so the caller can safely remove what was written.
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, worker));
  if (errors.length > 0) throw errors[0];
}

/** Gives the copy a `.git` of its own with the same branches, tags, HEAD and index. It has no remote to push to. */
export async function copyGitDir(
  from: Checkout,
  to: Repository,
  pinned: string,
): Promise<Pick<Copied, "excludes" | "settings">> {
  const refs = await git(from.top, ["for-each-ref", "--format=%(objectname) %(refname)"]);
  const branch = await gitOrNothing(from.top, ["symbolic-ref", "--quiet", "HEAD"]);
  const head = branch
    ? Buffer.concat([Buffer.from("ref: "), branch])
    : await git(from.top, ["rev-parse", "HEAD"]);
  const settings = await readSettings(from.top);
  const excludes =
    (await readFile(join(from.commonDir, "info", "exclude"), "utf8").catch(unlessMissing)) ?? "";
  const names = await readdir(from.gitDir);
  await initRepository(to, from.objects.format);
  // An install or bytecode that the project forgot to ignore is still no part of anyone's work.
  const allExcludes = `${excludes}\nnode_modules/\n__pycache__/\n`;
  await Promise.all([
    borrowObjects(to, [pinned, from.objects.folder]),
    writeSettings(to, settings),
    writeFile(join(to.gitDir, "packed-refs"), refs),
    writeFile(join(to.gitDir, "HEAD"), head),
    writeFile(join(to.gitDir, "info", "exclude"), allExcludes),
    copyFile(join(from.commonDir, "shallow"), join(to.gitDir, "shallow")).catch(unlessMissing),
    ...names
      .filter((name) => name === "index" || name.startsWith("sharedindex."))
      .map((name) => copyFile(join(from.gitDir, name), join(to.gitDir, name))),
  ]);
  return { excludes: allExcludes, settings };
}

export interface CopyOptions {
  /** The real path of a folder to leave out, should it be inside the checkout. */
  readonly except: string;
  /** The folder that `pinObjects` will fill. The member must not be able to write there. */
  readonly pinned: string;
  /** Throws if there is no room for this many more bytes. */
  readonly reserve: (bytes: number) => Promise<void>;
  readonly signal: AbortSignal;
  /** Is called as soon as the copy has the files that DSH reads to start an agent. They are then copied first. */
  readonly onStartable?: (() => void) | undefined;
}

/** DSH looks for instructions in the folders from the top to the workspace. One may be a link to a page elsewhere. */
function isReadAtStart(name: RawName, prefix: RawName): boolean {
  return prefix.startsWith(name.slice(0, name.lastIndexOf("/") + 1)) || /\.md$/i.test(name);
}

/** Files are copied byte for byte and not checked out, so no filter runs and line ends stay as they are. */
export async function copyCheckout(from: Checkout, target: string, options: CopyOptions): Promise<Copied> {
  const gitDir = join(target, ".git");
  const carried = await copyGitDir(from, { workTree: target, gitDir }, options.pinned);
  const list = async (...which: string[]): Promise<RawName[]> => {
    const names = await listFiles({ workTree: from.top, gitDir }, ...which);
    const except = join(options.except, "/");
    if (!except.startsWith(join(from.top, "/"))) return names;
    return names.filter((name) => !join(from.top, decodeName(name)).startsWith(except));
  };
  const [listed, ignored] = await Promise.all([list("--cached"), list("--ignored", "--directory")]);

  const folders = new Map<RawName, Promise<boolean>>([[".", Promise.resolve(true)]]);
  /** False if a folder that the index lists has since been deleted, or replaced by a file or a link. */
  const makeFolder = (name: RawName): Promise<boolean> => {
    const make = async (): Promise<boolean> => {
      if (!(await makeFolder(posix.dirname(name)))) return false;
      if (!(await lstat(locate(from.top, name)).catch(unlessMissing))?.isDirectory()) return false;
      await mkdir(locate(target, name), { recursive: true });
      return true;
    };
    if (!folders.has(name)) folders.set(name, make());
    return folders.get(name)!;
  };

  const files: CopiedFile[] = [];
  const nested = new Set<RawName>();
  const copyOne = async (file: FoundFile): Promise<void> => {
    options.signal.throwIfAborted();
    const [source, copy] = [locate(from.top, file.name), locate(target, file.name)];
    if (file.isLink) await symlink(await readlink(source, "buffer"), copy);
    else await copyFile(source, copy, AS_NEW_FILE);
    files.push(file);
  };
  const copyAll = async (names: readonly RawName[]): Promise<FoundFile[]> => {
    // Keeping the `Stats` of 50,000 files would cost DSH long pauses for garbage collection.
    const found: FoundFile[] = [];
    await forEachFile(names, async (name) => {
      options.signal.throwIfAborted();
      if (!(await makeFolder(posix.dirname(name)))) return;
      const kind = await lstat(locate(from.top, name)).catch(unlessMissing);
      if (kind?.isDirectory()) nested.add(name.replace(/\/$/, ""));
      else if (kind?.isFile() || kind?.isSymbolicLink())
        found.push({ name, size: kind.size, mtimeMs: kind.mtimeMs, isLink: kind.isSymbolicLink() });
    });
    await options.reserve(found.reduce((sum, { size }) => sum + sizeOnDisk(size), 0));
    await forEachFile(found, (file) =>
      // Where letter case does not count, the index may have two names for one file.
      copyOne(file).catch((error) => (error.code === "EEXIST" ? undefined : unlessMissing(error))),
    );
    return found;
  };

  const prefix = encodeName(from.prefix);
  // A file in conflict is listed once for each side.
  const { first = [], rest = [] } = Object.groupBy(new Set(listed), (name) =>
    options.onStartable && isReadAtStart(name, prefix) ? "first" : "rest",
  );
  if (options.onStartable) {
    await makeFolder(prefix.slice(0, -1) || ".");
    const links = (await copyAll(first)).filter(({ isLink, name }) => isLink && name.endsWith(".md"));
    // Instructions may lie behind a link that leads nowhere yet.
    if (links.every(({ name }) => existsSync(locate(target, name)))) options.onStartable();
  }
  await copyAll(rest);

  const stores = [from.objects.folder];
  // Git lists a folder only for a submodule or another repository inside this one.
  for (const name of nested) {
    await makeFolder(name);
    const folder = join(from.top, decodeName(name));
    if (!(await lstat(join(folder, ".git")).catch(unlessMissing))) continue;
    const checkout = await findCheckout(folder);
    if (checkout.top !== folder) continue;
    const inner = await copyCheckout(checkout, join(target, decodeName(name)), {
      ...options,
      onStartable: undefined,
    });
    for (const file of inner.files) files.push({ ...file, name: `${name}/${file.name}` });
    if (checkout.objects.format === from.objects.format) stores.push(...inner.stores);
    for (const file of inner.ignored) ignored.push(`${name}/${file}`);
  }
  return { ...carried, files, ignored, stores };
}
