/** Lists the changes between two states of some files, and writes such a list as a patch. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { git, joinNames, type RawName, type Repository, splitNames } from "./git.ts";

/** The mode that Git gives a submodule. */
export const SUBMODULE = "160000";

/** A file in one state: its mode, and the id of its content. */
export interface Version {
  readonly mode: string;
  readonly id: string;
}

/** A new file has no `from`, and a deleted one no `to`. */
export interface Change {
  readonly name: RawName;
  /** Only if Git was asked to find renames. */
  readonly oldName?: RawName;
  readonly from: Version | undefined;
  readonly to: Version | undefined;
}

/** Reads what one of Git's `diff-` commands prints with `--raw -z`. */
export function readChanges(output: Buffer): Change[] {
  const fields = splitNames(output).values();
  const version = (mode = "", id = ""): Version | undefined =>
    Number(mode) === 0 ? undefined : { mode, id };
  return Array.from(fields, (row) => {
    const [fromMode, toMode, fromId, toId, status] = row.slice(1).split(" ");
    const renamed = status?.startsWith("R") && { oldName: fields.next().value! };
    return {
      ...renamed,
      name: fields.next().value!,
      from: version(fromMode, fromId),
      to: version(toMode, toId),
    };
  });
}

/** Reads one row of `git ls-files --stage`. */
export const stagedIn = (row: string): Version & { readonly name: RawName } => ({
  mode: row.slice(0, 6),
  id: row.slice(7, row.indexOf(" ", 7)),
  name: row.slice(row.indexOf("\t") + 1),
});

/** Runs one of Git's `diff-` commands, without reading any content from the object store. */
export async function listChanges(repository: Repository, ...command: string[]): Promise<Change[]> {
  return readChanges(await git(repository, command.toSpliced(1, 0, "--raw", "-z", "--no-renames")));
}

/** The options with which Git works on an empty index, in place of the repository's own. */
export async function emptyIndex({ gitDir }: Repository): Promise<{ env: NodeJS.ProcessEnv }> {
  const index = join(gitDir, "spare-index");
  await Promise.all([index, `${index}.lock`].map((file) => rm(file, { force: true })));
  return { env: { GIT_INDEX_FILE: index } };
}

/** The patch from the tree `base` to the index. */
export const patchFrom = (repository: Repository, base: string, index = {}): Promise<Buffer> =>
  git(
    repository,
    ["diff-index", "--cached", "--binary", "--full-index", "--no-renames", base],
    undefined,
    index,
  );

export async function patchOf(repository: Repository, changes: readonly Change[]): Promise<Buffer> {
  const indexOf = async (side: "from" | "to"): Promise<{ env: NodeJS.ProcessEnv }> => {
    const index = await emptyIndex(repository);
    const entries = changes.flatMap(({ name, [side]: file }) =>
      file ? `${file.mode} ${file.id}\t${name}` : [],
    );
    await git(repository, ["update-index", "-z", "--index-info"], joinNames(entries), index);
    return index;
  };
  const base = await git(repository, ["write-tree"], undefined, await indexOf("from"));
  return patchFrom(repository, base.toString().trim(), await indexOf("to"));
}
