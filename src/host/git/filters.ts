/**
 * Fits changes to the checkout's filters, such as those of Git LFS and git-crypt. `git apply` puts a file through
 * its clean filter, changes that, and writes the result through the smudge filter. An agent may have configured
 * those programs, so they run only in DSH's sandbox.
 */
import { join } from "node:path";
import type { Change, Version } from "./changes.ts";
import { type Confine, decodeName, git, joinNames, type Repository, splitNames } from "./git.ts";

/** The one folder in which a filter can write. The tracker borrows the objects that Git puts there. */
export const filteredFolder = ({ gitDir }: Repository): string => join(gitDir, "filtered");

/** The changes as `git apply` needs them in the checkout at `top`, or nothing if no file of theirs has a filter. */
export async function throughFilters(
  tracker: Repository,
  changes: readonly Change[],
  { top, confine }: { top: string; confine: Confine },
): Promise<Change[] | undefined> {
  const names = joinNames(changes.map(({ name }) => name));
  const attributes = splitNames(await git(top, ["check-attr", "-z", "--stdin", "filter"], names));
  const hasFilter = changes.map((_, row) => !/^(unspecified|unset|set)$/.test(attributes[3 * row + 2]!));
  if (!hasFilter.includes(true)) return undefined;

  const folder = filteredFolder(tracker);
  const confined = (args: string[], input?: Buffer): Promise<Buffer> =>
    git(top, ["-c", `lfs.storage=${join(folder, "lfs")}`, "-c", "core.safecrlf=false", ...args], input, {
      env: { GIT_OBJECT_DIRECTORY: folder },
      sandbox: { confine, folder },
    });
  const store = async (content: Buffer, how: string): Promise<string> =>
    (await confined(["hash-object", "-w", "--stdin", how], content)).toString().trim();
  const convert = async (
    path: string,
    file: Version | undefined,
    isNew: boolean,
  ): Promise<Version | undefined> => {
    // Git filters no link.
    if (!file?.mode.startsWith("100")) return file;
    const content = await git(tracker, ["cat-file", "blob", file.id]);
    if (isNew) {
      // Content that the smudge filter lets through stays as it is. LFS would clean it to a pointer into the copy.
      const smudged = await confined(["cat-file", "--filters", path, await store(content, "--no-filters")]);
      if (smudged.equals(content)) return file;
    }
    return { ...file, id: await store(content, path) };
  };

  const converted = [...changes];
  for (const [row, { name, from, to }] of changes.entries()) {
    const path = `--path=${decodeName(name)}`;
    if (hasFilter[row])
      converted[row] = { name, from: await convert(path, from, false), to: await convert(path, to, true) };
  }
  return converted;
}
