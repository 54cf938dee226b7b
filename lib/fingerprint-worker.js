// Generated from src/ by `npm run build`. Do not edit.
import { parentPort, workerData } from "node:worker_threads";
import { existsSync, lstatSync, readFileSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { devNull } from "node:os";
import { realpath } from "node:fs/promises";
// src/host/workflow/fingerprint-legacy.ts
/** Version 0.2's fingerprint, one hash of every file's size and times. Its journals can be judged by nothing else. */
const MAX_ENTRIES$1 = 1e6;
const MAX_MS$1 = 3e4;
function legacyFingerprint({ root, current = root, skip }) {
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
			if (++entries > MAX_ENTRIES$1 || Date.now() - takenAt > MAX_MS$1) throw new Error(`it has over ${MAX_ENTRIES$1} files, or takes over ${MAX_MS$1 / 1e3} seconds to list`);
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
		timeout: MAX_MS$1
	});
	if (head.status === 0) hash.update(head.stdout);
	return {
		hash: hash.digest("hex"),
		newest
	};
}
// src/host/git/git.ts
/** Runs Git for the copies, in a way that starts no program which a repository's own files name. */
const TIMEOUT_MS = 6e5;
const SETTINGS = [
	"core.fsmonitor=false",
	`core.hooksPath=${devNull}`,
	"core.untrackedCache=false",
	"core.ignoreStat=false",
	"core.checkStat=default",
	"core.trustctime=true",
	"core.longpaths=true"
];
const SECRET_VARIABLE = /KEY|SECRET|TOKEN|PASSWORD/i;
/** Git ran, and ended with an error. */
var GitError = class extends Error {};
function environment({ env, sandbox }) {
	const inherited = Object.entries(process.env).filter(([name]) => name.startsWith("GIT_") ? /^GIT_(CONFIG_|EXEC_PATH)/.test(name) : !(sandbox && SECRET_VARIABLE.test(name)));
	return {
		...Object.fromEntries(inherited),
		GIT_ALLOW_PROTOCOL: "none",
		GIT_DEFAULT_REF_FORMAT: "files",
		GIT_OPTIONAL_LOCKS: "0",
		LC_ALL: "C",
		...env
	};
}
/**
* Gives Git's standard output. With a plain folder Git finds the repository itself, which suits only
* commands that look up names: any command that reads files could run a filter from that repository's config.
*
* On Linux, starting a process holds DSH's main thread for over 10 ms, which is longer than most commands run. So
* starting several at once saves little, and keeps DSH's other requests waiting for the sum.
*/
async function git(where, args, input, how = {}) {
	const plain = [
		"git",
		...typeof where === "string" ? ["-C", where] : [
			"-C",
			where.workTree,
			"--git-dir",
			where.gitDir,
			"--work-tree",
			where.workTree
		],
		...SETTINGS.flatMap((setting) => ["-c", setting]),
		...args
	];
	const [program = "", ...line] = how.sandbox ? await how.sandbox.confine(plain, how.sandbox.folder) : plain;
	const options = {
		env: environment(how),
		maxBuffer: 1e400,
		timeout: TIMEOUT_MS,
		windowsHide: true
	};
	return new Promise((resolve, reject) => {
		execFile(program, line, {
			...options,
			encoding: "buffer"
		}, (error, stdout, stderr) => {
			if (!error) resolve(stdout);
			else if (error.code === "ENOENT") reject(/* @__PURE__ */ new Error("Git is not installed"));
			else reject(new GitError(stderr.toString().trim().split("\n")[0] || `git ${args[0]} failed`));
		}).stdin?.on("error", () => {}).end(input);
	});
}
const splitNames = (output) => output.toString("latin1").split("\0").slice(0, -1);
const locate = (folder, name) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, "latin1")]);
const decodeName = (name) => /[\x80-\xff]/.test(name) ? Buffer.from(name, "latin1").toString() : name;
// src/host/git/paths.ts
/** Answers where a path really is. */
/** Resolves the links in a path whose last parts may not exist yet. */
function realLocation(path) {
	return realpath(path).catch(async () => dirname(path) === path ? path : join(await realLocation(dirname(path)), basename(path)));
}
/** The nearest folder at or above this one that has a `.git`. */
async function topOfRepository(folder) {
	const real = await realLocation(folder);
	if (existsSync(join(real, ".git"))) return real;
	return dirname(real) === real ? void 0 : topOfRepository(dirname(real));
}
// src/host/workflow/fingerprint-listing.ts
/**
* Lists what counts in a workspace: in a repository the files that Git does not ignore, the index and the refs,
* and elsewhere all files. Git is only asked for names, so it runs no filter and writes nothing.
*/
const MAX_ENTRIES = 1e6;
const MAX_MS = 3e4;
const digestOf = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("base64url").slice(0, 16);
/** What cannot be read is as unreadable to the agents, and counts as missing. */
function attempt(read) {
	try {
		return read();
	} catch (error) {
		if (!(error instanceof Error && "code" in error)) throw error;
		return;
	}
}
/** For real paths. It runs for every file, where `pathInside` would normalise both paths each time. */
const isWithin = (folder, path) => path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep));
/** Undefined if Git knows no repository here, or one that ignores the whole folder. */
async function askGit(folder) {
	const ask = (...args) => git(folder, args).catch(() => void 0);
	const [dirs, names, refs, isIgnored] = await Promise.all([
		ask("rev-parse", "--git-dir", "--git-common-dir"),
		ask("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"),
		ask("show-ref", "--head"),
		!existsSync(join(folder, ".git")) && ask("check-ignore", "--quiet", ".")
	]);
	if (!dirs || !names || isIgnored) return void 0;
	const [gitDir = "", commonDir = ""] = dirs.toString().split("\n", 2).map((dir) => resolve(folder, dir));
	return {
		gitDir,
		commonDir,
		lines: splitNames(names),
		refs: refs?.toString().trim().split("\n") ?? []
	};
}
/** `roots` and `skip` are real paths. */
async function listWorkspace(roots, skip) {
	const listing = {
		files: /* @__PURE__ */ new Map(),
		ofGit: /* @__PURE__ */ new Map()
	};
	const deadline = Date.now() + MAX_MS;
	/** The roots, and the folders outside them that links lead to, such as the other packages of a monorepo. */
	const tops = [];
	const targets = [...roots];
	const nested = [];
	let skipped = skip;
	function add(path, raw) {
		if (skipped.some((folder) => isWithin(folder, path))) return;
		if (listing.files.size > MAX_ENTRIES || Date.now() > deadline) throw new Error(`it has over ${MAX_ENTRIES} files, or takes over ${MAX_MS / 1e3} seconds to list`);
		const stats = attempt(() => lstatSync(raw ?? path));
		if (stats?.isDirectory()) return void nested.push(path);
		if (stats) listing.files.set(path, {
			raw,
			stats
		});
		if (stats?.isSymbolicLink()) attempt(() => targets.push(realpathSync.native(path)));
	}
	async function list(folder, mayBeInRepository) {
		const found = mayBeInRepository ? await askGit(folder) : void 0;
		if (!found) {
			for (const name of attempt(() => readdirSync(folder)) ?? []) if (name !== ".git") add(join(folder, name));
			return;
		}
		const { gitDir, commonDir, lines, refs } = found;
		for (const line of lines) {
			const raw = line.startsWith("? ") ? line.slice(2) : line.slice(line.indexOf("	") + 1);
			const name = decodeName(raw);
			const bytes = name.includes("�") ? locate(folder, raw) : void 0;
			add(resolve(folder, name), bytes);
		}
		const index = join(gitDir, "index");
		const staged = lines.filter((line) => !line.startsWith("? ")).join("\0");
		listing.ofGit.set(index, `:${digestOf(listing.ofGit.get(index) ?? "", staged)}`);
		const branch = attempt(() => readFileSync(join(gitDir, "HEAD"))) ?? "";
		listing.ofGit.set(join(gitDir, "HEAD"), `:${digestOf(branch)}`);
		for (const [commit = "", ref = ""] of refs.map((line) => line.split(" "))) if (ref === "HEAD") listing.ofGit.set(join(gitDir, ref), `:${digestOf(branch, commit)}`);
		else if (!ref.startsWith("refs/prefetch/")) listing.ofGit.set(join(commonDir, ref), `:${commit}`);
	}
	for (const target of targets) {
		if (!roots.includes(target) && skip.some((folder) => isWithin(folder, target)) || tops.some((top) => isWithin(top, target))) continue;
		tops.push(target);
		skipped = [...skip, ...tops].filter((folder) => !isWithin(folder, target));
		if (attempt(() => statSync(target))?.isDirectory()) await list(target, await topOfRepository(target) !== void 0);
		else add(target);
		for (let folder; folder = nested.pop();) await list(folder, existsSync(join(folder, ".git")));
	}
	return listing;
}
// src/host/workflow/fingerprint-state.ts
function isSame(a, b) {
	if (a === b) return true;
	const parts = b?.split(":");
	return a?.split(":").some((part, index) => part !== "" && part === parts?.[index]) ?? false;
}
// src/host/workflow/fingerprint-scanner.ts
/** Keeps the state of a workspace, and says what has changed. A file is read only if its size or times have moved. */
/** One scan reads this much, the files that changed last first. The others count by their size and times. */
const MAX_BYTES_READ = 256 * 2 ** 20;
const MAX_FILE_BYTES = 32 * 2 ** 20;
/** What opening a file counts as. */
const MIN_FILE_BYTES = 4096;
/** The coarsest clock of a file system. A file that changed so recently can change again and keep its times. */
const CLOCK_STEP_MS = 2e3;
const pack = (states) => gzipSync(JSON.stringify([...states]), { level: 1 }).toString("base64");
const unpack = (packed) => new Map(JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString()));
/** A program can set a file's modification time, but not its change time. */
const stampOf = ({ size, mtimeMs, ctimeMs }) => `${size} ${mtimeMs} ${ctimeMs}`;
function realPathOf(path) {
	return attempt(() => realpathSync.native(path)) ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)));
}
function changedAt(path) {
	return attempt(() => lstatSync(path).ctimeMs) ?? (dirname(path) === path ? 0 : changedAt(dirname(path)));
}
function filesAt(paths) {
	const files = /* @__PURE__ */ new Map();
	for (const path of paths) {
		const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
		if (stats && !stats.isDirectory()) files.set(path, { stats });
	}
	return files;
}
function contentOf(path, stats) {
	if (stats.isSymbolicLink()) return digestOf("link", readlinkSync(path, "buffer"));
	return stats.isFile() ? digestOf(stats.mode & 64 ? "program" : "file", readFileSync(path)) : "special";
}
function statesOf(files, known, listedAt) {
	const states = /* @__PURE__ */ new Map();
	const unread = [];
	for (const [path, file] of files) {
		const state = known.get(path);
		if (state?.startsWith(`${stampOf(file.stats)}:`)) states.set(path, state);
		else unread.push([path, file]);
	}
	let room = MAX_BYTES_READ;
	for (const [path, { raw, stats }] of unread.sort(([, a], [, b]) => b.stats.ctimeMs - a.stats.ctimeMs)) {
		const digest = stats.size <= MAX_FILE_BYTES && (room -= Math.max(stats.size, MIN_FILE_BYTES)) >= 0 && attempt(() => contentOf(raw ?? path, stats)) || "";
		const isRecent = digest !== "" && stats.ctimeMs > listedAt - CLOCK_STEP_MS;
		states.set(path, `${isRecent ? "" : stampOf(stats)}:${digest}`);
	}
	return states;
}
function changesBetween(then, now, paths, isIgnored) {
	const changes = [];
	for (const path of paths) {
		const [before, after] = [then.get(path), now.get(path)];
		if (!isSame(before, after)) changes.push({
			path,
			isIgnored,
			before,
			after,
			at: changedAt(path)
		});
	}
	return changes;
}
const pathsIn = (a, b) => /* @__PURE__ */ new Set([...a.keys(), ...b.keys()]);
function put(states, path, state) {
	if (state === void 0) states.delete(path);
	else states.set(path, state);
}
/** Reads these files again. */
function refresh(states, paths, isIgnored) {
	const listedAt = Date.now();
	const now = statesOf(filesAt(paths), states, listedAt);
	const changes = changesBetween(states, now, paths, isIgnored);
	for (const path of paths) put(states, path, now.get(path));
	return changes;
}
var Scanner = class {
	#workspace;
	#roots = [];
	#skip = [];
	#listed = /* @__PURE__ */ new Map();
	/** The files that calls have named, and that were not listed then. */
	#named = /* @__PURE__ */ new Set();
	#ignored = /* @__PURE__ */ new Map();
	constructor(workspace) {
		this.#workspace = workspace;
	}
	/** The first scan. `earlier` is what an earlier one returned, which saves reading the same files again. */
	async start(earlier) {
		const { root, current = root, skip } = this.#workspace;
		this.#roots = [realpathSync.native(root), realPathOf(current)];
		this.#skip = skip.map(realPathOf);
		this.#listed = await this.#list(earlier === void 0 ? /* @__PURE__ */ new Map() : unpack(earlier));
		return pack(this.#listed);
	}
	/** What has changed since the last scan. */
	async scan() {
		const then = this.#listed;
		this.#listed = await this.#list(then);
		return [...changesBetween(then, this.#listed, pathsIn(then, this.#listed)), ...refresh(this.#ignored, [...this.#named], true)];
	}
	/** A scan of one file, by its real path. Only Git can say whether a new file counts, so that takes a whole scan. */
	async scanFile(path) {
		if (!this.#listed.has(path) && filesAt([path]).size > 0) return this.scan();
		return [...refresh(this.#listed, [path]), ...refresh(this.#ignored, this.#named.has(path) ? [path] : [], true)];
	}
	/**
	* Watches those of the paths that are in the workspace and not listed, and gives their real paths. A file that
	* is watched for the first time is reported as a change to the state that it has, so that the journal has it.
	*/
	watch(given) {
		const paths = [...new Set(given.map(realPathOf))].filter((path) => !this.#listed.has(path) && this.#roots.some((root) => isWithin(root, path) && ![...this.#skip, join(root, ".git")].some((each) => isWithin(root, each) && isWithin(each, path))));
		const changes = refresh(this.#ignored, paths, true).map((change) => this.#named.has(change.path) ? change : {
			...change,
			before: change.after
		});
		for (const path of paths) this.#named.add(path);
		return {
			paths,
			changes
		};
	}
	/** What differs from the last that another workflow saw: the state that it began with, and these changes. */
	since(packed, changes) {
		const [listed, ignored] = [unpack(packed), /* @__PURE__ */ new Map()];
		for (const { path, isIgnored, after } of changes) put(isIgnored ? ignored : listed, path, after);
		return [...changesBetween(listed, this.#listed, pathsIn(listed, this.#listed)), ...changesBetween(ignored, this.#ignored, this.#named, true)];
	}
	legacy() {
		return legacyFingerprint(this.#workspace);
	}
	async #list(known) {
		const listedAt = Date.now();
		const { files, ofGit } = await listWorkspace(this.#roots, this.#skip);
		const states = statesOf(files, known, listedAt);
		for (const [path, state] of ofGit) states.set(path, state);
		return states;
	}
};
// src/host/workflow/fingerprint-worker.ts
/** The entry of the worker thread that scans a workspace. An error ends the thread, and its owner hears of that. */
function serve(scanner) {
	parentPort?.on("message", async ({ name, args }) => {
		parentPort?.postMessage(await Reflect.apply(scanner[name], scanner, args));
	});
}
serve(new Scanner(workerData));
export {};
