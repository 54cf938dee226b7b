/** Reads a checker's new files, and works out which of them one claim's command is likely to need. */
import { posix } from "node:path";
import { unlessMissing } from "../../git/checkout.ts";
import { addedFiles } from "../../git/stored-patch.ts";
import type { NewFile, Offer } from "./stored.ts";

/** Tools make these again, and one could hold the compiled form of a checker's edit. */
const CACHE =
  /(?:^|\/)(?:__pycache__|\.\w+_cache|\.cache|\.hypothesis|\.nyc_output|node_modules|[^/]+\.egg-info)\/|(?:^|\/)\.(?:coverage|DS_Store|eslintcache)$|\.(?:pyc|tsbuildinfo)$/;
/** What commands and editors leave behind. A test may still read such a file. */
const LEFTOVER = /\.(?:log|out|tmp|bak|orig|rej|swp|pid)$|~$|(?:^|\/)(?:coverage|htmlcov|test-results)\//;

export const patchOf = (files: readonly NewFile[]): Buffer =>
  Buffer.from(files.map(({ patch }) => patch).join(""), "latin1");

/** The files that a checker's patch adds. Its edits and deletions are left out. */
export async function newFilesIn(patchFile: string | undefined): Promise<NewFile[]> {
  // If the patch is gone, the command fails for want of its file, and says so.
  const added = patchFile === undefined ? undefined : await addedFiles(patchFile).catch(unlessMissing);
  return added?.filter(({ path }) => !CACHE.test(path)) ?? [];
}

/** A binary file has none. */
export function textOf({ patch }: NewFile): string | undefined {
  if (/^GIT binary patch$/m.test(patch)) return undefined;
  const lines = patch.split(/^@@ .*\n/m)[1]?.split("\n") ?? [];
  const added = lines.flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
  return Buffer.from(added.join("\n"), "latin1").toString();
}

const wordsIn = (text: string): string => ` ${text.match(/[\p{L}\p{N}_-]+/gu)?.join(" ")} `;

/** Whether the text has the file's name, with or without its extension, or the name has the text as a claim's id. */
function names(text: string): (file: NewFile) => boolean {
  const words = wordsIn(text);
  return ({ path }) => {
    const { name, base } = posix.parse(path);
    return words.includes(wordsIn(LEFTOVER.test(path) ? base : name)) || path.toLowerCase().includes(text);
  };
}

/** `start`, and each of `among` that one of these names. */
function withNamed(start: readonly NewFile[], among: readonly NewFile[]): NewFile[] {
  const needed = new Set(start);
  for (const file of needed) {
    const text = textOf(file);
    if (text) for (const other of among.filter(names(text))) needed.add(other);
  }
  return among.filter((file) => needed.has(file));
}

/** Two guesses at the files that an offer needs: only what its claim names, and all but what is plainly not its own. */
export function guessesFor({ id, command, others, files }: Offer): Record<"narrow" | "wide", NewFile[]> {
  const namedBy = (texts: readonly string[]): NewFile[] => texts.flatMap((text) => files.filter(names(text)));
  const [own, theirs] = [namedBy([id, command]), new Set(namedBy(others))];
  const unclaimed = files.filter((file) => !theirs.has(file) && !LEFTOVER.test(file.path));
  return { narrow: withNamed(own, files), wide: withNamed([...own, ...unclaimed], files) };
}
