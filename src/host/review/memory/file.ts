/** Reads and updates one versioned JSON file that several sessions may share. */
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isRecord, parseJson } from "../../protocol.ts";
import { messageOf } from "../../text/format.ts";
import { digestOf } from "../digest.ts";

const VERSION = 1;
export const CONFLICT_MARKER = /(?:^|\n)(?:<{7}|={7}|>{7})/;

/** The lock of a killed process is taken over after `stale` milliseconds, so the retries last longer than that. */
const LOCK = { realpath: false, stale: 5_000, retries: { retries: 100, minTimeout: 10, maxTimeout: 200 } };

/** The file is there, but it must be neither used nor replaced. */
export class UnusableFile extends Error {
  readonly path: string;
  readonly why: "conflict" | "damaged" | "laterVersion" | "unreadable";

  constructor(path: string, why: UnusableFile["why"], message = `${path} is damaged or of a later version`) {
    super(message);
    this.path = path;
    this.why = why;
  }
}

export class SharedFile<Content> {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** Gives nothing if there is no file. It needs no lock, because the file is only ever replaced whole. */
  async read(): Promise<Content | undefined> {
    const text = await readFile(this.path, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
      throw new UnusableFile(this.path, "unreadable", messageOf(error));
    });
    if (text === undefined) return undefined;
    if (CONFLICT_MARKER.test(text)) throw new UnusableFile(this.path, "conflict");
    const value = parseJson(text.replace(/^\uFEFF/, ""));
    const { version, checksum, content } = isRecord(value) ? value : {};
    if (typeof version === "number" && version > VERSION) throw new UnusableFile(this.path, "laterVersion");
    if (version !== VERSION || checksum !== digestOf(content)) throw new UnusableFile(this.path, "damaged");
    // The checksum says that it is what `update` wrote.
    return content as Content;
  }

  /** No other process writes between the reading of the file and the end of `afterwards`. */
  async update(
    edit: (stored: Content | undefined) => { content: Content; afterwards?: () => Promise<void> },
  ): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    await replaceLocked(this.path, async () => {
      const { content, afterwards } = edit(await this.read());
      const text = JSON.stringify({ version: VERSION, checksum: digestOf(content), content });
      return { text, mode: 0o600, afterwards };
    });
  }
}

/** Replaces a file whole, while no other process can. */
export async function replaceLocked(
  path: string,
  next: () => Promise<{ text: string; mode?: number; afterwards?: () => Promise<void> }>,
): Promise<void> {
  const { lock } = await import("proper-lockfile");
  const lost = new AbortController();
  // By default a lock that was lost, as after the machine has slept, would end DSH's process.
  const release = await lock(path, { ...LOCK, onCompromised: (error) => lost.abort(error) });
  try {
    const { text, mode, afterwards } = await next();
    lost.signal.throwIfAborted();
    await writeFileAtomic(path, text, { mode });
    await afterwards?.();
  } finally {
    if (!lost.signal.aborted) await release();
  }
}
