/** Decides which files a review's `paths` take in. */
import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathInside, realLocation } from "../../git/paths.ts";
import { Refusal } from "../refusal.ts";

type Covers = (path: string) => boolean;

export interface Paths {
  readonly covers: Covers;
  /** Throws a `Refusal` for a path that takes in none of these files. */
  expectIn(files: readonly string[]): void;
}

async function matcherOf(typed: string, folder: string): Promise<Covers> {
  const native = typed.replaceAll("\\", "/");
  const inside = isAbsolute(native)
    ? pathInside(await realLocation(folder), await realLocation(native))
    : pathInside(folder, resolve(folder, native));
  if (inside === undefined) throw new Refusal((say) => say.pathOutside(typed));
  if (inside === "") return () => true;
  const given = inside.replaceAll(sep, "/").normalize();
  // Brackets and parentheses are common in the names of routes, so they alone make no glob.
  const { default: picomatch } = await import("picomatch");
  const pattern = given.includes("/") || native.startsWith("./") ? given : `**/${given}`;
  const isLike =
    /[*?{]/.test(given) &&
    picomatch([pattern, `${pattern}/**`], { dot: true, noextglob: true, nonegate: true });
  return (file) => {
    const path = file.normalize();
    return `${path}/`.startsWith(`${given}/`) || (isLike && isLike(path));
  };
}

export async function readPaths(paths: readonly string[], folder: string): Promise<Paths> {
  const matchers = await Promise.all(paths.map((path) => matcherOf(path, folder)));
  return {
    covers: (path) => matchers.length === 0 || matchers.some((matches) => matches(path)),
    expectIn(files) {
      const unmatched = paths.find((_, row) => !files.some((file) => matchers[row]!(file)));
      if (unmatched !== undefined) throw new Refusal((say) => say.pathUnmatched(unmatched));
    },
  };
}

/** Whether a file of the workspace is one of these, or inside one. */
export async function isAmong(places: readonly string[], folder: string): Promise<Covers> {
  const [workspace, ...real] = await Promise.all([folder, ...places].map(realLocation));
  const ways = real.map((place) => `${relative(workspace!, place).replaceAll(sep, "/")}/`);
  return (path) => ways.some((way) => `${path}/`.startsWith(way));
}
