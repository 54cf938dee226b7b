/**
 * Tracks what changes in a copy, through a Git folder that lies outside it. The member can write the copy's
 * own `.git`, so that one is never used once the member has started.
 */
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Copied } from "./checkout.ts";
import {
  decodeName,
  encodeName,
  git,
  gitOrNothing,
  initBorrowing,
  joinNames,
  listFiles,
  type ObjectStore,
  type RawName,
  type Repository,
  splitNames,
} from "./git.ts";

/** Outranks every `.gitattributes`, so that the patch is between the files' bytes. */
const RAW_BYTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";
const PLACEHOLDER = ".ultracode-placeholder";

const addFiles = (tracker: Repository, names: readonly RawName[]): Promise<Buffer> =>
  git(
    tracker,
    ["-c", "core.looseCompression=0", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
    joinNames(names),
  );

/** Records the copy as it is now, and gives the id of that state. */
export async function startTracking(
  tracker: Repository,
  objects: ObjectStore,
  copied: Copied,
): Promise<string> {
  await initBorrowing(tracker, objects);
  await writeFile(join(tracker.gitDir, "info", "attributes"), RAW_BYTES);
  await writeFile(join(tracker.gitDir, "info", "exclude"), copied.excludes);
  // Git adds to the end of its index at no cost, and shifts the whole index for any other place.
  await addFiles(tracker, copied.files.toSorted());
  return (await git(tracker, ["write-tree"])).toString().trim();
}

/** New files that Git does not ignore, also those in a repository that the member made inside its copy. */
async function newFiles(tracker: Repository, linked: readonly string[]): Promise<RawName[]> {
  const installs = linked.map((name) => `${encodeName(name)}/`);
  const names = (await listFiles(tracker)).filter(
    (name) => !installs.some((install) => `${name}/`.startsWith(install)),
  );
  const placeholders = names.filter((name) => name.endsWith("/")).map((folder) => folder + PLACEHOLDER);
  if (placeholders.length === 0) return names;
  // Git looks inside another repository only if the index has a file there. Adding it again removes it.
  const blob = (await git(tracker, ["hash-object", "-w", "--stdin"])).toString().trim();
  const entries = placeholders.map((name) => `100644 ${blob}\t${name}`);
  await git(tracker, ["update-index", "-z", "--index-info"], joinNames(entries));
  return [...placeholders, ...(await newFiles(tracker, linked))];
}

/** Writes what has changed since `base` to `file`, whole or not at all. With no change it writes nothing. */
export async function savePatch(
  tracker: Repository,
  { base, linked, file }: { base: string; linked: readonly string[]; file: string },
): Promise<void> {
  await git(tracker, ["add", "--update"]);
  await addFiles(tracker, await newFiles(tracker, linked));
  const patch = await git(tracker, [
    "diff-index",
    "--cached",
    "--binary",
    "--full-index",
    "--no-renames",
    base,
  ]);
  if (patch.length === 0) return;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, patch, { mode: 0o600, fsync: false });
}

/** The files that a patch changes, from the top of the repository. */
export async function filesOf(patch: Buffer): Promise<string[]> {
  // Inside a repository, Git would list only the files below its present folder.
  const rows = splitNames(await git("/", ["apply", "--numstat", "-z", "--whitespace=nowarn"], patch));
  return [...new Set(rows.map((row) => decodeName(row).replace(/^\S+\t\S+\t/, "")))];
}

/**
 * Applies a member's earlier patch to its new copy, and gives the files that it no longer fits. The checkout
 * may have taken all or part of the patch since, and that part is skipped.
 */
export async function applyPatch(tracker: Repository, file: string): Promise<string[]> {
  const apply = async (patch: Buffer, ...how: string[]): Promise<boolean> =>
    (await gitOrNothing(tracker, ["apply", "--whitespace=nowarn", ...how], patch)) !== undefined;
  const fits = async (patch: Buffer): Promise<boolean> =>
    (await apply(patch, "--reverse", "--check")) || apply(patch);

  const whole = await readFile(file);
  if (await fits(whole)) return [];
  // A file that becomes a link has two sections under the same first line.
  const sections = whole.toString("latin1").split(/(?<=\n)(?=diff --git )/);
  const misfits: string[] = [];
  for (const ofFile of Map.groupBy(sections, (section) => section.split("\n", 1)[0]).values()) {
    const patch = Buffer.from(ofFile.join(""), "latin1");
    if (!(await fits(patch))) misfits.push(...(await filesOf(patch)));
  }
  return misfits;
}
