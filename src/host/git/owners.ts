/**
 * Says which DSH process a copy belongs to. Beside each copy lies an empty file named `<key>.<pid>@<machine>`,
 * made before the copy and removed after it. Renaming that file takes the copy over, and only one can succeed.
 */
import { readdir, rename, stat } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import { join } from "node:path";
import { unlessMissing } from "./checkout.ts";

/** Allows for a clock that is set some time after the machine starts. */
const CLOCK_SLACK_MS = 60_000;

export interface Owner {
  /** The folder that holds the copy. */
  readonly root: string;
  readonly key: string;
  readonly pid: number;
  readonly machine: string;
  readonly file: string;
}

const hostName = (): string => encodeURIComponent(hostname());
/** A Mac takes another host name with each network, so that name cannot tell it. */
const thisMachine = (): string => (process.platform === "darwin" ? "macOS" : hostName());

export const ownerFile = (root: string, key: string): string =>
  join(root, `${key}.${process.pid}@${thisMachine()}`);

async function ownersIn(root: string): Promise<Owner[]> {
  const names = (await readdir(root).catch(unlessMissing)) ?? [];
  return names.flatMap((name) => {
    const [, key, pid, machine] = /^([\w-]+)\.(\d+)@(.*)$/.exec(name) ?? [];
    return key && machine ? [{ root, key, pid: Number(pid), machine, file: join(root, name) }] : [];
  });
}

export const listOwners = async (roots: readonly string[]): Promise<Owner[]> =>
  (await Promise.all([...new Set(roots)].map(ownersIn))).flat();

/** Whether the owner is another process that may be running. One on another machine always may be. */
export async function isAnotherLiveProcess({ pid, machine, file }: Owner): Promise<boolean> {
  if (machine !== thisMachine() && machine !== hostName()) return true;
  // In a container, DSH often gets the same process id at every start.
  if (pid === process.pid) return false;
  const since = (await stat(file).catch(unlessMissing))?.ctimeMs ?? Infinity;
  if (since < Date.now() - uptime() * 1000 - CLOCK_SLACK_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** False if another process took the copy over first. */
export async function takeOver({ root, key, file }: Owner): Promise<boolean> {
  return (await rename(file, ownerFile(root, key)).then(() => true, unlessMissing)) ?? false;
}
