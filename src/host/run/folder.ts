/** The folder that holds the bodies of one run: results, scripts, patches and reports. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { clip, messageOf } from "../text/format.ts";

/** DSH's `read` tool cuts a line at 2,000 characters. */
const MAX_LINE_CHARS = 1_900;
const MAX_NAME_CHARS = 40;

/** Turns a label that a model chose into a harmless part of a file name. */
export function fileNameOf(label: string): string {
  return (
    clip(label, MAX_NAME_CHARS)
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join("-") ?? "unnamed"
  );
}

export function folderOfRun(runsDir: string, sessionId: string, number: number): string {
  return join(runsDir, encodeURIComponent(sessionId).replaceAll(".", "%2E"), String(number));
}

/** Breaks each line that `read` would cut, after a space where there is one. */
function wrap(text: string): string {
  const pieces = new RegExp(
    `[^]{${MAX_LINE_CHARS / 4},${MAX_LINE_CHARS / 2}}\\s|[^]{1,${MAX_LINE_CHARS / 2}}`,
    "gu",
  );
  const lines = text.replaceAll("\0", "\uFFFD").split("\n");
  return lines
    .flatMap((line) => (line.length > MAX_LINE_CHARS ? (line.match(pieces) ?? []) : [line]))
    .join("\n");
}

/** Writes are synchronous, because a result has to be on disk before its member counts as done. None of them throws. */
export class RunFolder {
  readonly path: string;
  readonly #onError: (message: string) => void;

  constructor(path: string, onError: (message: string) => void) {
    this.path = path;
    this.#onError = onError;
  }

  /** Writes a file whole or not at all. Returns `file`, or undefined if it could not be written. */
  write(file: string, body: string | Buffer): string | undefined {
    return this.#make(file, (path) => writeFileAtomic.sync(path, body, { mode: 0o600, fsync: false }));
  }

  /**
   * Like `write`, but it numbers the name rather than replace a file. Nothing names the file until this has returned,
   * so it is written in place, which takes less than half the time.
   */
  add(file: string, body: string | Buffer): string | undefined {
    return this.#make(this.freeName(file), (path) => writeFileSync(path, body, { mode: 0o600, flag: "wx" }));
  }

  /** `file`, with a number before its extension if that name is taken. */
  freeName(file: string): string {
    const { ext } = parse(file);
    let free = file;
    for (let copy = 2; existsSync(this.pathOf(free)); copy += 1)
      free = `${file.slice(0, file.length - ext.length)}.${copy}${ext}`;
    return free;
  }

  /** Returns undefined for a file that is gone. The person may delete a run folder at any time. */
  read(file: string | undefined): string | undefined {
    try {
      return file === undefined ? undefined : readFileSync(this.pathOf(file), "utf8");
    } catch {
      return undefined;
    }
  }

  remove(file: string): void {
    try {
      rmSync(this.pathOf(file), { force: true });
    } catch (error) {
      this.#onError(messageOf(error));
    }
  }

  pathOf(file: string): string {
    return join(this.path, file);
  }

  relativePath(path: string): string {
    return relative(this.path, path).replaceAll(sep, "/");
  }

  /** The path at which a model can read `file` to its end. A text with long lines gets a wrapped copy for that. */
  readablePath(file: string | undefined): string | undefined {
    const text = this.read(file);
    if (file === undefined || text === undefined) return undefined;
    const wrapped = wrap(text);
    const readable = wrapped === text ? file : this.write(`${file}.wrapped.txt`, wrapped);
    return readable && this.pathOf(readable);
  }

  #make(file: string, write: (path: string) => void): string | undefined {
    const path = this.pathOf(file);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      write(path);
      return file;
    } catch (error) {
      this.#onError(messageOf(error));
      return undefined;
    }
  }
}
