/** The entry of the worker thread that walks a workspace and sums up the state of its files. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import type { Fingerprint, Workspace } from "./fingerprint.ts";

const MAX_ENTRIES = 1_000_000;
const MAX_MS = 30_000;

const { root, skip } = workerData as Workspace;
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

/** A folder counts only by its files, so a temporary file that has come and gone is no change. */
function walk(folder: string): void {
  for (const name of readdirSync(root + sep + folder).sort()) {
    const path = folder + name;
    const full = root + sep + path;
    // Git rewrites its own files on commands that only look, such as `git status`.
    if (name === ".git" || skip.includes(path)) continue;
    if (++entries > MAX_ENTRIES || Date.now() - takenAt > MAX_MS)
      throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1000} seconds to list`);
    attempt(path, () => {
      const stats = lstatSync(full);
      if (stats.isDirectory()) return walk(path + sep);
      add(path, stats);
      const target = stats.isSymbolicLink() && statSync(full);
      if (target && target.isFile()) add(path, target);
    });
  }
}

walk("");
// A commit changes no file, but it changes what `git diff` shows. `rev-parse` runs no hook, filter or monitor.
const head = spawnSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8", timeout: MAX_MS });
if (head.status === 0) hash.update(head.stdout);
parentPort?.postMessage({ hash: hash.digest("hex"), takenAt, newest } satisfies Fingerprint);
