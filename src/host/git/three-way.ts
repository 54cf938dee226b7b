/** Merges patches with the files of a folder, in a scratch repository that runs no filter. It never writes the folder. */
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type Change,
  emptyIndex,
  listChanges,
  patchOf,
  stagedIn,
  SUBMODULE,
  type Version,
} from "./changes.ts";
import { existingFiles, foldersAbove, LINK, type Replacement, stampOf } from "./folder-files.ts";
import {
  git,
  gitOrNothing,
  initRepository,
  joinNames,
  type RawName,
  readBlobs,
  type Repository,
  splitNames,
} from "./git.ts";
import { baseOf, RAW_BYTES } from "./patch.ts";
import { namesIn, sectionsOf, type StoredPatch } from "./stored-patch.ts";

type Index = Awaited<ReturnType<typeof emptyIndex>>;

/** What a patch would do to the files as they are. With neither changes nor conflicts, they have it already. */
export interface Merged {
  readonly changes: readonly Change[];
  readonly conflicts: readonly RawName[];
}

const SIDES = ["ours", "base", "theirs"];
/** Far longer than the markers that a file's own text may have. */
const MARKER_SIZE = 61;
const CONFLICT = new RegExp(
  ["<", "|", "=", ">"].map((sign) => `^[${sign}]{${MARKER_SIZE}}.*\\r?\\n`).join("([^]*?)"),
  "gm",
);

const isSame = (a?: Version, b?: Version): boolean => a?.id === b?.id && a?.mode === b?.mode;

/** Whether `ours` has gained each line that `theirs` adds to `base`, and lost each that it removes. */
function hasEveryEdit([, ours = "", base = "", theirs = ""]: readonly string[]): boolean {
  const gains = (text: string): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const line of text.split("\n")) counts.set(line, (counts.get(line) ?? 0) + 1);
    for (const line of base.split("\n")) counts.set(line, (counts.get(line) ?? 0) - 1);
    return counts;
  };
  const had = gains(ours);
  const wanted = [...gains(theirs)].filter(([, gain]) => gain !== 0);
  return wanted.length > 0 && wanted.every(([line, gain]) => (had.get(line) ?? 0) / gain >= 1);
}

export class ThreeWay {
  readonly #repository: Repository;
  readonly #folder: string;
  /** The files that have been read, as they were then and as the patches taken so far leave them. */
  readonly #files = new Map<RawName, Change>();
  readonly #stamps = new Map<RawName, string | undefined>();

  private constructor(repository: Repository, folder: string) {
    this.#repository = repository;
    this.#folder = folder;
  }

  /** The repository is made in `place`. Not in the temporary folder, where an agent could write its config. */
  static async open(folder: string, place: string, { raw }: StoredPatch): Promise<ThreeWay> {
    const workTree = await mkdtemp(join(place, ".merge-"));
    const repository = { workTree, gitDir: join(workTree, "git") };
    const threeWay = new ThreeWay(repository, folder);
    try {
      await initRepository(repository, /\nindex \w{64}\.\./.test(raw.toString("latin1")) ? "sha256" : "sha1");
      await writeFile(join(repository.gitDir, "info", "attributes"), RAW_BYTES);
    } catch (error) {
      await threeWay.close();
      throw error;
    }
    return threeWay;
  }

  close(): Promise<void> {
    return rm(this.#repository.workTree, { recursive: true, force: true });
  }

  /** Throws if the patch is damaged, or names a path that Git would not write. */
  async merge(patch: StoredPatch): Promise<Merged> {
    const edits = await this.#editsOf(patch);
    if (edits === undefined) return this.#fitDirectly(patch.raw);
    await this.#read(edits.map(({ name }) => name));
    const [changes, conflicts]: [Change[], RawName[]] = [[], []];
    for (const edit of edits) {
      const from = this.#present(edit.name);
      const to = await this.#mergeFile(from, edit);
      if (to === "conflict") conflicts.push(edit.name);
      else if (!isSame(from, to)) changes.push({ name: edit.name, from, to });
    }
    return { changes, conflicts: [...conflicts, ...this.#blocked(changes)] };
  }

  /** Later patches are merged with the files as these changes leave them. */
  take(changes: readonly Change[]): void {
    for (const { name, to } of changes) this.#files.set(name, { ...this.#files.get(name)!, to });
  }

  /** All that has been taken, as one patch. */
  async whole(): Promise<StoredPatch> {
    const changes = [...this.#files.values()].filter(({ from, to }) => !isSame(from, to));
    return { raw: await patchOf(this.#repository, changes), base: await baseOf(this.#repository, changes) };
  }

  /** What has to be written in the folder for these changes. The files are read anew after this. */
  async replacements(changes: readonly Change[]): Promise<Replacement[]> {
    const contents = await this.#contents(changes.map(({ to }) => to));
    this.#files.clear();
    return changes.map(({ name, from, to }, row) => ({
      name,
      stamp: from && this.#stamps.get(name),
      file: to && { mode: to.mode, content: contents[row]! },
    }));
  }

  #contents(versions: readonly (Version | undefined)[]): Promise<(Buffer | undefined)[]> {
    const ids = versions.map((version) => version?.id ?? "none");
    return readBlobs(ids, (args, input) => git(this.#repository, args, input));
  }

  #present(name: RawName): Version | undefined {
    return this.#files.get(name)?.to;
  }

  /** Also reads what stands where one of their folders should be. */
  async #read(names: readonly RawName[]): Promise<void> {
    const unread = [...new Set([...names.flatMap(foldersAbove), ...names])].filter(
      (name) => !this.#files.has(name),
    );
    const found = await existingFiles(this.#folder, unread);
    for (const name of unread) this.#files.set(name, { name, from: undefined, to: undefined });
    if (found.length === 0) return;
    for (const name of found) this.#stamps.set(name, stampOf(this.#folder, name));
    const index = await emptyIndex(this.#repository);
    const add = ["update-index", "--add", "-z", "--stdin"];
    await git({ ...this.#repository, workTree: this.#folder }, add, joinNames(found), index);
    for (const row of splitNames(await git(this.#repository, ["ls-files", "-sz"], undefined, index))) {
      const { mode, id, name } = stagedIn(row);
      this.#files.set(name, { name, from: { mode, id }, to: { mode, id } });
    }
  }

  async #applies(index: Index, patch: Buffer, ...how: string[]): Promise<boolean> {
    const apply = ["apply", "--cached", "--whitespace=nowarn", "--no-ignore-whitespace", ...how];
    return (await gitOrNothing(this.#repository, apply, patch, index)) !== undefined;
  }

  /** The changes that the patch makes to this index, or nothing if it does not apply there. */
  async #changesIn(index: Index, patch: Buffer): Promise<Change[] | undefined> {
    const before = (await git(this.#repository, ["write-tree"], undefined, index)).toString().trim();
    if (!(await this.#applies(index, patch))) return undefined;
    const after = (await git(this.#repository, ["write-tree"], undefined, index)).toString().trim();
    const changes = await listChanges(this.#repository, "diff-tree", "-r", before, after);
    if (changes.some(({ to }) => to?.mode === SUBMODULE)) throw new Error("the patch changes a submodule");
    return changes;
  }

  /** Each file before and after the patch, or nothing if its base is not known. */
  async #editsOf({ raw, base }: StoredPatch): Promise<Change[] | undefined> {
    const index = await emptyIndex(this.#repository);
    if (base) await this.#applies(index, base);
    return this.#changesIn(index, raw);
  }

  /** With no base, each file takes its part of the patch as `git apply` would, or has it already. */
  async #fitDirectly(patch: Buffer): Promise<Merged> {
    const names = [...new Set([...(await namesIn(patch)), ...(await namesIn(patch, "--reverse"))])];
    await this.#read(names);
    const index = await emptyIndex(this.#repository);
    const entries = names.flatMap((name) => {
      const file = this.#present(name);
      return file ? `${file.mode} ${file.id}\t${name}` : [];
    });
    await git(this.#repository, ["update-index", "-z", "--index-info"], joinNames(entries), index);
    // Git only warns of a mode that differs, so a change of mode would always seem to be there.
    const has = async (part: Buffer): Promise<boolean> =>
      !part.includes("\nold mode ") && this.#applies(index, part, "--reverse", "--check");
    if (await has(patch)) return { changes: [], conflicts: [] };
    const whole = await this.#changesIn(index, patch);
    if (whole) return { changes: whole, conflicts: this.#blocked(whole) };

    const [changes, conflicts]: [Change[], RawName[]] = [[], []];
    for (const { name, text } of await sectionsOf(patch)) {
      const part = Buffer.from(text, "latin1");
      const made = (await has(part)) ? [] : await this.#changesIn(index, part);
      const withoutMode = Buffer.from(text.replace(/\nold mode \d+\nnew mode \d+/, ""), "latin1");
      if (made) changes.push(...made);
      else if (!(await has(withoutMode))) conflicts.push(name);
    }
    return { changes, conflicts: [...conflicts, ...this.#blocked(changes)] };
  }

  /** The new files that would lie below a file or a link, or in the place of a folder. */
  #blocked(changes: readonly Change[]): RawName[] {
    const after = new Map([...this.#files.values(), ...changes].map(({ name, to }) => [name, to]));
    const folders = new Set([...after].flatMap(([name, file]) => (file ? foldersAbove(name) : [])));
    return changes
      .filter(({ name, to }) => to && (folders.has(name) || foldersAbove(name).some((up) => after.get(up))))
      .map(({ name }) => name);
  }

  async #mergeFile(
    ours: Version | undefined,
    { from: base, to: theirs }: Change,
  ): Promise<Version | undefined | "conflict"> {
    if (isSame(ours, base) || isSame(ours, theirs)) return theirs;
    if (!ours || !theirs || [ours, base, theirs].some((file) => file?.mode === LINK)) return "conflict";
    const mode = theirs.mode === base?.mode ? ours.mode : theirs.mode;
    if (theirs.id === base?.id || theirs.id === ours.id) return { mode, id: ours.id };
    if (ours.id === base?.id) return { mode, id: theirs.id };

    const merged = await this.#mergeText(ours, base, theirs);
    if (!merged) return "conflict";
    const id = await git(this.#repository, ["hash-object", "-w", "--no-filters", "--stdin"], merged);
    return { mode, id: id.toString().trim() };
  }

  async #mergeText(...versions: (Version | undefined)[]): Promise<Buffer | undefined> {
    const contents = await this.#contents(versions);
    const path = (side: string): string => join(this.#repository.workTree, side);
    for (const [row, side] of SIDES.entries()) await writeFile(path(side), contents[row] ?? "");
    const mergeFile = (...how: string[]): Promise<Buffer | undefined> =>
      gitOrNothing(this.#repository, ["merge-file", "--quiet", ...how, ...SIDES]);
    const merged = await mergeFile("--stdout");
    if (merged) return merged;
    // Git also sees a conflict where the file has the patch's lines, with further edits right beside them.
    const withOurs = await mergeFile("--stdout", "--ours");
    await mergeFile("--diff3", `--marker-size=${MARKER_SIZE}`);
    const conflicts = [...(await readFile(path("ours"), "latin1")).matchAll(CONFLICT)];
    return conflicts.length > 0 && conflicts.every(hasEveryEdit) ? withOurs : undefined;
  }
}
