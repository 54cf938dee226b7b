/** Gives a copy the checkout's installed dependencies, as links, so that their size costs nothing. */
import { copyFile, lstat, mkdir, readdir, realpath, stat, symlink } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { forEachFile, unlessMissing } from "./checkout.ts";
import { pathInside } from "./paths.ts";

/** Where package managers install. These count only if Git ignores them: tracked ones are copied. */
const INSTALLS =
  /(^|\/)(node_modules|bower_components|vendor|vendor\/bundle|\.bundle|Pods|deps|__pypackages__|\.yarn|\.yarn\/(cache|unplugged|install-state\.gz)|\.pnp\.[\w.]+)$/;
/** A Python environment can have any name. */
const PYTHON_MARKS = ["pyvenv.cfg", "conda-meta"];
/** Tools write to these while tests run, so the copy starts without them and makes its own. */
const CACHES = /^\.(cache|tmp|vite|vite-temp|vitest)$/;

/** Paths from the top of the repository. */
export interface Dependencies {
  readonly linked: readonly string[];
  /** The Python environments among `linked`. */
  readonly python: readonly string[];
  /** What else Git ignores, such as build output. The copy lacks these. */
  readonly leftOut: readonly string[];
}

async function isPython(folder: string): Promise<boolean> {
  const marks = PYTHON_MARKS.map((mark) => lstat(join(folder, mark)).catch(() => undefined));
  return (await Promise.all(marks)).some(Boolean);
}

async function findInstalls(top: string, ignored: readonly string[]): Promise<Dependencies> {
  const names = ignored.map((name) => name.replace(/\/$/, ""));
  const python = new Set<string>();
  await forEachFile(names, async (name) => {
    if (await isPython(join(top, name))) python.add(name);
  });
  const installs = new Set(names.filter((name) => python.has(name) || INSTALLS.test(name)));
  const isInInstall = (name: string): boolean =>
    name.includes("/") && (installs.has(dirname(name)) || isInInstall(dirname(name)));
  // Git lists both a folder whose whole content is ignored and that content.
  const outermost = names.filter((name) => !isInInstall(name));
  const linked = outermost.filter((name) => installs.has(name));
  return {
    linked,
    python: linked.filter((name) => python.has(name)),
    leftOut: outermost.filter((name) => !installs.has(name)),
  };
}

/**
 * Each installation becomes a real folder of links. One link for the whole would lead the project's own
 * packages back to the checkout, and a pattern such as `node_modules/` would not match it.
 */
export async function linkDependencies(
  top: string,
  target: string,
  ignored: readonly string[],
): Promise<Dependencies> {
  const dependencies = await findInstalls(top, ignored);
  const installs = new Set(dependencies.linked.map((name) => join(top, name)));
  const isInstalled = (path: string): boolean =>
    path !== top && (installs.has(path) || isInstalled(dirname(path)));

  const link = async (source: string, copy: string): Promise<void> => {
    // A broken or circular link leads nowhere in the checkout either.
    const real = await realpath(source).catch(() => undefined);
    if (real === undefined) return;
    const inside = pathInside(top, real);
    const isOwn = inside !== undefined && !isInstalled(real);
    // Windows allows anyone a junction, which is for folders only. Other systems ignore the type.
    const type = (await stat(real)).isDirectory() ? "junction" : "file";
    await symlink(isOwn ? join(target, inside) : real, copy, type);
  };
  const mirror = async (folder: string): Promise<void> => {
    const into = join(target, relative(top, folder));
    await mkdir(into, { recursive: true });
    await forEachFile(await readdir(folder, { withFileTypes: true }), async (entry) => {
      const [source, copy] = [join(folder, entry.name), join(into, entry.name)];
      const holdsPackages = basename(folder) === "node_modules" && /^(@|\.bin$)/.test(entry.name);
      if (CACHES.test(entry.name)) return;
      if (entry.isFile()) await copyFile(source, copy);
      else if (entry.isSymbolicLink()) await link(source, copy);
      else if (entry.isDirectory())
        await (holdsPackages ? mirror(source) : symlink(source, copy, "junction"));
    });
  };

  await forEachFile([...installs], async (source) => {
    const copy = join(target, relative(top, source));
    await mkdir(dirname(copy), { recursive: true });
    const kind = await stat(source).catch(unlessMissing);
    if (kind?.isDirectory()) await mirror(source);
    else if (kind?.isFile()) await copyFile(source, copy);
  });
  return dependencies;
}
