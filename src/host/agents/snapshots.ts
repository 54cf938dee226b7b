/** Makes the read-only copies in which the agents of one root's built-in workflows work. */
import type { Copy, SnapshotKind } from "../git/copy.ts";
import { allCopiesFolders, copiesFolder } from "../git/places.ts";
import type { Host } from "./host.ts";
import { copyKey } from "./member-copy.ts";

export class Snapshots {
  readonly #host: Host;
  readonly #rootId: string;
  readonly #taken = new Set<number>();

  constructor(host: Host, rootId: string) {
    this.#host = host;
    this.#rootId = rootId;
  }

  /** It gets the first free number, and so usually the path that a continued agent knows from its last snapshot. */
  async open(workspace: string, snapshot: SnapshotKind, signal: AbortSignal): Promise<Copy> {
    const { copies, config } = this.#host;
    let number = 1;
    while (this.#taken.has(number)) number += 1;
    this.#taken.add(number);
    const free = (): void => void this.#taken.delete(number);
    try {
      const copy = await copies.open({
        locate: async () => ({ root: await copiesFolder(config()), workspace }),
        formerRoots: allCopiesFolders(config()),
        key: copyKey(this.#rootId, `s${number}`),
        patchFile: undefined,
        snapshot,
        signal,
      });
      return { ...copy, close: () => copy.close().finally(free) };
    } catch (error) {
      free();
      throw error;
    }
  }
}
