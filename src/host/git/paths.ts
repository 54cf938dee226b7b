/** Answers where a path really is. */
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
