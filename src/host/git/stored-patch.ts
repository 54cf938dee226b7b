/** Writes and reads a patch with the two files that may lie beside it, and tells from its text what it changes. */
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { unlessMissing } from "./checkout.ts";
import { decodeName, git, type RawName, splitNames } from "./git.ts";

/** Beside a patch that was fitted to the checkout's filters lies the one between the files' bytes. */
const unfilteredFile = (file: string): string => `${file}.unfiltered`;
const baseFile = (file: string): string => `${file}.base`;

export interface StoredPatch {
  /** Between the files' bytes. */
  readonly raw: Buffer;
  /** A patch that creates the changed files as they were before. Version 0.2 stored none. */
  readonly base?: Buffer | undefined;
}

/** `fitted` is the patch as `git apply` needs it in a checkout that has filters. */
export async function writePatch(file: string, { raw, base }: StoredPatch, fitted?: Buffer): Promise<void> {
  const write = (path: string, patch: Buffer | undefined): Promise<void> =>
    patch?.length ? writeFileAtomic(path, patch, { mode: 0o600, fsync: false }) : rm(path, { force: true });
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await write(baseFile(file), base);
  await write(unfilteredFile(file), fitted?.length ? raw : undefined);
  await write(file, fitted?.length ? fitted : raw);
}

export const removePatch = (file: string): Promise<unknown> =>
  Promise.all([file, unfilteredFile(file), baseFile(file)].map((path) => rm(path, { force: true })));

export async function readPatch(file: string): Promise<StoredPatch> {
  const stored = await readFile(file);
  const [unfiltered, base] = await Promise.all(
    [unfilteredFile(file), baseFile(file)].map((path) => readFile(path).catch(unlessMissing)),
  );
  return { raw: unfiltered ?? stored, base };
}

/** One name for each section of the patch. A renamed file has its new name, and with `--reverse` its old one. */
export async function namesIn(patch: Buffer, ...flags: string[]): Promise<RawName[]> {
  // Inside a repository, Git would list only the files below its present folder.
  const rows = await git("/", ["apply", "--numstat", "-z", "--whitespace=nowarn", ...flags], patch);
  return splitNames(rows).map((row) => row.replace(/^\S+\t\S+\t/, ""));
}

/** The part of a patch that concerns one file, with one character per byte. */
export interface Section {
  readonly name: RawName;
  readonly text: string;
}

/** Git writes two sections for a file that becomes a link. They are given as one. */
export async function sectionsOf(patch: Buffer): Promise<Section[]> {
  const texts = patch
    .toString("latin1")
    .split(/(?<=\n)(?=diff --git )/)
    .filter((text) => text.startsWith("diff --git "));
  const sections = new Map<RawName, string>();
  for (const [row, name] of (await namesIn(patch)).entries())
    sections.set(name, (sections.get(name) ?? "") + (texts[row] ?? ""));
  return Array.from(sections, ([name, text]) => ({ name, text }));
}

export interface PatchedFile {
  /** From the top of the repository. */
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
}

function kindOf({ text }: Section): PatchedFile["kind"] {
  const [isNew, isGone] = [text.includes("\nnew file mode "), text.includes("\ndeleted file mode ")];
  return isNew === isGone ? "modified" : isNew ? "added" : "deleted";
}

export const fileOf = (section: Section): PatchedFile => ({
  path: decodeName(section.name),
  kind: kindOf(section),
});

/** The files that a stored patch changes. A copy with no changes leaves no patch, and so none. */
export async function patchedFiles(file: string): Promise<PatchedFile[]> {
  const patch = await readFile(file).catch(unlessMissing);
  return patch ? (await sectionsOf(patch)).map(fileOf) : [];
}

/** Each file that a stored patch adds, with the part of the patch that adds it. */
export async function addedFiles(file: string): Promise<{ path: string; patch: string }[]> {
  const added = (await sectionsOf((await readPatch(file)).raw)).filter((one) => kindOf(one) === "added");
  return added.map(({ name, text }) => ({ path: decodeName(name), patch: text }));
}

/** Writes to `target` the part of a patch whose files are wanted, and gives their paths. With none, no file is left. */
export async function keepFiles(
  file: string,
  target: string,
  isWanted: (file: PatchedFile) => boolean,
): Promise<string[]> {
  const patch = await readPatch(file).catch(unlessMissing);
  const kept = patch ? (await sectionsOf(patch.raw)).filter((section) => isWanted(fileOf(section))) : [];
  const raw = Buffer.from(kept.map(({ text }) => text).join(""), "latin1");
  const needsBase = kept.some((section) => kindOf(section) !== "added");
  await writePatch(target, { raw, base: needsBase ? patch?.base : undefined });
  return kept.map(({ name }) => decodeName(name));
}
