/**
 * Hard-links Git's objects beside a copy, where they outlast a `git gc` in the checkout and take no room.
 * A few are made in one synchronous step, since a link costs several times less than the way through Node's file threads.
 */
import { linkSync, mkdirSync, readdirSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

/** A repository that has not been packed has hundreds of files in each folder. */
const LINKS_PER_STEP = 32;

async function linkFolder(from: string, to: string): Promise<void> {
  mkdirSync(to, { recursive: true });
  const names = readdirSync(from).filter((each) => /^(pack-|[\da-f]+$)/.test(each));
  for (const [row, name] of names.entries()) {
    if (row % LINKS_PER_STEP === 0) await setImmediate();
    try {
      linkSync(join(from, name), join(to, name));
    } catch (error) {
      // Two repositories can have the same object, and Git may be packing this one.
      if (!/^(EEXIST|ENOENT)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
  }
}

async function linkStore(store: string, pinned: string): Promise<void> {
  for (const folder of await readdir(store))
    if (/^(pack|[\da-f]{2})$/.test(folder)) await linkFolder(join(store, folder), join(pinned, folder));
}

/** Where links cannot be made, as on another disk, the objects stay borrowed. */
export async function pinObjects(stores: readonly string[], pinned: string): Promise<void> {
  for (const store of stores) await linkStore(store, pinned).catch(() => {});
}
