/** Keeps what a fix has paid for or waited for, so that a resume on the same code replays it at no cost. */
import { join } from "node:path";
import { digestOf } from "../review/digest.ts";
import { SharedFile } from "../review/memory/file.ts";

export class Progress {
  readonly #folder: string;
  readonly #onError: (error: unknown) => void;
  readonly #results = new Map<string, Promise<unknown>>();

  constructor(folder: string, onError: (error: unknown) => void) {
    this.#folder = folder;
    this.#onError = onError;
  }

  /** Does the work, unless it has been done for this key. A result that is not final lasts only for this run. */
  once<Result>(
    key: readonly unknown[],
    work: () => Promise<Result>,
    isFinal: (result: Result) => boolean = () => true,
  ): Promise<Result> {
    const name = digestOf(key);
    const file = new SharedFile<Result>(join(this.#folder, `${name}.json`));
    const take = async (): Promise<Result> => {
      // A damaged file only means that the work is done again.
      const kept = await file.read().catch(() => undefined);
      if (kept !== undefined) return kept;
      const content = await work();
      if (isFinal(content)) await file.update(() => ({ content })).catch(this.#onError);
      return content;
    };
    if (!this.#results.has(name)) this.#results.set(name, take());
    // A key always goes with the same kind of work.
    return this.#results.get(name) as Promise<Result>;
  }
}
