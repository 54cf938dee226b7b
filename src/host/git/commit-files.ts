/** Copies a checkout with the files of one commit in the place of its working files. */
import { existsSync } from "node:fs";
import { lstat, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  type Checkout,
  type Copied,
  copyGitDir,
  type CopyOptions,
  findCheckout,
  sizeOnDisk,
  unlessMissing,
} from "./checkout.ts";
import { decodeName, git, gitOrNothing, listFiles, type RawName, splitNames } from "./git.ts";
import { pathInside, realLocation } from "./paths.ts";

const TREE_ENTRY = /^\d+ (?<type>\w+) (?<id>\w+) +(?<size>\S+)\t(?<name>.*)$/s;

/** Whether a link to the checkout's ignored file can be put at `path`. The commit may have a file there, or a link above it. */
async function isFree(target: string, path: string): Promise<boolean> {
  if (await lstat(path).catch(unlessMissing)) return false;
  return existsSync(dirname(path)) && pathInside(target, await realLocation(dirname(path))) !== undefined;
}

/** `commit` is an object's id, and `target` a real path. */
export async function copyCommit(
  from: Checkout,
  commit: string,
  target: string,
  options: CopyOptions,
): Promise<Copied> {
  if (!/^[\da-f]+$/.test(commit)) throw new Error(`${JSON.stringify(commit)} is not the id of a commit`);
  const copy = { workTree: target, gitDir: join(target, ".git") };
  const carried = await copyGitDir(from, copy, options.pinned);
  const [listed, tree] = await Promise.all([
    listFiles({ ...copy, workTree: from.top }, "--ignored", "--directory"),
    git(copy, ["ls-tree", "-r", "-z", "--long", commit]),
  ]);
  const entries = splitNames(tree).map((entry) => TREE_ENTRY.exec(entry)!.groups!);
  await options.reserve(entries.reduce((sum, { size }) => sum + sizeOnDisk(Number(size) || 0), 0));
  await Promise.all([
    rm(join(copy.gitDir, "index"), { force: true }),
    writeFile(join(copy.gitDir, "HEAD"), `${commit}\n`),
    // This file overrides the commit's attributes, which could name a filter of the person's global settings.
    writeFile(join(copy.gitDir, "info", "attributes"), "* -filter\n"),
  ]);
  options.signal.throwIfAborted();
  await git(copy, ["read-tree", "--reset", "-u", "--no-recurse-submodules", commit]);

  const files = entries
    .filter(({ type }) => type === "blob")
    .map(({ name = "", size }) => ({ name, size: Number(size), mtimeMs: 0 }));
  const ignored: RawName[] = [];
  const stores = [from.objects.folder];
  for (const name of listed) if (await isFree(target, join(target, decodeName(name)))) ignored.push(name);
  // A submodule stays empty unless the checkout has it, with the commit that is needed.
  for (const { id = "", name = "" } of entries.filter(({ type }) => type === "commit")) {
    const folder = join(from.top, decodeName(name));
    if (!existsSync(join(folder, ".git")) || !(await gitOrNothing(folder, ["cat-file", "-e", id]))) continue;
    const inner = await copyCommit(await findCheckout(folder), id, join(target, decodeName(name)), options);
    for (const file of inner.files) files.push({ ...file, name: `${name}/${file.name}` });
    for (const file of inner.ignored) ignored.push(`${name}/${file}`);
    stores.push(...inner.stores);
  }
  return { ...carried, files, ignored, stores };
}
