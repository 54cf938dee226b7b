/** Owns the private copies of the workspace: four at most at a time, and also those that a killed DSH has left. */
import { join } from "node:path";
import PQueue from "p-queue";
import { messageOf } from "../text/format.ts";
import { makeWhenRoom, patchAndRemove } from "./copy-folder.ts";
import { type Copy, CopyKept, type CopyRequest, type MadeCopy } from "./copy.ts";
import type { Confine } from "./git.ts";
import { isAnotherLiveProcess, listOwners, type Owner, takeOver } from "./owners.ts";
import { realLocation } from "./paths.ts";
import { Room } from "./room.ts";
import { patchedFiles } from "./stored-patch.ts";

const MAX_COPIES = 4;

/** The files that a stored patch changes. A copy with no changes leaves no patch, and so none. */
export async function changedFiles(patchFile: string): Promise<string[]> {
  return (await patchedFiles(patchFile)).map(({ path }) => path);
}

export class Copies {
  readonly #places = new PQueue({ concurrency: MAX_COPIES });
  /** For each key in use here, the queue that runs the work on it in order. */
  readonly #busy = new Map<string, PQueue>();
  readonly #room = new Room();
  readonly #confine: Confine;

  constructor(confine: Confine) {
    this.#confine = confine;
  }

  /** Waits for a place and for room, and makes the copy. */
  open(request: CopyRequest): Promise<Copy> {
    const { key, signal } = request;
    const opened = Promise.withResolvers<Copy>();
    const closing = Promise.withResolvers<void>();
    // The queue frees a place as soon as its signal aborts, so this signal covers only the wait.
    const waiting = new AbortController();
    const giveUp = (): void => waiting.abort(signal.reason);
    signal.addEventListener("abort", giveUp);
    if (signal.aborted) giveUp();

    const hold = async (): Promise<void> => {
      signal.removeEventListener("abort", giveUp);
      const location = await request.locate();
      const root = await realLocation(location.root);
      // The member is being continued here, so whichever process had its last copy has lost it.
      for (const owner of await listOwners([root, ...(request.formerRoots ?? [])]))
        if (owner.key === key) await this.#recover(owner);
      const finish = request.snapshot?.finish;
      const give = (made: MadeCopy): void => opened.resolve({ ...made, ...(finish && { whole }), close });
      const making = makeWhenRoom({ ...request, ...location, root, onStartable: finish && give }, this.#room);
      const whole = making.then(async (made) => (await finish?.(made), made));
      const close = async (): Promise<void> => {
        closing.resolve();
        // A copy that could not be made has been removed already.
        if (await making.catch(() => false)) await ended;
      };
      // Whoever has the snapshot hears of a failure, but may not have it yet.
      const settled = whole.catch(() => {});
      give(await making);
      await settled;
      await closing.promise;
      await patchAndRemove(root, key, this.#confine).finally(() => this.#room.release(key));
    };
    const ended = this.#inOrder(key, () =>
      request.snapshot ? hold() : this.#places.add(hold, { signal: waiting.signal }),
    );
    ended.catch(opened.reject);
    return opened.promise;
  }

  /** Turns the copies that dead processes left into patches, and removes them. Gives what went wrong. */
  async recover(roots: readonly string[]): Promise<string[]> {
    const problems: string[] = [];
    for (const owner of await listOwners(roots)) {
      if ((await isAnotherLiveProcess(owner)) || this.#busy.has(owner.key)) continue;
      await this.#inOrder(owner.key, () => this.#recover(owner)).catch((error: unknown) =>
        problems.push(messageOf(error)),
      );
    }
    return problems;
  }

  /** Resolves when the copy of this key is a patch. It rejects if that fails, or a live process has the copy. */
  recoverOne(roots: readonly string[], key: string): Promise<void> {
    return this.#inOrder(key, async () => {
      for (const owner of (await listOwners(roots)).filter((each) => each.key === key)) {
        if (await isAnotherLiveProcess(owner))
          throw new CopyKept(`another DSH has the copy in ${join(owner.root, key)}`);
        await this.#recover(owner);
      }
    });
  }

  async #recover(owner: Owner): Promise<void> {
    if (await takeOver(owner)) await patchAndRemove(owner.root, owner.key, this.#confine);
  }

  #inOrder(key: string, work: () => Promise<void>): Promise<void> {
    const queue = this.#busy.get(key) ?? new PQueue({ concurrency: 1 });
    queue.addEventListener("idle", () => this.#busy.delete(key), { once: true });
    this.#busy.set(key, queue);
    return queue.add(work);
  }
}
