/**
 * A short-lived `.git` that borrows a checkout's objects. Git can stage and compare the checkout's files in it
 * without writing to the checkout, running a filter, or following anyone's diff settings.
 */
import { copyFile, mkdir, mkdtemp, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { type Change, readChanges, stagedIn } from "./changes.ts";
import { type Checkout, unlessMissing } from "./checkout.ts";
import { borrowObjects, git, initRepository, joinNames, type RawName, readBlobs, splitNames } from "./git.ts";
import { readSettings, writeSettings } from "./settings.ts";

const NO_CONFIG = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_COUNT: "0",
  GIT_CONFIG_PARAMETERS: "",
  GIT_LITERAL_PATHSPECS: "1",
};
const SETTINGS: readonly [string, string][] = [
  ["core.compression", "0"],
  ["core.fsync", "none"],
  ["core.safecrlf", "false"],
  ["core.attributesfile", devNull],
];

/** No scratch is in use for as long, so an older one was left by a process that was killed. */
const STALE_MS = 3_600_000;

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

async function makeFolder(parent: string): Promise<string> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  for (const name of await readdir(parent)) {
    const stats = await stat(join(parent, name)).catch(unlessMissing);
    if (stats && Date.now() - stats.mtimeMs > STALE_MS) await remove(join(parent, name));
  }
  return mkdtemp(join(parent, "git-"));
}

export class Scratch {
  readonly #top: string;
  readonly #gitDir: string;
  readonly #signal: AbortSignal;

  private constructor(top: string, gitDir: string, signal: AbortSignal) {
    this.#top = top;
    this.#gitDir = gitDir;
    this.#signal = signal;
  }

  /** Its index starts as the checkout's. It is made in DSH's home, where no agent can write to its config. */
  static async use<T>(
    checkout: Checkout,
    { home, signal }: { readonly home: string; readonly signal: AbortSignal },
    work: (scratch: Scratch) => Promise<T>,
  ): Promise<T> {
    const gitDir = await makeFolder(join(home, "scratch-ultracode"));
    try {
      const repository = { workTree: checkout.top, gitDir };
      await initRepository(repository, checkout.objects.format);
      await borrowObjects(repository, [checkout.objects.folder]);
      const settings = [...(await readSettings(checkout.top))].filter(([key]) => key.startsWith("core."));
      await writeSettings(repository, [...settings, ...SETTINGS]);
      const excludes = join("info", "exclude");
      await copyFile(join(checkout.commonDir, excludes), join(gitDir, excludes)).catch(unlessMissing);
      for (const name of await readdir(checkout.gitDir)) {
        if (name !== "index" && !name.startsWith("sharedindex.")) continue;
        // By the index's own time Git knows which files were edited too soon after it for their times to show it.
        const { atime, mtime } = await stat(join(checkout.gitDir, name));
        await copyFile(join(checkout.gitDir, name), join(gitDir, name));
        await utimes(join(gitDir, name), atime, mtime);
      }
      return await work(new Scratch(checkout.top, gitDir, signal));
    } finally {
      await remove(gitDir);
    }
  }

  git(args: readonly string[], input?: Buffer, env?: NodeJS.ProcessEnv): Promise<Buffer> {
    this.#signal.throwIfAborted();
    return git({ workTree: this.#top, gitDir: this.#gitDir }, args, input, { env: { ...NO_CONFIG, ...env } });
  }

  /** Runs one of Git's `diff-` commands, and gives the files that it lists. */
  async changes(...command: string[]): Promise<Change[]> {
    return readChanges(await this.git(command.toSpliced(1, 0, "--raw", "-z")));
  }

  /** What the index has. */
  async staged(): Promise<ReturnType<typeof stagedIn>[]> {
    return splitNames(await this.git(["ls-files", "--stage", "-z"])).map(stagedIn);
  }

  /** Runs `git update-index` with these options on the files, if there are any. */
  async update(names: readonly RawName[], ...options: string[]): Promise<void> {
    if (names.length > 0) await this.git(["update-index", "-z", ...options, "--stdin"], joinNames(names));
  }

  /** Writes a tree for each list of rows of `git ls-tree`. */
  async trees(...lists: readonly string[][]): Promise<string[]> {
    const input = joinNames(lists.flatMap((rows) => [...rows, ""]));
    return (await this.git(["mktree", "-z", "--missing", "--batch"], input)).toString().trim().split("\n");
  }

  async emptyTree(): Promise<string> {
    return (await this.trees([]))[0]!;
  }

  /** Each file's values of the attributes, as the index has them, or else as `tree` does. */
  async attributes(
    names: readonly RawName[],
    wanted: readonly string[],
    tree?: string,
  ): Promise<Record<string, string>[]> {
    if (names.length === 0) return [];
    const env = tree === undefined ? {} : { GIT_INDEX_FILE: join(this.#gitDir, "other-index") };
    if (tree !== undefined) await this.git(["read-tree", tree], undefined, env);
    const fields = splitNames(
      await this.git(["check-attr", "--cached", "-z", "--stdin", ...wanted], joinNames(names), env),
    );
    return names.map((_, row) =>
      Object.fromEntries(
        wanted.map((name, column) => [name, fields[3 * (row * wanted.length + column) + 2]!]),
      ),
    );
  }

  /** The size of each object. One that is missing has none. */
  async sizes(ids: readonly string[]): Promise<Map<string, number>> {
    const output = await this.git(
      ["cat-file", "--batch-check"],
      Buffer.from(ids.map((id) => `${id}\n`).join("")),
    );
    const rows = output.toString().matchAll(/^(\w+) blob (\d+)$/gm);
    return new Map(Array.from(rows, ([, id, size]) => [id!, Number(size)]));
  }

  /** The content of each object, which may be named as `<commit>:<path>`. Anything but a file has none. */
  contents(objects: readonly string[]): Promise<(Buffer | undefined)[]> {
    return readBlobs(objects, (args, input) => this.git(args, input));
  }

  /**
   * Compares each pair of contents as text. In the two trees a pair is named by its number, so that neither a
   * file's name nor its attributes have a say.
   */
  async compare(
    pairs: readonly Pick<Change, "from" | "to">[],
  ): Promise<{ lines: number; patches(): Promise<Map<number, Buffer>> }> {
    const side = (name: "from" | "to"): string[] =>
      pairs.flatMap(({ [name]: file }, row) => (file ? `100644 blob ${file.id}\t${row}` : []));
    const trees = await this.trees(side("from"), side("to"));
    const attributes = join(this.#gitDir, "info", "attributes");
    const diff = async (format: string): Promise<Buffer> => {
      await writeFile(attributes, "* diff\n");
      return this.git(["diff-tree", format, ...trees]).finally(() => rm(attributes));
    };
    const counts = (await diff("--numstat")).toString().matchAll(/^(\d+)\t(\d+)/gm);
    return {
      lines: counts.reduce((sum, [, added, removed]) => sum + Number(added) + Number(removed), 0),
      async patches() {
        const output = await diff("--patch");
        const patches = new Map<number, Buffer>();
        for (let start = 0; start < output.length;) {
          const end = output.indexOf("\ndiff --git a/", start) + 1 || output.length;
          const row = /\d+/.exec(output.toString("latin1", start, start + 30))![0];
          patches.set(Number(row), output.subarray(start, end));
          start = end;
        }
        return patches;
      },
    };
  }
}
