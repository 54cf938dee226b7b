/** Finds and replaces the files of a folder by their exact names, and never through a link. */
import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { chmod, lstat, mkdir, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { unlessMissing } from "./checkout.ts";
import { decodeName, locate, type RawName } from "./git.ts";

export const LINK = "120000";
const EXECUTABLE = "100755";

/** For `a/b/c`, `a` and `a/b`. */
export const foldersAbove = (name: RawName): RawName[] =>
  Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));

/** Those names that are files or links. Folders are listed, since a disk may ignore the case of a name. */
export async function existingFiles(folder: string, names: readonly RawName[]): Promise<RawName[]> {
  const [folders, files] = [new Set(["."]), new Set<RawName>()];
  for (const parent of new Set([".", ...names.flatMap(foldersAbove)])) {
    if (!folders.has(parent)) continue;
    for (const entry of await readdir(locate(folder, parent), { withFileTypes: true, encoding: "buffer" })) {
      const name = posix.join(parent, entry.name.toString("latin1"));
      if (entry.isDirectory()) folders.add(name);
      else if (entry.isFile() || entry.isSymbolicLink()) files.add(name);
    }
  }
  return names.filter((name) => files.has(name));
}

/** Differs whenever the file has changed. A file that is not there has none. */
export function stampOf(folder: string, name: RawName): string | undefined {
  try {
    const { ino, size, ctimeNs } = lstatSync(locate(folder, name), { bigint: true });
    return `${ino} ${size} ${ctimeNs}`;
  } catch {
    return undefined;
  }
}

export interface Replacement {
  readonly name: RawName;
  /** Of the file that is replaced, from when it was read. A new file has none. */
  readonly stamp: string | undefined;
  /** With none, the file is deleted. */
  readonly file?: { readonly mode: string; readonly content: Buffer } | undefined;
}

/** A file keeps its permissions, apart from a change of the right to run it. */
async function prepare(path: string, old: Buffer | false, file: Replacement["file"] & {}): Promise<void> {
  if (file.mode === LINK) return symlink(file.content, path);
  const isExecutable = file.mode === EXECUTABLE;
  await writeFile(path, file.content, { mode: isExecutable ? 0o777 : 0o666 });
  const before = old && (await lstat(old).catch(unlessMissing));
  if (!before || !before.isFile()) return;
  const mode = before.mode & 0o777;
  const changed = isExecutable ? mode | ((mode & 0o444) >> 2) : mode & 0o666;
  await chmod(path, Boolean(mode & 0o100) === isExecutable ? mode : changed);
}

/** The folder that has the new files before they are moved in, and the old ones after they are moved out. */
export const spareIn = (folder: string, key: string): string => join(folder, `.ultracode-apply-${key}`);
export const oldFile = (spare: string, row: number): string => join(spare, `old-${row}`);
export const newFile = (spare: string, row: number): string => join(spare, `new-${row}`);
/** Without this file, either no file has been moved or all have. */
export const movingMark = (spare: string): string => join(spare, "moving");

type Undo = (() => void)[];

function move(from: string | Buffer, to: string | Buffer, undo: Undo): void {
  renameSync(from, to);
  undo.push(() => renameSync(to, from));
}

/** Removes the empty folders above the files that are gone, unless one of the other files belongs there. */
export function removeEmptied<File extends { readonly name: RawName }>(
  folder: string,
  files: readonly File[],
  isGone: (file: File) => boolean,
  undo: Undo = [],
): void {
  const kept = new Set(files.flatMap((file) => (isGone(file) ? [] : foldersAbove(file.name))));
  const emptied = new Set(files.flatMap((file) => (isGone(file) ? foldersAbove(file.name) : [])));
  for (const name of [...emptied].toSorted().toReversed()) {
    if (kept.has(name)) continue;
    try {
      const { mode } = lstatSync(locate(folder, name));
      rmdirSync(locate(folder, name));
      undo.push(() => mkdirSync(locate(folder, name), mode));
    } catch {
      // It holds other files, or was never made.
    }
  }
}

/** Makes the folders above the name. Throws if anything is in the way. */
export function moveIn(folder: string, name: RawName, from: string, undo: Undo = []): void {
  const inTheWay = (what: RawName): Error => new Error(`${decodeName(what)} is in the way`);
  for (const parent of foldersAbove(name)) {
    const found = lstatSync(locate(folder, parent), { throwIfNoEntry: false });
    if (found?.isDirectory()) continue;
    if (found) throw inTheWay(parent);
    mkdirSync(locate(folder, parent));
    undo.push(() => rmdirSync(locate(folder, parent)));
  }
  if (lstatSync(locate(folder, name), { throwIfNoEntry: false })) throw inTheWay(name);
  move(from, locate(folder, name), undo);
}

/** Nothing is awaited here, so that no signal handler and no other work of this process comes between two files. */
function swap(folder: string, spare: string, files: readonly Replacement[], undo: Undo): void {
  const edited = files.find(({ name, stamp }) => stamp && stamp !== stampOf(folder, name));
  if (edited) throw new Error(`${decodeName(edited.name)} was edited meanwhile`);
  writeFileSync(movingMark(spare), "");
  undo.push(() => rmSync(movingMark(spare)));
  for (const [row, { name, stamp }] of files.entries())
    if (stamp) move(locate(folder, name), oldFile(spare, row), undo);
  removeEmptied(folder, files, ({ file }) => !file, undo);
  for (const [row, { name, file }] of files.entries())
    if (file) moveIn(folder, name, newFile(spare, row), undo);
  rmSync(movingMark(spare));
}

/** Throws for a file that its owner has made read-only, which a rename would replace all the same. */
export function requireWritable(folder: string, files: readonly Replacement[]): void {
  for (const { name, stamp } of files)
    if (stamp && lstatSync(locate(folder, name)).isFile()) accessSync(locate(folder, name), constants.W_OK);
}

/** Replaces all of the files, or throws and leaves all as they were. The new content is on the disk before any moves. */
export async function replaceFiles(
  folder: string,
  files: readonly Replacement[],
  spare = spareIn(folder, randomUUID()),
): Promise<void> {
  await mkdir(spare, 0o700);
  const discard = (): Promise<void> => rm(spare, { recursive: true, force: true }).catch(() => {});
  const undo: Undo = [];
  try {
    await writeFile(join(spare, ".gitignore"), "*\n");
    for (const [row, { name, stamp, file }] of files.entries())
      if (file) await prepare(newFile(spare, row), stamp !== undefined && locate(folder, name), file);
    swap(folder, spare, files, undo);
  } catch (error) {
    // If this throws too, its message names the folder that still has the old files.
    for (const step of undo.toReversed()) step();
    await discard();
    throw error;
  }
  await discard();
}
