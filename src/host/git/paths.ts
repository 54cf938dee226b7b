/** Answers where a path really is. */
import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** The way from `folder` down to `path`, or nothing if `path` is elsewhere. */
export function pathInside(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way === ".." || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way;
}

/** Resolves the links in a path whose last parts may not exist yet. */
export function realLocation(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realLocation(dirname(path)), basename(path)),
  );
}

/** The nearest folder at or above this one that has a `.git`. */
export async function topOfRepository(folder: string): Promise<string | undefined> {
  const real = await realLocation(folder);
  if (existsSync(join(real, ".git"))) return real;
  return dirname(real) === real ? undefined : topOfRepository(dirname(real));
}
