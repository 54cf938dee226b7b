/** Version 0.2's fingerprint, one hash of every file's size and times. Its journals can be judged by nothing else. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Workspace } from "./fingerprint-state.ts";

export interface LegacyFingerprint {
  readonly hash: string;
  /** The file that changed last, for naming a change to the person. */
  readonly newest: { readonly path: string; readonly changedAt: number };
}

const MAX_ENTRIES = 1_000_000;
const MAX_MS = 30_000;

export function legacyFingerprint({ root, current = root, skip }: Workspace): LegacyFingerprint {
  const hash = createHash("sha256");
  const takenAt = Date.now();
  let newest = { path: "", changedAt: 0 };
  let entries = 0;

  function add(path: string, { size, mode, mtimeMs, ctimeMs }: Stats): void {
    // A program can set a file's modification time, but not its change time.
    hash.update(`${path}\0${size} ${mode} ${mtimeMs} ${ctimeMs}\0`);
    if (ctimeMs > newest.changedAt) newest = { path, changedAt: ctimeMs };
  }

  /** A path that cannot be read is as unreadable to the agents. It counts by its error. */
  function attempt(path: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      hash.update(`${path}\0${String(error.code)}\0`);
    }
  }

  function realOrGiven(path: string): string {
    return existsSync(path) ? realpathSync.native(path) : path;
  }

  /** The real paths of the folders that have been walked, or are left out. */
  const seen = new Set(skip.map(realOrGiven));
  /** Folders that links lead to, such as the other packages of a monorepo, by the path of the link. */
  const linked = new Map<string, string>();

  /** A folder counts only by its files, so a temporary file that has come and gone is no change. */
  function walk(folder: string, shownAs: string): void {
    seen.add(folder);
    for (const name of readdirSync(folder).sort()) {
      const path = shownAs + name;
      const full = join(folder, name);
      // Git rewrites its own files on commands that only look, such as `git status`.
      if (name === ".git" || seen.has(full)) continue;
      if (++entries > MAX_ENTRIES || Date.now() - takenAt > MAX_MS)
        throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1000} seconds to list`);
      attempt(path, () => {
        const stats = lstatSync(full);
        if (stats.isDirectory()) return walk(full, path + sep);
        add(path, stats);
        const target = stats.isSymbolicLink() ? statSync(full) : undefined;
        if (target?.isFile()) add(path, target);
        else if (target?.isDirectory()) linked.set(path + sep, realpathSync.native(full));
      });
    }
  }

  walk(realpathSync.native(root), "");
  linked.set(current + sep, realOrGiven(current));
  for (const [name, folder] of linked) if (!seen.has(folder)) attempt(name, () => walk(folder, name));
  // A commit changes no file, but it changes what `git diff` shows. `rev-parse` runs no hook, filter or monitor.
  const head = spawnSync("git", ["rev-parse", "HEAD"], { cwd: current, encoding: "utf8", timeout: MAX_MS });
  if (head.status === 0) hash.update(head.stdout);
  return { hash: hash.digest("hex"), newest };
}
