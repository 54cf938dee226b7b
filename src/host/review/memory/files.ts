/** Decides which files a review has to read, and notes those that it has read. */
import type { Change, FileChange } from "../change.ts";
import { isSameBase, type ReadFile } from "./format.ts";
import type { Identity } from "./identity.ts";
import type { Texts } from "./texts.ts";

/** So many readings are kept of one file, each for other terms or another base, and so many in all. */
const MAX_READINGS = { ofFile: 4, inAll: 20_000 };

export interface FilePlan {
  /** Each file that needs no reading, with the reading that it has had. */
  readonly unchanged: readonly ReadFile[];
  /** A file that has left the change is here as its diff since it was last read. */
  readonly toRead: readonly FileChange[];
  /** The files that have left the change, with or without such a diff. */
  readonly left: ReadonlySet<string>;
}

export async function planFiles(
  stored: readonly ReadFile[],
  change: Change,
  { origin, terms, depth, readsAll }: Identity,
  texts: Texts,
): Promise<FilePlan> {
  const readings = Map.groupBy(stored, ({ path }) => path);
  const unchanged: ReadFile[] = [];
  const toRead: FileChange[] = [];
  const holds = (read: ReadFile): boolean =>
    read.terms === terms && [depth, "ultra"].includes(read.depth) && (!readsAll || read.by === origin.id);
  for (const file of change.files) {
    const read = readings.get(file.path)?.findLast((one) => one.digest === file.digest && holds(one));
    if (read) unchanged.push(read);
    else toRead.push(file);
  }

  const present = new Set([
    ...change.files.flatMap(({ path, oldPath }) => [path, oldPath]),
    ...change.skipped.map(({ path }) => path),
  ]);
  const left = new Set<string>();
  for (const [path, all] of readings) {
    const last = all.findLast(({ base }) => isSameBase(base, change.base));
    if (!last || last.hasLeft || present.has(path) || !change.covers(path)) continue;
    left.add(path);
    const since = await change.diffFrom(path, await texts.read(last.text));
    if (since) toRead.push(since);
  }
  return { unchanged, toRead, left };
}

/**
 * `names` has the name of the text of each file that is to be read, and `finished` those files that have been. Another
 * session may have written `stored`, and what that has read stays.
 */
export function withFiles(
  stored: readonly ReadFile[],
  { unchanged, toRead, left }: FilePlan,
  { origin: { id, base }, terms, depth }: Identity,
  names: ReadonlyMap<string, string | undefined>,
  finished: ReadonlySet<string>,
): ReadFile[] {
  const earlier = stored.map((read): ReadFile => {
    const { path, text, digest } = read;
    const isToRead = names.has(path);
    const hasLeft = left.has(path) && isSameBase(read.base, base) && (!isToRead || finished.has(path));
    // The findings of the old text may now be closed as fixed, so it has to be read again if it comes back.
    const isOutdated = isToRead && names.get(path) !== text;
    return { ...read, digest: isOutdated ? undefined : digest, ...(hasLeft && { hasLeft }) };
  });
  const own = [
    ...unchanged.map((read) => ({ ...read, base, hasLeft: undefined })),
    ...toRead
      .filter(({ path }) => finished.has(path) && !left.has(path))
      .map(({ path, digest }) => ({ path, terms, depth, base, digest, text: names.get(path), by: id })),
  ];
  return [...Map.groupBy([...earlier, ...own].toReversed(), ({ path }) => path).values()]
    .flatMap((latestFirst) => latestFirst.filter(isStillOfUse).slice(0, MAX_READINGS.ofFile))
    .slice(0, MAX_READINGS.inAll)
    .toReversed();
}

/** An outdated reading serves only to show what the file was, should it leave the change. */
function isStillOfUse(read: ReadFile, at: number, latestFirst: readonly ReadFile[]): boolean {
  const later = latestFirst.slice(0, at).filter(({ base }) => base?.name === read.base?.name);
  if (read.digest === undefined) return !read.hasLeft && later.length === 0;
  return !later.some(({ terms }) => terms === read.terms);
}
