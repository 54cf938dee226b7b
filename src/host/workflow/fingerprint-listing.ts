/**
 * Lists what counts in a workspace: in a repository the files that Git does not ignore, the index and the refs,
 * and elsewhere all files. Git is only asked for names, so it runs no filter and writes nothing.
 */
import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import { decodeName, git, locate, splitNames } from "../git/git.ts";
import { topOfRepository } from "../git/paths.ts";
import type { State } from "./fingerprint-state.ts";

const MAX_ENTRIES = 1_000_000;
const MAX_MS = 30_000;

export interface FoundFile {
  /** Its path as bytes, if that is not valid UTF-8. */
  readonly raw?: Buffer;
  readonly stats: Stats;
}

export interface Listing {
  readonly files: Map<string, FoundFile>;
  /** The index and the refs of each repository. */
  readonly ofGit: Map<string, State>;
}

export const digestOf = (...parts: (string | Buffer)[]): string =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("base64url")
    .slice(0, 16);

/** What cannot be read is as unreadable to the agents, and counts as missing. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    return undefined;
  }
}

/** For real paths. It runs for every file, where `pathInside` would normalise both paths each time. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) &&
  (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep));

/** Undefined if Git knows no repository here, or one that ignores the whole folder. */
async function askGit(folder: string) {
  const ask = (...args: string[]) => git(folder, args).catch(() => undefined);
  const [dirs, names, refs, isIgnored] = await Promise.all([
    ask("rev-parse", "--git-dir", "--git-common-dir"),
    ask("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"),
    ask("show-ref", "--head"),
    !existsSync(join(folder, ".git")) && ask("check-ignore", "--quiet", "."),
  ]);
  if (!dirs || !names || isIgnored) return undefined;
  const [gitDir = "", commonDir = ""] = dirs
    .toString()
    .split("\n", 2)
    .map((dir) => resolve(folder, dir));
  return { gitDir, commonDir, lines: splitNames(names), refs: refs?.toString().trim().split("\n") ?? [] };
}

/** `roots` and `skip` are real paths. */
export async function listWorkspace(roots: readonly string[], skip: readonly string[]): Promise<Listing> {
  const listing: Listing = { files: new Map(), ofGit: new Map() };
  const deadline = Date.now() + MAX_MS;
  /** The roots, and the folders outside them that links lead to, such as the other packages of a monorepo. */
  const tops: string[] = [];
  const targets = [...roots];
  const nested: string[] = [];
  let skipped = skip;

  function add(path: string, raw?: Buffer): void {
    if (skipped.some((folder) => isWithin(folder, path))) return;
    if (listing.files.size > MAX_ENTRIES || Date.now() > deadline)
      throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1000} seconds to list`);
    const stats = attempt(() => lstatSync(raw ?? path));
    if (stats?.isDirectory()) return void nested.push(path);
    if (stats) listing.files.set(path, { raw, stats });
    if (stats?.isSymbolicLink()) attempt(() => targets.push(realpathSync.native(path)));
  }

  async function list(folder: string, mayBeInRepository: boolean): Promise<void> {
    const found = mayBeInRepository ? await askGit(folder) : undefined;
    if (!found) {
      for (const name of attempt(() => readdirSync(folder)) ?? [])
        if (name !== ".git") add(join(folder, name));
      return;
    }
    const { gitDir, commonDir, lines, refs } = found;
    for (const line of lines) {
      const raw = line.startsWith("? ") ? line.slice(2) : line.slice(line.indexOf("\t") + 1);
      const name = decodeName(raw);
      const bytes = name.includes("\uFFFD") ? locate(folder, raw) : undefined;
      add(resolve(folder, name), bytes);
    }
    // The index counts by what is staged, since Git rewrites its file on commands that only look.
    const index = join(gitDir, "index");
    const staged = lines.filter((line) => !line.startsWith("? ")).join("\0");
    listing.ofGit.set(index, `:${digestOf(listing.ofGit.get(index) ?? "", staged)}`);
    const branch = attempt(() => readFileSync(join(gitDir, "HEAD"))) ?? "";
    listing.ofGit.set(join(gitDir, "HEAD"), `:${digestOf(branch)}`);
    for (const [commit = "", ref = ""] of refs.map((line) => line.split(" "))) {
      if (ref === "HEAD") listing.ofGit.set(join(gitDir, ref), `:${digestOf(branch, commit)}`);
      // Git's own maintenance moves these, in the background.
      else if (!ref.startsWith("refs/prefetch/")) listing.ofGit.set(join(commonDir, ref), `:${commit}`);
    }
  }

  for (const target of targets) {
    const isLeftOut = !roots.includes(target) && skip.some((folder) => isWithin(folder, target));
    if (isLeftOut || tops.some((top) => isWithin(top, target))) continue;
    tops.push(target);
    // A workspace counts even if it lies inside a folder that does not, such as DSH's home.
    skipped = [...skip, ...tops].filter((folder) => !isWithin(folder, target));
    if (attempt(() => statSync(target))?.isDirectory())
      await list(target, (await topOfRepository(target)) !== undefined);
    else add(target);
    // Git lists a folder only for a submodule or another repository inside this one.
    for (let folder; (folder = nested.pop());) await list(folder, existsSync(join(folder, ".git")));
  }
  return listing;
}
