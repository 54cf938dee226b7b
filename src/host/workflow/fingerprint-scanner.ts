/** Keeps the state of a workspace, and says what has changed. A file is read only if its size or times have moved. */
import { lstatSync, readFileSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { type LegacyFingerprint, legacyFingerprint } from "./fingerprint-legacy.ts";
import { attempt, digestOf, type FoundFile, isWithin, listWorkspace } from "./fingerprint-listing.ts";
import { type Change, isSame, type State, type Workspace } from "./fingerprint-state.ts";

/** One scan reads this much, the files that changed last first. The others count by their size and times. */
const MAX_BYTES_READ = 256 * 2 ** 20;
const MAX_FILE_BYTES = 32 * 2 ** 20;
/** What opening a file counts as. */
const MIN_FILE_BYTES = 4096;
/** The coarsest clock of a file system. A file that changed so recently can change again and keep its times. */
const CLOCK_STEP_MS = 2_000;

type States = Map<string, State>;

const pack = (states: States): string =>
  gzipSync(JSON.stringify([...states]), { level: 1 }).toString("base64");
const unpack = (packed: string): States =>
  new Map(JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()));

/** A program can set a file's modification time, but not its change time. */
const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

function realPathOf(path: string): string {
  const real = attempt(() => realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)));
}

function changedAt(path: string): number {
  return attempt(() => lstatSync(path).ctimeMs) ?? (dirname(path) === path ? 0 : changedAt(dirname(path)));
}

function filesAt(paths: Iterable<string>): Map<string, FoundFile> {
  const files = new Map<string, FoundFile>();
  for (const path of paths) {
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    if (stats && !stats.isDirectory()) files.set(path, { stats });
  }
  return files;
}

function contentOf(path: string | Buffer, stats: Stats): string | undefined {
  if (stats.isSymbolicLink()) return digestOf("link", readlinkSync(path, "buffer"));
  // Reading a pipe or a device might never end.
  return stats.isFile() ? digestOf(stats.mode & 0o100 ? "program" : "file", readFileSync(path)) : "special";
}

function statesOf(files: Map<string, FoundFile>, known: States, listedAt: number): States {
  const states: States = new Map();
  const unread: [string, FoundFile][] = [];
  for (const [path, file] of files) {
    const state = known.get(path);
    if (state?.startsWith(`${stampOf(file.stats)}:`)) states.set(path, state);
    else unread.push([path, file]);
  }
  let room = MAX_BYTES_READ;
  for (const [path, { raw, stats }] of unread.sort(([, a], [, b]) => b.stats.ctimeMs - a.stats.ctimeMs)) {
    const fits = stats.size <= MAX_FILE_BYTES && (room -= Math.max(stats.size, MIN_FILE_BYTES)) >= 0;
    const digest = (fits && attempt(() => contentOf(raw ?? path, stats))) || "";
    const isRecent = digest !== "" && stats.ctimeMs > listedAt - CLOCK_STEP_MS;
    states.set(path, `${isRecent ? "" : stampOf(stats)}:${digest}`);
  }
  return states;
}

function changesBetween(then: States, now: States, paths: Iterable<string>, isIgnored?: true): Change[] {
  const changes: Change[] = [];
  for (const path of paths) {
    const [before, after] = [then.get(path), now.get(path)];
    if (!isSame(before, after)) changes.push({ path, isIgnored, before, after, at: changedAt(path) });
  }
  return changes;
}

const pathsIn = (a: States, b: States): Set<string> => new Set([...a.keys(), ...b.keys()]);

function put(states: States, path: string, state: State | undefined): void {
  if (state === undefined) states.delete(path);
  else states.set(path, state);
}

/** Reads these files again. */
function refresh(states: States, paths: readonly string[], isIgnored?: true): Change[] {
  const listedAt = Date.now();
  const now = statesOf(filesAt(paths), states, listedAt);
  const changes = changesBetween(states, now, paths, isIgnored);
  for (const path of paths) put(states, path, now.get(path));
  return changes;
}

export class Scanner {
  readonly #workspace: Workspace;
  #roots: string[] = [];
  #skip: string[] = [];
  #listed: States = new Map();
  /** The files that calls have named, and that were not listed then. */
  readonly #named = new Set<string>();
  readonly #ignored: States = new Map();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The first scan. `earlier` is what an earlier one returned, which saves reading the same files again. */
  async start(earlier: string | undefined): Promise<string> {
    const { root, current = root, skip } = this.#workspace;
    this.#roots = [realpathSync.native(root), realPathOf(current)];
    this.#skip = skip.map(realPathOf);
    this.#listed = await this.#list(earlier === undefined ? new Map() : unpack(earlier));
    return pack(this.#listed);
  }

  /** What has changed since the last scan. */
  async scan(): Promise<Change[]> {
    const then = this.#listed;
    this.#listed = await this.#list(then);
    const changes = changesBetween(then, this.#listed, pathsIn(then, this.#listed));
    return [...changes, ...refresh(this.#ignored, [...this.#named], true)];
  }

  /** A scan of one file, by its real path. Only Git can say whether a new file counts, so that takes a whole scan. */
  async scanFile(path: string): Promise<Change[]> {
    if (!this.#listed.has(path) && filesAt([path]).size > 0) return this.scan();
    return [
      ...refresh(this.#listed, [path]),
      ...refresh(this.#ignored, this.#named.has(path) ? [path] : [], true),
    ];
  }

  /**
   * Watches those of the paths that are in the workspace and not listed, and gives their real paths. A file that
   * is watched for the first time is reported as a change to the state that it has, so that the journal has it.
   */
  watch(given: readonly string[]): { paths: string[]; changes: Change[] } {
    const paths = [...new Set(given.map(realPathOf))].filter(
      (path) =>
        !this.#listed.has(path) &&
        this.#roots.some(
          (root) =>
            isWithin(root, path) &&
            ![...this.#skip, join(root, ".git")].some((each) => isWithin(root, each) && isWithin(each, path)),
        ),
    );
    const changes = refresh(this.#ignored, paths, true).map((change) =>
      this.#named.has(change.path) ? change : { ...change, before: change.after },
    );
    for (const path of paths) this.#named.add(path);
    return { paths, changes };
  }

  /** What differs from the last that another workflow saw: the state that it began with, and these changes. */
  since(packed: string, changes: readonly Change[]): Change[] {
    const [listed, ignored]: [States, States] = [unpack(packed), new Map()];
    for (const { path, isIgnored, after } of changes) put(isIgnored ? ignored : listed, path, after);
    return [
      ...changesBetween(listed, this.#listed, pathsIn(listed, this.#listed)),
      ...changesBetween(ignored, this.#ignored, this.#named, true),
    ];
  }

  legacy(): LegacyFingerprint {
    return legacyFingerprint(this.#workspace);
  }

  async #list(known: States): Promise<States> {
    const listedAt = Date.now();
    const { files, ofGit } = await listWorkspace(this.#roots, this.#skip);
    const states = statesOf(files, known, listedAt);
    for (const [path, state] of ofGit) states.set(path, state);
    return states;
  }
}
