// Generated from src/ by `npm run build`. Do not edit.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, statSync } from "node:fs";
import { sep } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
// src/host/workflow/fingerprint-worker.ts
/** The entry of the worker thread that walks a workspace and sums up the state of its files. */
const MAX_ENTRIES = 1e6;
const MAX_MS = 3e4;
const { root, skip } = workerData;
const hash = createHash("sha256");
const takenAt = Date.now();
let newest = {
	path: "",
	changedAt: 0
};
let entries = 0;
function add(path, { size, mode, mtimeMs, ctimeMs }) {
	hash.update(`${path}\0${size} ${mode} ${mtimeMs} ${ctimeMs}\0`);
	if (ctimeMs > newest.changedAt) newest = {
		path,
		changedAt: ctimeMs
	};
}
/** A path that cannot be read is as unreadable to the agents. It counts by its error. */
function attempt(path, read) {
	try {
		read();
	} catch (error) {
		if (!(error instanceof Error && "code" in error)) throw error;
		hash.update(`${path}\0${String(error.code)}\0`);
	}
}
/** A folder counts only by its files, so a temporary file that has come and gone is no change. */
function walk(folder) {
	for (const name of readdirSync(root + sep + folder).sort()) {
		const path = folder + name;
		const full = root + sep + path;
		if (name === ".git" || skip.includes(path)) continue;
		if (++entries > MAX_ENTRIES || Date.now() - takenAt > MAX_MS) throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1e3} seconds to list`);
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
const head = spawnSync("git", ["rev-parse", "HEAD"], {
	cwd: root,
	encoding: "utf8",
	timeout: MAX_MS
});
if (head.status === 0) hash.update(head.stdout);
parentPort?.postMessage({
	hash: hash.digest("hex"),
	takenAt,
	newest
});
export {};
