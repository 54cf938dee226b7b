/**
 * The findings that people have dismissed. The file alone says which those are: the memory keeps each finding with its
 * own verdict, so that it is open again as soon as its entry is gone.
 */
import type { DismissalsProblem } from "../../text/dismissals.ts";
import type { Change } from "../change.ts";
import type { StoredFinding } from "../findings/finding.ts";
import { isMoreSevere } from "../severity.ts";
import { entryFor, placeIn } from "./entry.ts";
import { addEntries, type Entry, readEntries, readIn } from "./file.ts";

type Code = Pick<Change, "read" | "files">;

/** An entry at the place where its code is now. */
export interface Dismissal extends Entry {
  readonly id: string;
  /** The quoted code is as it was. */
  readonly holds: boolean;
}

export interface Dismissals {
  /** By id. There are none if the file is missing or has a problem. */
  readonly byId?: ReadonlyMap<string, Dismissal>;
  readonly problem?: DismissalsProblem;
}

/** Git tells of a rename only if the base has the file, so the code of a missing file is also looked for in the change. */
async function locate(entry: Entry, { read, files }: Code): Promise<Omit<Dismissal, "id">> {
  const file = files.find(({ oldPath }) => oldPath && oldPath === entry.file)?.path ?? entry.file;
  const text = file === undefined ? undefined : await read(file);
  const place = placeIn(text, entry);
  if (place || text !== undefined || !entry.quote)
    return { ...entry, file, ...place, holds: place !== undefined };
  const name = (path = ""): string | undefined => path.split("/").at(-1);
  for (const { path, kind } of files) {
    const mayBeIt = kind === "added" || kind === "whole" || name(path) === name(file);
    const moved = mayBeIt && placeIn(await read(path), entry);
    if (moved) return { ...entry, file: path, ...moved, holds: true };
  }
  return { ...entry, file, holds: false };
}

export async function readDismissals(folder: string, code: Code): Promise<Dismissals> {
  const { entries, problem } = await readEntries(folder);
  if (!entries) return { problem };
  const texts = new Map<string, ReturnType<Code["read"]>>();
  const read: Code["read"] = (path) => texts.get(path) ?? texts.set(path, code.read(path)).get(path)!;
  const byId = new Map<string, Dismissal>();
  for (const [id, entry] of entries)
    byId.set(id, { ...(await locate(entry, { read, files: code.files })), id });
  return { byId };
}

/** A person has accepted a problem of one severity, so the entry does not cover it once a checker has rated it higher. */
export function dismissalOf(finding: StoredFinding, { byId }: Dismissals): Dismissal | undefined {
  return [finding, ...finding.duplicates]
    .map(({ id }) => byId?.get(id))
    .find((entry) => entry?.holds && !isMoreSevere(finding, entry));
}

const textOf = async (folder: string, file: string | undefined): Promise<string | undefined> =>
  file === undefined ? undefined : readIn(folder, file).catch(() => undefined);

/** Which of these findings are dismissed in the working files, outside any review. */
export async function dismissedAmong(
  folder: string,
  findings: readonly StoredFinding[],
): Promise<{ ids: Set<string>; problem?: DismissalsProblem }> {
  const { entries, problem } = await readEntries(folder);
  const ids = new Set<string>();
  for (const finding of findings)
    for (const { id } of [finding, ...finding.duplicates]) {
      const entry = entries?.get(id);
      // The finding has followed its file through renames, which the entry has not.
      const holds = entry && placeIn(await textOf(folder, finding.file), entry);
      if (holds && !isMoreSevere(finding, entry)) ids.add(finding.id);
    }
  return { ids, problem };
}

/** Gives the ids of those whose quoted code is not in the working files. Throws an `UnusableDismissals`. */
export async function dismiss(
  folder: string,
  findings: readonly StoredFinding[],
  reason: string,
): Promise<string[]> {
  const entries = new Map<string, Entry>();
  const changed: string[] = [];
  for (const finding of findings) {
    const text = await textOf(folder, finding.file);
    const entry = entryFor(finding, text, reason);
    entries.set(finding.id, entry);
    if (!placeIn(text, entry)) changed.push(finding.id);
  }
  await addEntries(folder, entries);
  return changed;
}
