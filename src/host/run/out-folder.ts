/** The folder that `--out` names. It is the person's, so only the files with our names are ever touched. */
import { accessSync, constants, lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../text/format.ts";

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export class OutFolder {
  readonly #path: string;
  readonly #names: readonly string[];

  constructor(path: string, names: readonly string[]) {
    this.#path = path;
    this.#names = names;
  }

  /** The system's reason why the files could not be written there, as far as that shows with nothing written. */
  problem(): string | undefined {
    try {
      let nearest = this.#path;
      while (!entryAt(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
      // With the separator, a file is refused.
      accessSync(nearest + sep, constants.W_OK);
      const taken = this.#paths().find((path) => entryAt(path)?.isDirectory());
      return taken && `EISDIR: ${taken}`;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** An earlier review's files must not pass for this one's, nor be reviewed as a part of the change. */
  clear(): void {
    for (const path of this.#paths()) rmSync(path, { force: true });
  }

  write(files: Readonly<Record<string, string>>): void {
    mkdirSync(this.#path, { recursive: true });
    for (const [name, body] of Object.entries(files))
      writeFileAtomic.sync(join(this.#path, name), body, { fsync: false });
  }

  #paths(): string[] {
    return this.#names.map((name) => join(this.#path, name));
  }
}
