/** Shares the free room of the disk among the copies that are being made. */
import { statfs } from "node:fs/promises";

const MB = 1024 * 1024;
/** Stays free for DSH's logs, the results and the members' own files. */
const SPARE_BYTES = 24 * MB;

export class NoRoom extends Error {
  /** The ends of the copies that held room at the time. With none, waiting cannot help. */
  ends: readonly Promise<void>[] = [];
}

export class Room {
  /** For each copy that has been given room, the bytes that it has yet to write, and its end. */
  readonly #holders = new Map<string, { bytes: number; readonly ended: PromiseWithResolvers<void> }>();

  /** Throws `NoRoom` unless `bytes` fit in `folder`, beside all that the other copies have yet to write. */
  async reserve(key: string, folder: string, bytes: number): Promise<void> {
    const before = this.#unwritten(key);
    const { bavail, bsize, blocks } = await statfs(folder);
    const free = bavail * bsize - Math.max(before, this.#unwritten(key));
    // Some network file systems report no size at all.
    if (blocks > 0 && free < bytes + SPARE_BYTES) {
      const [needed, left] = [bytes + SPARE_BYTES, Math.max(free, 0)].map((size) => Math.ceil(size / MB));
      const error = new NoRoom(`it needs ${needed} MB in ${folder}, and ${left} MB are free`);
      error.ends = [...this.#holders].flatMap(([other, { ended }]) => (other === key ? [] : [ended.promise]));
      throw error;
    }
    this.#holders.set(key, { ended: Promise.withResolvers(), ...this.#holders.get(key), bytes });
  }

  /** The copy is whole, so the disk itself now tells what it takes. */
  written(key: string): void {
    const holder = this.#holders.get(key);
    if (holder) holder.bytes = 0;
  }

  release(key: string): void {
    this.#holders.get(key)?.ended.resolve();
    this.#holders.delete(key);
  }

  #unwritten(except: string): number {
    return this.#holders.entries().reduce((sum, [key, { bytes }]) => (key === except ? sum : sum + bytes), 0);
  }
}
