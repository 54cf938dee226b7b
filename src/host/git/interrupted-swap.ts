/**
 * Finishes or undoes a `replaceFiles` that was killed, and overwrites nothing that a person has done since. Each step
 * is one rename, so this may be killed too. All is synchronous, for the reason that `swap` is.
 */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync, renameSync, rmSync, type Stats } from "node:fs";
import {
  foldersAbove,
  moveIn,
  movingMark,
  newFile,
  oldFile,
  removeEmptied,
  type Replacement,
} from "./folder-files.ts";
import { decodeName, locate, type RawName } from "./git.ts";

/** What is recorded of a `Replacement`. */
export interface Row {
  readonly name: RawName;
  readonly hadFile: boolean;
  /** Of the new content. A deleted file has none. */
  readonly digest?: string | undefined;
}

/** A row with the paths of its two files in the spare folder. */
interface Moved extends Row {
  readonly old: string;
  readonly next: string;
}

export interface Settled {
  readonly folder: string;
  /** Otherwise it was undone. */
  readonly isFinished: boolean;
  /** The files that have been changed since, each with the path at which its old content is kept. */
  readonly kept: readonly { readonly file: string; readonly old: string }[];
}

const digestOfBytes = (content: Buffer): string => createHash("sha256").update(content).digest("hex");

export const rowOf = ({ name, stamp, file }: Replacement): Row => ({
  name,
  hadFile: stamp !== undefined,
  digest: file && digestOfBytes(file.content),
});

const statsOf = (path: string | Buffer): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

function digestAt(path: string | Buffer): string | undefined {
  const stats = statsOf(path);
  if (stats?.isSymbolicLink()) return digestOfBytes(readlinkSync(path, "buffer"));
  return stats?.isFile() ? digestOfBytes(readFileSync(path)) : undefined;
}

/** Gives nothing if the folder had all of the files or none. */
export function settle(folder: string, spare: string, recorded: readonly Row[]): Settled | undefined {
  if (!statsOf(spare)?.isDirectory()) return undefined;
  const rows = recorded.map((row, at) => ({ ...row, old: oldFile(spare, at), next: newFile(spare, at) }));
  /** A file or a link stands where one of its folders should be. */
  const isCutOff = (name: RawName): boolean =>
    foldersAbove(name).some((parent) => statsOf(locate(folder, parent))?.isDirectory() === false);
  const isFree = (name: RawName): boolean => !isCutOff(name) && !statsOf(locate(folder, name));
  const present = (name: RawName): string | undefined =>
    isCutOff(name) ? undefined : digestAt(locate(folder, name));
  const isPlaced = ({ digest, next }: Moved): boolean => !!digest && !statsOf(next);
  const isRestored = ({ name, digest, old }: Moved): boolean =>
    present(name) !== digest && (!digest || present(name) === digestAt(old));

  const discard = (): void => rmSync(spare, { recursive: true, force: true });
  if (!existsSync(movingMark(spare))) {
    discard();
    return undefined;
  }
  // Every old file is moved out before the first new one is moved in. So an edit since the kill was made either to
  // the old files or to the new ones, and the rest is made to match it.
  const waiting = rows.filter((row) => row.digest && !isPlaced(row));
  const isFinished =
    rows.some(isPlaced) &&
    rows.every((row) => !row.hadFile || (statsOf(row.old) && !isRestored(row))) &&
    waiting.every(({ name }) => isFree(name));
  if (isFinished) for (const { name, next } of waiting) moveIn(folder, name, next);
  else {
    for (const row of rows)
      if (isPlaced(row) && present(row.name) === row.digest) renameSync(locate(folder, row.name), row.next);
    removeEmptied(folder, rows, ({ name, hadFile }) => !hadFile && !isCutOff(name));
    for (const row of rows)
      if (statsOf(row.old) && !isPlaced(row) && isFree(row.name)) moveIn(folder, row.name, row.old);
  }
  // An old file may hold work that was never committed.
  const kept = rows.filter(({ name, old }) => !isFinished && statsOf(old) && digestAt(old) !== present(name));
  if (kept.length === 0) {
    rmSync(movingMark(spare));
    discard();
  }
  return { folder, isFinished, kept: kept.map(({ name, old }) => ({ file: decodeName(name), old })) };
}
