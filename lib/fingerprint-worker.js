// Generated from src/ by `npm run build`. Do not edit.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
// src/host/workflow/fingerprint-worker.ts
/** The entry of the worker thread that walks a workspace and sums up the state of its files. */
const MAX_ENTRIES = 1e6;
const MAX_MS = 3e4;
function fingerprintOf({ root, current = root, skip }) {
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
	function realOrGiven(path) {
		return existsSync(path) ? realpathSync.native(path) : path;
	}
	/** The real paths of the folders that have been walked, or are left out. */
	const seen = new Set(skip.map(realOrGiven));
	/** Folders that links lead to, such as the other packages of a monorepo, by the path of the link. */
	const linked = /* @__PURE__ */ new Map();
	/** A folder counts only by its files, so a temporary file that has come and gone is no change. */
	function walk(folder, shownAs) {
		seen.add(folder);
		for (const name of readdirSync(folder).sort()) {
			const path = shownAs + name;
			const full = join(folder, name);
			if (name === ".git" || seen.has(full)) continue;
			if (++entries > MAX_ENTRIES || Date.now() - takenAt > MAX_MS) throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1e3} seconds to list`);
			attempt(path, () => {
				const stats = lstatSync(full);
				if (stats.isDirectory()) return walk(full, path + sep);
				add(path, stats);
				const target = stats.isSymbolicLink() ? statSync(full) : void 0;
				if (target?.isFile()) add(path, target);
				else if (target?.isDirectory()) linked.set(path + sep, realpathSync.native(full));
			});
		}
	}
	walk(realpathSync.native(root), "");
	linked.set(current + sep, realOrGiven(current));
	for (const [name, folder] of linked) if (!seen.has(folder)) attempt(name, () => walk(folder, name));
	const head = spawnSync("git", ["rev-parse", "HEAD"], {
		cwd: current,
		encoding: "utf8",
		timeout: MAX_MS
	});
	if (head.status === 0) hash.update(head.stdout);
	return {
		hash: hash.digest("hex"),
		takenAt,
		newest
	};
}
parentPort?.postMessage(fingerprintOf(workerData));
export {};
