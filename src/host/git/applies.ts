/**
 * Replaces files in a checkout so that a kill cannot leave it half done. A record of each replacement lies in DSH's
 * home while it lasts. Only a folder that such a record names is ever recovered, whatever else a repository holds.
 */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import PQueue from "p-queue";
import { parseJson } from "../protocol.ts";
import { type Replacement, replaceFiles, spareIn } from "./folder-files.ts";
import { type Row, rowOf, settle, type Settled } from "./interrupted-swap.ts";
import { isAnotherLiveProcess, listOwners, ownerFile, takeOver } from "./owners.ts";

interface Begun {
  readonly folder: string;
  readonly rows: readonly Row[];
}

export class Applies {
  readonly #home: () => string;
  /** A record of this process is therefore never in use while it is recovered. */
  readonly #queue = new PQueue({ concurrency: 1 });

  constructor(home: () => string) {
    this.#home = home;
  }

  get #root(): string {
    return join(this.#home(), "applies-ultracode");
  }

  replace(folder: string, files: readonly Replacement[]): Promise<void> {
    return this.#queue.add(async () => {
      const key = randomUUID();
      const [record, spare] = [ownerFile(this.#root, key), spareIn(folder, key)];
      await mkdir(this.#root, { recursive: true, mode: 0o700 });
      try {
        await writeFile(record, JSON.stringify({ folder, rows: files.map(rowOf) } satisfies Begun));
        await replaceFiles(folder, files, spare);
      } finally {
        if (!existsSync(spare)) await rm(record, { force: true });
      }
    });
  }

  /** Finishes or undoes each replacement whose process has ended. One that fails is tried again the next time. */
  recover(): Promise<{ settled: Settled[]; errors: unknown[] }> {
    return this.#queue.add(async () => {
      const [settled, errors]: [Settled[], unknown[]] = [[], []];
      for (const owner of await listOwners([this.#root])) {
        if ((await isAnotherLiveProcess(owner)) || !(await takeOver(owner))) continue;
        const record = ownerFile(owner.root, owner.key);
        try {
          // A record that the kill cut short was written before anything else.
          const begun = parseJson(await readFile(record, "utf8")) as Begun | undefined;
          const one = begun && settle(begun.folder, spareIn(begun.folder, owner.key), begun.rows);
          if (one) settled.push(one);
          await rm(record);
        } catch (error) {
          errors.push(error);
        }
      }
      return { settled, errors };
    });
  }
}
