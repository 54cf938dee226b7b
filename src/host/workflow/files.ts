/** Says where workflows and agent definitions are kept, and reads those files. */
import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join } from "node:path";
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

/** The files with an extension, sorted. A folder that is missing or cannot be read has none. */
export async function filesIn(folder: string, extension: string, recursive = false): Promise<string[]> {
  const entries = await readdir(folder, { recursive, withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .filter(({ name }) => extname(name).toLowerCase() === extension)
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
}

export async function readSource(path: string): Promise<string> {
  const stats = await stat(path);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  checkSize(stats.size);
  return new TextDecoder().decode(await readFile(path));
}
