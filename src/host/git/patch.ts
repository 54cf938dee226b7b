/**
 * Tracks what changes in a copy, through a Git folder that lies outside it. The member can write the copy's
 * own `.git`, so that one is never used once the member has started.
 *
 * The tracker records each file's id, and not its content. What a changed file held before is looked up when the
 * patch is made: among Git's objects, or else in the checkout.
 */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Change, emptyIndex, listChanges, patchFrom, patchOf, stagedIn } from "./changes.ts";
import type { Copied } from "./checkout.ts";
import { filteredFolder, throughFilters } from "./filters.ts";
import {
  borrowObjects,
  type Confine,
  decodeName,
  encodeName,
  git,
  gitOrNothing,
  initRepository,
  joinNames,
  listFiles,
  type RawName,
  type Repository,
  splitNames,
} from "./git.ts";
import { EXCLUDES_FILE, writeSettings } from "./settings.ts";
import { writePatch } from "./stored-patch.ts";

/** Outranks every `.gitattributes`, so that the patch is between the files' bytes. */
export const RAW_BYTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";
const PLACEHOLDER = ".ultracode-placeholder";
/** How much uncommitted text is kept, so that a patch still fits a file that is edited in the checkout meanwhile. */
const KEPT_BYTES = { file: 512 * 1024, all: 4 * 1024 * 1024 };
const ADD = ["update-index", "--add", "--remove", "--replace", "-z"];

const emptyBlob = async (tracker: Repository): Promise<string> =>
  (await git(tracker, ["hash-object", "-w", "--stdin"])).toString().trim();

/** Stores the content that these files have in the repository's work tree. */
async function storeFiles(repository: Repository, names: readonly RawName[]): Promise<void> {
  if (names.length > 0)
    await gitOrNothing(repository, [...ADD, "--stdin"], joinNames(names), await emptyIndex(repository));
}

async function missingObjects(tracker: Repository, ids: readonly string[]): Promise<ReadonlySet<string>> {
  if (ids.length === 0) return new Set();
  const input = Buffer.from(`${ids.join("\n")}\n`);
  const answers = await git(tracker, ["cat-file", "--batch-check=%(objectname)", "--buffer"], input);
  return new Set(
    answers
      .toString()
      .split("\n")
      .filter((line) => line.endsWith(" missing"))
      .map((line) => line.slice(0, line.indexOf(" "))),
  );
}

/** Of the small files whose content Git does not have, stores those that were edited last. */
async function keepRecentWork(tracker: Repository, { files }: Copied, index: Buffer): Promise<void> {
  const rows = splitNames(index);
  const ids = rows.map((row) => stagedIn(row).id);
  const missing = await missingObjects(tracker, ids);
  if (missing.size === 0) return;
  const unknown = new Set(rows.filter((_, at) => missing.has(ids[at]!)).map((row) => stagedIn(row).name));
  let total = 0;
  const kept = files
    .filter(({ name, size }) => size <= KEPT_BYTES.file && unknown.has(name))
    .toSorted((a, b) => b.mtimeMs - a.mtimeMs)
    .filter(({ size }) => (total += size) <= KEPT_BYTES.all);
  await storeFiles(
    tracker,
    kept.map(({ name }) => name),
  );
}

/** Makes the tracker. It needs none of the copy's files yet. */
export async function initTracker(tracker: Repository, format: string, pinned: string): Promise<void> {
  await initRepository(tracker, format);
  await mkdir(filteredFolder(tracker));
  await borrowObjects(tracker, [pinned]);
  await writeFile(join(tracker.gitDir, "info", "attributes"), RAW_BYTES);
}

/** Records the copy as it is now, and gives the id of that state. */
export async function startTracking(tracker: Repository, copied: Copied): Promise<string> {
  await writeFile(join(tracker.gitDir, "info", "exclude"), copied.excludes);
  await writeSettings(
    tracker,
    copied.settings.entries().filter(([key]) => key === EXCLUDES_FILE),
  );
  // Git adds to the end of its index at no cost, and shifts the whole index for any other place.
  const names = copied.files.map(({ name }) => name).toSorted();
  await git(tracker, [...ADD, "--info-only", "--stdin"], joinNames(names));
  const [base, index] = await Promise.all([
    git(tracker, ["write-tree", "--missing-ok"]),
    git(tracker, ["ls-files", "--stage", "-z"]),
  ]);
  // Had Git found the trees in the checkout's store, it would not have written them, and `git gc` could take them.
  await borrowObjects(tracker, [...copied.stores, filteredFolder(tracker)]);
  await keepRecentWork(tracker, copied, index);
  return base.toString().trim();
}

/** New files that Git does not ignore, also those in a repository that the member made inside its copy. */
async function newFiles(
  tracker: Repository,
  linked: readonly string[],
  listed?: RawName[],
): Promise<RawName[]> {
  const installs = linked.map((name) => `${encodeName(name)}/`);
  const names = (listed ?? (await listFiles(tracker))).filter(
    (name) => !installs.some((install) => `${name}/`.startsWith(install)),
  );
  const placeholders = names.filter((name) => name.endsWith("/")).map((folder) => folder + PLACEHOLDER);
  if (placeholders.length === 0) return names;
  // Git looks inside another repository only if the index has a file there. Adding it again removes it.
  const blob = await emptyBlob(tracker);
  const entries = placeholders.map((name) => `100644 ${blob}\t${name}`);
  await git(tracker, ["update-index", "-z", "--index-info"], joinNames(entries));
  return [...placeholders, ...(await newFiles(tracker, linked))];
}

/** Brings the tracker's index up to date. `git add` would also store each file that is as new as the index. */
async function addChanges(tracker: Repository, linked: readonly string[]): Promise<void> {
  const [touched, unknown] = await Promise.all([listChanges(tracker, "diff-files"), listFiles(tracker)]);
  const deleted = touched.flatMap(({ name, to }) => (to ? [] : name));
  if (deleted.length > 0)
    await git(tracker, ["update-index", "--force-remove", "-z", "--stdin"], joinNames(deleted));
  const names = [
    ...touched.flatMap(({ name, to }) => (to ? name : [])),
    ...(await newFiles(tracker, linked, deleted.length > 0 ? undefined : unknown)),
  ];
  if (names.length > 0)
    await git(tracker, ["-c", "core.looseCompression=0", ...ADD, "--stdin"], joinNames(names));
}

/** Takes the copy as it is now for its starting state, and gives the id of that state. */
export async function trackFromNow(tracker: Repository, linked: readonly string[]): Promise<string> {
  await addChanges(tracker, linked);
  return (await git(tracker, ["write-tree", "--missing-ok"])).toString().trim();
}

/** The tracked files that are gone or have other content. One that was only written again is not among them. */
export async function editedFiles(tracker: Repository): Promise<string[]> {
  await git(tracker, ["update-index", "-q", "--refresh"]);
  return (await listChanges(tracker, "diff-files")).map(({ name }) => decodeName(name));
}

/**
 * Finds what the changed files held before. Where that is gone, because the checkout's file has changed too, the
 * change starts from an empty file: it has all of the member's text, and `git apply` reports the conflict.
 */
async function withoutLostContent(
  tracker: Repository,
  changes: readonly Change[],
  top: string | undefined,
): Promise<Change[]> {
  const missing = await missingObjects(
    tracker,
    changes.flatMap(({ from }) => from?.id ?? []),
  );
  const wanted = changes.filter(({ from }) => from && missing.has(from.id));
  if (top)
    await storeFiles(
      { ...tracker, workTree: top },
      wanted.map(({ name }) => name),
    );
  const lost = await missingObjects(tracker, [...missing]);
  const id = await emptyBlob(tracker);
  return changes.map((change) =>
    change.from && lost.has(change.from.id) ? { ...change, from: { ...change.from, id } } : change,
  );
}

/** A patch that creates the changed files as they were. A three-way merge needs them when the copy is gone. */
export const baseOf = (repository: Repository, changes: readonly Change[]): Promise<Buffer> =>
  patchOf(
    repository,
    changes.map(({ name, from }) => ({ name, from: undefined, to: from })),
  );

export interface PatchSource {
  readonly base: string;
  readonly linked: readonly string[];
  readonly file: string;
  /** The top of the checkout. The copies of version 0.2 lack it. */
  readonly top?: string;
}

/** Writes what has changed since `base` to `file`, whole or not at all. With no change it writes nothing. */
export async function savePatch(
  tracker: Repository,
  { base, linked, file, top }: PatchSource,
  confine: Confine,
): Promise<void> {
  await addChanges(tracker, linked);
  // Git refuses to make the patch if it lacks what a file held before.
  const [listed, direct] = await Promise.all([
    listChanges(tracker, "diff-index", "--cached", base),
    patchFrom(tracker, base).catch(() => undefined),
  ]);
  if (listed.length === 0) return;
  const changes = direct ? listed : await withoutLostContent(tracker, listed, top);
  const raw = direct ?? (await patchOf(tracker, changes));
  // If a filter fails, or there is no sandbox, the patch between the bytes still holds the member's work.
  const fitted = top
    ? await throughFilters(tracker, changes, { top, confine })
        .then((filtered) => filtered && patchOf(tracker, filtered))
        .catch(() => undefined)
    : undefined;
  await writePatch(file, { raw, base: await baseOf(tracker, changes) }, fitted);
}
