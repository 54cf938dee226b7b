/** Says where workflows and agent definitions are kept, and reads those files. */
import { type Dirent, existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { checkSize } from "./script.ts";

export interface SearchRoots {
  /** The session's workspace. */
  readonly project: string;
  /** DSH's home. */
  readonly home: string;
}

/** The folders to look in, in order. */
export function foldersFor(
  kind: "workflows" | "agents",
  { project, home }: SearchRoots,
): [string, string, string] {
  return [join(project, ".dsh", kind), join(project, ".claude", kind), join(home, kind)];
}

/** The workspace's folders of definitions, those above it up to the top of its repository, and the person's own. */
export function agentFolders({ project, home }: SearchRoots): string[] {
  const above = [project];
  while (dirname(above.at(-1)!) !== above.at(-1)) above.push(dirname(above.at(-1)!));
  const top = above.findIndex((folder) => existsSync(join(folder, ".git")));
  const projects = above.slice(0, Math.max(top, 0) + 1);
  return [
    ...projects.flatMap((folder) => foldersFor("agents", { project: folder, home }).slice(0, -1)),
    join(home, "agents"),
  ];
}

/** A folder that is missing or cannot be read has none. */
const entriesOf = (folder: string): Promise<Dirent[]> =>
  readdir(folder, { withFileTypes: true }).catch(() => []);

/** The files with one of these extensions, sorted. */
export async function filesIn(folder: string, ...extensions: string[]): Promise<string[]> {
  return (await entriesOf(folder))
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .filter(({ name }) => extensions.includes(extname(name).toLowerCase()))
    .map(({ name }) => join(folder, name))
    .sort();
}

/** The same at any depth, and through links. `seen` has the real paths of the folders that were read already. */
export async function filesBelow(
  folder: string,
  extension: string,
  seen = new Set<string>(),
): Promise<string[]> {
  const real = await realpath(folder).catch(() => folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const files = await filesIn(folder, extension);
  for (const entry of await entriesOf(folder))
    if (!entry.isFile()) files.push(...(await filesBelow(join(folder, entry.name), extension, seen)));
  return files.sort();
}

export async function readSource(path: string): Promise<string> {
  const stats = await stat(path);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size === 0) throw new Error("it is empty");
  checkSize(stats.size);
  const bytes = await readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text. Save it as UTF-8");
  }
}
