/** Keeps the text that each file had when it was read, from which a later review makes the diff since then. */
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { digestOf } from "../digest.ts";

export class Texts {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Gives nothing for a text that is missing or damaged. */
  async read(name: string | undefined): Promise<string | undefined> {
    if (name === undefined) return undefined;
    return readFile(join(this.#folder, name))
      .then((packed) => promisify(gunzip)(packed))
      .then(String, () => undefined);
  }

  /** Gives the name by which the text is read. */
  async write(text: string): Promise<string> {
    const name = digestOf(text);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    // One that a kill cuts short fails gzip's own check, and no entry names it yet.
    await writeFile(join(this.#folder, name), await promisify(gzip)(text), { mode: 0o600 });
    return name;
  }

  async keepOnly(names: ReadonlySet<string | undefined>): Promise<void> {
    for (const name of await readdir(this.#folder).catch(() => []))
      if (!names.has(name)) await rm(join(this.#folder, name), { force: true });
  }
}
