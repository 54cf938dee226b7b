/** Divides the files to be read into parts, each of which a finder can take in at once. */
import { createHash } from "node:crypto";
import { posix } from "node:path";
import type { FileChange } from "./change.ts";
import { bytesOf, MAX_PART_BYTES, piecesOf, TOKENS_PER_BYTE } from "./part-text.ts";

export interface Part {
  /** Equal for the same text of the same changes. */
  readonly key: string;
  readonly text: string;
  readonly paths: readonly string[];
  /** An estimate. */
  readonly tokens: number;
}

/** A file's diff, or one piece of it. */
interface Piece {
  readonly file: FileChange;
  readonly text: string;
  readonly bytes: number;
  /** Its place in the order of reading. */
  readonly order: number;
}

interface OpenPart {
  readonly pieces: Piece[];
  room: number;
}

const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|__tests__|testdata|fixtures)\//i;
const TEST_NAME = /^test_|[._-](test|spec)s?(?=\.)|(?<=[a-z])Tests?(?=\.)/;
const DOCUMENT = /\.(mdx?|rst|adoc|txt)$|^docs?\//i;

export const isTest = (path: string): boolean =>
  TEST_FOLDER.test(path) || TEST_NAME.test(posix.basename(path));

/** Source is read first, then tests, then docs. */
function rankOf(path: string): number {
  if (isTest(path)) return 1;
  return DOCUMENT.test(path) ? 2 : 0;
}

/** What a file has in common with its tests and docs: `cart` for `cart.ts` and for `test_cart.py`. */
const subjectOf = (path: string): string => posix.parse(posix.basename(path).replace(TEST_NAME, "")).name;
const groupOf = (path: string): string => `${rankOf(path)}${posix.dirname(path)}/`;
const sizeOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { bytes }) => sum + bytes, 0);

function inOrderOfReading(files: readonly FileChange[]): Piece[] {
  return files
    .map((file) => ({ file, key: `${groupOf(file.path)}\0${file.path}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .flatMap(({ file }) => piecesOf(file).map((text) => ({ file, text })))
    .map(({ file, text }, order) => ({ file, text, order, bytes: bytesOf(text) + 1 }));
}

/** A folder stays together if it fits one part. A test or a document joins its source if there is room. */
function pack(files: readonly Piece[]): Piece[][] {
  const parts: OpenPart[] = [];
  const bySubject = new Map<string, OpenPart>();
  function put(pieces: readonly Piece[], choices: readonly OpenPart[]): void {
    const size = sizeOf(pieces);
    const part = choices.find(({ room }) => room >= size) ?? { pieces: [], room: MAX_PART_BYTES };
    if (part.pieces.length === 0) parts.push(part);
    part.pieces.push(...pieces);
    part.room -= size;
    for (const { file } of pieces) if (rankOf(file.path) === 0) bySubject.set(subjectOf(file.path), part);
  }
  for (const folder of Map.groupBy(files, ({ file }) => groupOf(file.path)).values()) {
    const rest: Piece[] = [];
    for (const piece of folder) {
      const { path } = piece.file;
      const source = rankOf(path) > 0 ? bySubject.get(subjectOf(path)) : undefined;
      if (source && source.room >= piece.bytes) put([piece], [source]);
      else rest.push(piece);
    }
    if (sizeOf(rest) > MAX_PART_BYTES) for (const piece of rest) put([piece], parts.slice(-1));
    else if (rest.length > 0) put(rest, parts);
  }
  return parts.map(({ pieces }) => pieces);
}

function toPart(pieces: readonly Piece[]): Part {
  const text = pieces.map((piece) => piece.text).join("\n\n");
  const hash = createHash("sha256").update(text);
  for (const { file } of pieces) hash.update(file.digest);
  return {
    key: hash.digest("hex").slice(0, 24),
    text,
    paths: pieces.map(({ file }) => file.path),
    tokens: Math.ceil(Buffer.byteLength(text) * TOKENS_PER_BYTE),
  };
}

/** The files of an `earlier` part stay together if all are to be read, so that its search can go on. */
export function planParts(
  files: readonly FileChange[],
  earlier: readonly (readonly string[])[] = [],
): Part[] {
  const parts: Piece[][] = [];
  const loose = new Map<string, Piece>();
  for (const [path, pieces] of Map.groupBy(inOrderOfReading(files), ({ file }) => file.path)) {
    if (pieces.length === 1) loose.set(path, pieces[0]!);
    else parts.push(...pieces.map((piece) => [piece]));
  }
  for (const paths of earlier) {
    const pieces = paths.flatMap((path) => loose.get(path) ?? []);
    if (pieces.length === 0 || pieces.length < paths.length || sizeOf(pieces) > MAX_PART_BYTES) continue;
    parts.push(pieces);
    for (const path of paths) loose.delete(path);
  }
  return [...parts, ...pack([...loose.values()])].sort(([a], [b]) => a!.order - b!.order).map(toPart);
}
