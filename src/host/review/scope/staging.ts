/** Puts the code that is to be reviewed into a scratch index, from which everything else is read. */
import { existsSync } from "node:fs";
import { access, constants, lstat } from "node:fs/promises";
import { type Checkout, forEachFile } from "../../git/checkout.ts";
import { decodeName, encodeName, locate, type RawName, splitNames } from "../../git/git.ts";
import type { Scratch } from "../../git/scratch.ts";
import { DISMISSALS_FILE } from "../../text/dismissals.ts";
import type { SkipReason } from "../../text/scope.ts";
import { longDigestOf } from "../digest.ts";
import { ATTRIBUTES, flagOf, isNamedLikeSecret, MAX_FILE_BYTES, vendoredFolderOf } from "./skip.ts";

export interface Staged {
  /** Equal for equal files, whether they are committed or not. */
  readonly tree: string;
  readonly code: string;
  /** The working files that are not in `tree` as they are, by their names from the workspace. */
  readonly leftOut: ReadonlyMap<RawName, SkipReason>;
  /** The working files that were staged because the checkout's index has them otherwise, and their size together. */
  readonly edited?: { readonly names: ReadonlySet<RawName>; readonly bytes: number };
}

const writeTree = async (scratch: Scratch): Promise<string> =>
  (await scratch.git(["write-tree", "--missing-ok"])).toString().trim();

export async function stageCommit(scratch: Scratch, commit: string): Promise<Staged> {
  await scratch.git(["read-tree", commit]);
  const tree = await writeTree(scratch);
  return { tree, code: longDigestOf(tree, []), leftOut: new Map() };
}

/**
 * Stages every edit of a tracked file, and the workspace's untracked files. A secret's content is never read. Only
 * their ids are recorded, unless it `keepsContent`.
 */
export async function stageWorkingFiles(
  scratch: Scratch,
  { top, prefix }: Checkout,
  isOwn: (path: string) => boolean,
  { keepsContent = false } = {},
): Promise<Staged> {
  const start = encodeName(prefix);
  const leftOut = new Map<RawName, SkipReason>();
  const stamps: string[] = [];

  await scratch.git(["update-index", "-q", "--ignore-submodules", "--unmerged", "--refresh"]);
  const edits = await scratch.changes("diff-files", "--ignore-submodules=dirty");
  const present = new Set(edits.flatMap(({ name, to }) => (to ? name : [])));
  const deleted = edits.flatMap(({ name }) => (present.has(name) ? [] : name));
  await scratch.update(deleted, "--force-remove");

  // A copy of the checkout has no untracked `node_modules` either.
  const listing = [
    "ls-files",
    "-z",
    "--others",
    "--exclude-standard",
    "--exclude=node_modules/",
    "--",
    prefix || ".",
  ];
  const untracked = splitNames(await scratch.git(listing));
  const attributes = await scratch.attributes(untracked, ATTRIBUTES);
  for (const [row, name] of untracked.entries()) {
    const own = name.slice(start.length);
    if (isOwn(decodeName(own))) continue;
    const vendored = flagOf(attributes[row]!["linguist-vendored"]) !== false && vendoredFolderOf(own);
    if (vendored) leftOut.set(vendored, "vendored");
    else if (name.endsWith("/")) leftOut.set(own, "repository");
    else if (isNamedLikeSecret(decodeName(own))) leftOut.set(own, "secret");
    else present.add(name);
  }

  const conflicts = new Set(edits.flatMap(({ name, from }) => (from ? [] : name)));
  const unresolved: RawName[] = [];
  let bytes = 0;
  await forEachFile([...present], async (name) => {
    const file = locate(top, name);
    const stats = await lstat(file).catch(() => undefined);
    if (!stats?.isFile()) return;
    const isReadable = await access(file, constants.R_OK).then(
      () => true,
      () => false,
    );
    if (isReadable && stats.size <= MAX_FILE_BYTES) return void (bytes += stats.size);
    present.delete(name);
    if (conflicts.has(name)) unresolved.push(name);
    stamps.push(`${name} ${stats.size} ${stats.mtimeMs}`);
    if (name.startsWith(start))
      leftOut.set(name.slice(start.length), isReadable ? "too large" : "unreadable");
  });
  // No tree can be written while a file is in conflict.
  await scratch.update(unresolved, "--force-remove");
  await scratch.update(
    [...present],
    "--add",
    "--remove",
    "--replace",
    ...(keepsContent ? [] : ["--info-only"]),
  );
  const tree = await writeTree(scratch);
  // Dismissing a finding changes no code.
  const dismissals = [start + DISMISSALS_FILE].filter((name) => existsSync(locate(top, name)));
  await scratch.update(dismissals, "--force-remove");
  const codeTree = dismissals.length > 0 ? await writeTree(scratch) : tree;
  return { tree, code: longDigestOf(codeTree, stamps.sort()), leftOut, edited: { names: present, bytes } };
}
