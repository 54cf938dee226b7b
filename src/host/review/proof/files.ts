/** Reads a checker's new files, and works out which of them one claim's command is likely to need. */
import { posix } from "node:path";
import { CACHE } from "../../git/caches.ts";
import { unlessMissing } from "../../git/checkout.ts";
import { addedFiles } from "../../git/stored-patch.ts";
import type { NewFile, Offer } from "./stored.ts";

/** Like a cache, these could hold the compiled form of a checker's edit. Unlike one, a command must not change them. */
const BUILT = /(?:^|\/)(?:node_modules|\.?venv)\/|\.pyc$/;
/** What commands and editors leave behind. A test may still read such a file. */
const LEFTOVER = /\.(?:log|out|tmp|bak|orig|rej|swp|pid)$|~$|(?:^|\/)(?:coverage|htmlcov|test-results)\//;
const MAX_UNNAMED_BYTES = 1024 * 1024;

export const patchOf = (files: readonly NewFile[]): Buffer =>
  Buffer.from(files.map(({ patch }) => patch).join(""), "latin1");

/** The files that a checker's patch adds. Its edits and deletions are left out. */
export async function newFilesIn(patchFile: string | undefined): Promise<NewFile[]> {
  // If the patch is gone, the command fails for want of its file, and says so.
  const added = patchFile === undefined ? undefined : await addedFiles(patchFile).catch(unlessMissing);
  return added?.filter(({ path }) => !CACHE.test(path) && !BUILT.test(path)) ?? [];
}

/** A binary file has none. */
export function textOf({ patch }: NewFile): string | undefined {
  if (/^GIT binary patch$/m.test(patch)) return undefined;
  const lines = patch.split(/^@@ .*\n/m)[1]?.split("\n") ?? [];
  const added = lines.flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
  return Buffer.from(added.join("\n"), "latin1").toString();
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_-]+/gu) ?? [];

/** Gives a search for the files whose name is in a text. Only a leftover's name needs its extension. */
function searchAmong(files: readonly NewFile[]): (text: string) => NewFile[] {
  const names = files.map((file) => {
    const { name, base } = posix.parse(file.path);
    return { file, words: wordsIn(LEFTOVER.test(file.path) ? base : name) };
  });
  const byFirstWord = Map.groupBy(names, ({ words }) => words[0]);
  return (text) => {
    const inText = new Set(wordsIn(text));
    const candidates = [...inText].flatMap((word) => byFirstWord.get(word) ?? []);
    return candidates.filter(({ words }) => words.every((word) => inText.has(word))).map(({ file }) => file);
  };
}

/** Two guesses at the files that an offer needs: only what its claim names, and all but what is plainly not its own. */
export function guessesFor({ id, command, others, files }: Offer): Record<"narrow" | "wide", NewFile[]> {
  const namedIn = searchAmong(files);
  const filesOf = (claim: Pick<Offer, "id" | "command">): NewFile[] => [
    ...namedIn(claim.command),
    ...files.filter(({ path }) => path.toLowerCase().includes(claim.id)),
  ];
  function withNamed(start: readonly NewFile[]): NewFile[] {
    const needed = new Set(start);
    for (const file of needed) for (const other of namedIn(textOf(file) ?? "")) needed.add(other);
    return files.filter((file) => needed.has(file));
  }
  const [own, theirs] = [filesOf({ id, command }), new Set(others.flatMap(filesOf))];
  const unclaimed = files.filter((file) => !theirs.has(file) && !LEFTOVER.test(file.path));
  return { narrow: withNamed(own), wide: withNamed([...own, ...unclaimed]) };
}

/** The memory holds an offer until it has run, so of a mass of files, such as a build, it keeps the named and the small. */
export function bounded(offer: Offer): Offer {
  let bytes = 0;
  const bySize = offer.files.toSorted((a, b) => a.patch.length - b.patch.length);
  const small = bySize.filter(({ patch }) => (bytes += patch.length) <= MAX_UNNAMED_BYTES);
  if (small.length === bySize.length) return offer;
  const kept = new Set([...small, ...guessesFor(offer).narrow]);
  return { ...offer, files: offer.files.filter((file) => kept.has(file)) };
}
