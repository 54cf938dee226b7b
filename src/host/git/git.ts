/** Runs Git for the copies, in a way that starts no program which a repository's own files name. */
import { execFile } from "node:child_process";
import { appendFile, mkdir } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";

const TIMEOUT_MS = 600_000;
const SETTINGS = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.untrackedCache=false",
  // With other values of these three, Git overlooks edits.
  "core.ignoreStat=false",
  "core.checkStat=default",
  "core.trustctime=true",
  "core.longpaths=true",
];
const SECRET_VARIABLE = /KEY|SECRET|TOKEN|PASSWORD/i;

/** A work tree, and the folder that Git is to use as its `.git`. */
export interface Repository {
  readonly workTree: string;
  readonly gitDir: string;
}

/** Git ran, and ended with an error. */
export class GitError extends Error {}

/** Wraps a command line, so that it runs in DSH's sandbox and can write only in `folder`. */
export type Confine = (argv: string[], folder: string) => Promise<readonly string[]>;

interface GitOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** For a command that may run a filter. */
  readonly sandbox?: { readonly confine: Confine; readonly folder: string };
}

function environment({ env, sandbox }: GitOptions): NodeJS.ProcessEnv {
  // If DSH was started from a Git hook, variables such as GIT_INDEX_FILE point at the person's repository.
  const inherited = Object.entries(process.env).filter(([name]) =>
    name.startsWith("GIT_")
      ? /^GIT_(CONFIG_|EXEC_PATH)/.test(name)
      : !(sandbox && SECRET_VARIABLE.test(name)),
  );
  return {
    ...Object.fromEntries(inherited),
    // A partial clone would otherwise fetch missing objects, with a command that its config names.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_DEFAULT_REF_FORMAT: "files",
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
    ...env,
  };
}

/**
 * Gives Git's standard output. With a plain folder Git finds the repository itself, which suits only
 * commands that look up names: any command that reads files could run a filter from that repository's config.
 *
 * On Linux, starting a process holds DSH's main thread for over 10 ms, which is longer than most commands run. So
 * starting several at once saves little, and keeps DSH's other requests waiting for the sum.
 */
export async function git(
  where: Repository | string,
  args: readonly string[],
  input?: Buffer,
  how: GitOptions = {},
): Promise<Buffer> {
  const place =
    typeof where === "string"
      ? ["-C", where]
      : ["-C", where.workTree, "--git-dir", where.gitDir, "--work-tree", where.workTree];
  const plain = ["git", ...place, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
  const [program = "", ...line] = how.sandbox ? await how.sandbox.confine(plain, how.sandbox.folder) : plain;
  const options = { env: environment(how), maxBuffer: Infinity, timeout: TIMEOUT_MS, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program, line, { ...options, encoding: "buffer" }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === "ENOENT") reject(new Error("Git is not installed"));
      else reject(new GitError(stderr.toString().trim().split("\n")[0] || `git ${args[0]} failed`));
    });
    // Git may exit before it has read its input. Its exit code then says why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** For a command whose failure is an answer, such as "there is no such key". */
export function gitOrNothing(...args: Parameters<typeof git>): Promise<Buffer | undefined> {
  return git(...args).catch((error: unknown) =>
    error instanceof GitError ? undefined : Promise.reject(error),
  );
}

/** A file's name need not be valid UTF-8, so names from Git are kept as strings of one character per byte. */
export type RawName = string;

export const splitNames = (output: Buffer): RawName[] => output.toString("latin1").split("\0").slice(0, -1);
export const joinNames = (names: readonly RawName[]): Buffer =>
  Buffer.from([...names, ""].join("\0"), "latin1");
export const locate = (folder: string, name: RawName): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, "latin1")]);
export const decodeName = (name: RawName): string =>
  /[\x80-\xff]/.test(name) ? Buffer.from(name, "latin1").toString() : name;
export const encodeName = (text: string): RawName => Buffer.from(text).toString("latin1");

/** The files that are neither tracked nor ignored. `flags` are further ones of `git ls-files`. */
export async function listFiles(repository: Repository, ...flags: string[]): Promise<RawName[]> {
  return splitNames(await git(repository, ["ls-files", "-z", "--others", "--exclude-standard", ...flags]));
}

/** The content of each object, from one process that `run` starts. Anything but a file has none. */
export async function readBlobs(
  objects: readonly string[],
  run: (args: string[], input: Buffer) => Promise<Buffer>,
): Promise<(Buffer | undefined)[]> {
  const input = Buffer.from(objects.map((name) => `${name}\n`).join(""));
  const output = await run(["cat-file", "--batch", "--follow-symlinks"], input);
  let at = 0;
  return objects.map(() => {
    const start = output.indexOf("\n", at) + 1;
    const [, type, size] = /(\w+) (\d+)\n$/.exec(output.toString("latin1", at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    return type === "blob" ? output.subarray(start, at - 1) : undefined;
  });
}

export interface ObjectStore {
  readonly folder: string;
  readonly format: string;
}

/** Makes an empty `.git` with no hooks. Git before 2.27 has no option for the format, and ignores the variable. */
export async function initRepository(repository: Repository, format: string): Promise<void> {
  await mkdir(repository.workTree, { recursive: true });
  await git(repository, ["init", "--quiet", "--template="], undefined, { env: { GIT_DEFAULT_HASH: format } });
  await mkdir(join(repository.gitDir, "info"), { recursive: true });
}

/** Lets a repository read the objects in these folders. It keeps new ones to itself. */
export const borrowObjects = ({ gitDir }: Repository, folders: readonly string[]): Promise<void> =>
  appendFile(join(gitDir, "objects", "info", "alternates"), folders.map((folder) => `${folder}\n`).join(""));
