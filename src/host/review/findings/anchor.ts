/** Finds the place in the reviewed code that a claim is about. */
import type { Claim } from "../../protocol.ts";
import { clip } from "../../text/format.ts";
import type { Change, DiffLine, FileChange } from "../change.ts";
import { Paths, readPath } from "./paths.ts";
import { fileFinder, findQuote, type Found, SearchableCode, type Sides } from "./quotes.ts";

const MAX_QUOTED_LINES = 20;
const MAX_QUOTED_CHARS = 2000;

/** One entry of a finder's answer. */
export interface FinderItem {
  readonly file?: string | null;
  readonly line?: number | string | null;
  readonly quote?: string | null;
  readonly severity?: string | null;
  readonly claim: string;
  readonly evidence?: string | null;
}

export type Place = Omit<Claim, "claim" | "evidence">;

/** A file of the reviewed code, or one that the change deleted. */
export interface SourceFile extends Sides {
  readonly path: string;
  /** The removed lines, by the number of the line that follows them. */
  readonly removedBefore: ReadonlyMap<number, readonly DiffLine[]>;
  readonly addedLines: ReadonlySet<number>;
  /** A skipped file may hold secrets, so its code is neither quoted nor shown. */
  readonly isSkipped: boolean;
}

/** A line may come as "12-15" or as "L12". */
function readLine(line: FinderItem["line"]): number | undefined {
  const number = Number(/-?\d+/.exec(String(line).normalize("NFKC"))?.[0]);
  return number > 0 ? number : undefined;
}

function quoteOf(lines: readonly { readonly text: string }[]): string {
  const code = lines.slice(0, MAX_QUOTED_LINES).map(({ text }) => text);
  return clip(code.join("\n"), MAX_QUOTED_CHARS);
}

function placeOf({ path, present, isSkipped }: SourceFile, { match, isRemoved }: Found): Place {
  return {
    file: path,
    // Lines that were removed at the end of a file have no line after them.
    line: Math.min(match[0]!.line, present.lines.length) || undefined,
    quote: isSkipped ? undefined : quoteOf(match),
    isRemoved: isRemoved || undefined,
  };
}

function quotedIn(file: SourceFile, quote: string, line: number | undefined): Place | undefined {
  const [firstAdded = 1] = file.addedLines;
  const found = findQuote(file, quote, line, firstAdded);
  return found && placeOf(file, found);
}

export class Anchors {
  readonly #change: Change;
  readonly #paths: Paths;
  readonly #changed: ReadonlyMap<string, FileChange>;
  readonly #skipped: ReadonlySet<string>;
  readonly #files = new Map<string, Promise<SourceFile | undefined>>();
  readonly #loaded = new Map<string, SourceFile>();
  #fileOfQuote: ReturnType<typeof fileFinder> | undefined;

  constructor(change: Change, roots: readonly string[]) {
    this.#change = change;
    this.#paths = new Paths(change, roots);
    this.#changed = new Map(change.files.map((file) => [file.path, file]));
    this.#skipped = new Set(change.skipped.map(({ path }) => path));
  }

  /** What does not exist of the given place is dropped, and `droppedPlace` says what was given. */
  async anchor(item: FinderItem): Promise<Place> {
    const spelled = readPath(item.file ?? "");
    const quote = item.quote?.trim();
    if (!spelled) return (quote && (await this.#inOtherFile(quote, readLine(item.line)))) || {};
    const line = readLine(item.line) ?? (spelled.line || undefined);
    const droppedPlace = line === undefined ? spelled.name : `${spelled.name}:${line}`;
    const file = await this.#firstOf(
      [spelled.name, spelled.whole].flatMap((one) => this.#paths.readings(one)),
    );
    if (!file) return { droppedPlace };

    if (quote) {
      const place = quotedIn(file, quote, line) ?? (await this.#inOtherFile(quote, line));
      return place ?? { file: file.path, droppedPlace };
    }
    if (line === undefined) return { file: file.path };
    const given = file.present.lines[line - 1];
    return given ? placeOf(file, { match: [given], isRemoved: false }) : { file: file.path, droppedPlace };
  }

  /** Where a place from an earlier review is now. If its code is gone, it stays as near to where it was as it can. */
  async follow(place: Place, renamed: ReadonlyMap<string | undefined, string>): Promise<Place> {
    if (place.file === undefined) return place;
    const file = await this.#firstOf([place.file, renamed.get(place.file) ?? place.file]);
    if (!file) return place;
    const { quote, line = 1, isRemoved } = place;
    const code = quote?.replace(/…$/, "") ?? "";
    const match = (isRemoved ? file.removed : file.present).nearest(code, line);
    if (match) return { ...place, ...placeOf(file, { match, isRemoved: isRemoved === true }) };
    return {
      ...place,
      file: file.path,
      line: Math.min(place.line ?? 0, file.present.lines.length) || undefined,
    };
  }

  /** Whether the place is known to be the same in the base. A review of whole files has no base. */
  async isUnchanged({ file: path, line, quote = "", isRemoved }: Place): Promise<boolean> {
    if (!this.#change.base || path === undefined || line === undefined || isRemoved) return false;
    const file = await this.file(path);
    if (!file || file.isSkipped || !this.#change.covers(path)) return false;
    return quote.split("\n").every((_, index) => !file.addedLines.has(line + index));
  }

  file(path: string): Promise<SourceFile | undefined> {
    const file = this.#files.get(path) ?? this.#load(path);
    this.#files.set(path, file);
    return file;
  }

  /** The file of a place that has been anchored or followed. */
  loaded(path: string): SourceFile | undefined {
    return this.#loaded.get(path);
  }

  /** For a quote that came with no file, or with the wrong one. */
  async #inOtherFile(quote: string, line: number | undefined): Promise<Place | undefined> {
    const path = (this.#fileOfQuote ??= fileFinder(this.#change.files))(quote);
    const file = path === undefined ? undefined : await this.file(path);
    return file && quotedIn(file, quote, line);
  }

  async #firstOf(paths: readonly string[]): Promise<SourceFile | undefined> {
    for (const path of paths) {
      const file = await this.file(path);
      if (file) return file;
    }
    return undefined;
  }

  async #load(path: string): Promise<SourceFile | undefined> {
    const [change, isSkipped] = [this.#changed.get(path), this.#skipped.has(path)];
    const text = await this.#change.read(path);
    if (text === undefined && !change && !isSkipped) return undefined;
    const rows = text ? text.replaceAll(/^\uFEFF|\r?\n$/g, "").split(/\r?\n/) : [];
    const diff = change?.hunks.flatMap(({ lines }) => lines) ?? [];
    const removed = diff.filter(({ kind }) => kind === "removed");
    const file = {
      path,
      isSkipped,
      present: new SearchableCode(rows.map((row, index) => ({ line: index + 1, text: row }))),
      removed: new SearchableCode(removed),
      removedBefore: Map.groupBy(removed, ({ line }) => line),
      addedLines: new Set(diff.filter(({ kind }) => kind === "added").map(({ line }) => line)),
    };
    this.#loaded.set(path, file);
    return file;
  }
}
