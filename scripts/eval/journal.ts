/** What an evaluation has spent and finished, in a file that survives an interruption. */
import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { lock } from "proper-lockfile";
import type { Result } from "./score.ts";

type Entry = { readonly settings: object } | { readonly dollars: number } | { readonly result: Result };

/** A killed holder's lock is free after ten seconds. */
const LOCKING = { realpath: false, retries: { retries: 12, factor: 1, minTimeout: 1000 } };

export class Journal implements AsyncDisposable {
  readonly results: Result[] = [];
  /** In dollars. A request that never ended counts at the most that it could cost. */
  spent = 0;
  readonly #path: string;
  readonly #unlock: () => Promise<void>;

  private constructor(path: string, unlock: () => Promise<void>) {
    this.#path = path;
    this.#unlock = unlock;
  }

  /** Results that were measured with other settings are not continued. */
  static async open(folder: string, settings: object): Promise<Journal> {
    mkdirSync(folder, { recursive: true });
    const path = join(folder, "journal.jsonl");
    const unlock = await lock(path, LOCKING).catch((error: NodeJS.ErrnoException) => {
      throw error.code === "ELOCKED" ? new Error(`Another evaluation is running in ${folder}.`) : error;
    });
    const journal = new Journal(path, unlock);
    try {
      const [first, ...rest] = journal.#read();
      if (first === undefined) journal.add({ settings });
      else if (!isDeepStrictEqual(first, { settings })) {
        throw new Error(
          `${folder} was begun with ${JSON.stringify(first)}, and this run has ${JSON.stringify({ settings })}. ` +
            "Use the same, or give --out another folder.",
        );
      }
      for (const entry of rest) journal.#count(entry);
      return journal;
    } catch (error) {
      await unlock();
      throw error;
    }
  }

  add(entry: Entry): void {
    appendFileSync(this.#path, `${JSON.stringify(entry)}\n`, { flush: true });
    this.#count(entry);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#unlock();
  }

  #count(entry: Entry): void {
    if ("dollars" in entry) this.spent += entry.dollars;
    if ("result" in entry) this.results.push(entry.result);
  }

  #read(): Entry[] {
    if (!existsSync(this.#path)) return [];
    const bytes = readFileSync(this.#path);
    // A crash can leave half a line.
    const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
    truncateSync(this.#path, whole.length);
    return String(whole)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }
}
