/** Reads a path as a model spells it, and gives the files of the workspace that it may mean. */
import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { plain } from "../../text/format.ts";
import type { Change } from "../change.ts";

/** The patterns below take quadratic time on some texts, and they run on DSH's own thread. */
const MAX_PATH_CHARS = 1000;
const NO_FILE = /^(|-|\.|n\/a|none|null|unknown|general)$/i;
/** As in `a.js:12`, `a.js:12:5`, `a.js:12-15`, `a.js#L12` and `a.js (line 12)`. */
const LINE_SUFFIX = /(?:[:：]\s*L?|#L|,? \(?lines? )(\d+)[\d:L–-]*\)?$/i;
const ABSOLUTE = /^([a-z]:)?\//i;

export interface SpelledPath {
  readonly whole: string;
  /** Without the line at its end, if it has one. */
  readonly name: string;
  readonly line?: number;
}

export function readPath(text: string): SpelledPath | undefined {
  const whole = text
    .slice(0, MAX_PATH_CHARS)
    .toWellFormed()
    .replaceAll(/^[\s`'"‘“]+|[\s`'"’”]+$/g, "");
  const suffix = LINE_SUFFIX.exec(whole);
  const name = whole.slice(0, suffix?.index);
  return NO_FILE.test(name) ? undefined : { whole, name, line: suffix ? Number(suffix[1]) : undefined };
}

function tidy(path: string): string {
  const url = path.startsWith("file://") ? unescapeUrl(path.replace(/^file:\/\/(\/(?=[a-z]:))?/i, "")) : path;
  return posix.normalize(url.replaceAll("\\", "/"));
}

export class Paths {
  readonly #roots: readonly string[];
  readonly #prefix: string;
  /** The changed files, by each looser name: an earlier one, or the end of the path in any letter case. */
  readonly #byLooseName: ReadonlyMap<string, readonly { readonly path: string }[]>;

  /** `roots` are the absolute folders that stand for the workspace. */
  constructor({ files, prefix }: Change, roots: readonly string[]) {
    this.#roots = roots.map((root) => tidy(`${root}/`));
    this.#prefix = prefix;
    const names = files.flatMap(({ path, oldPath }) => {
      const ends = path.split("/").map((_, index, folders) => folders.slice(index).join("/"));
      const loose = new Set([...ends, oldPath ?? path].map(plain));
      return [...loose].map((name) => ({ name, path }));
    });
    this.#byLooseName = Map.groupBy(names, ({ name }) => name);
  }

  /** The most literal reading comes first. None leads out of the workspace. */
  readings(spelled: string): string[] {
    const path = tidy(spelled);
    const inside = ABSOLUTE.test(path)
      ? this.#roots.filter((root) => path.startsWith(root)).map((root) => path.slice(root.length))
      : [path, path.replace(/^[ab]\//, "")].flatMap((one) => [one, this.#withoutPrefix(one)]);
    const loose = inside.flatMap((one) => {
      const [only, ...others] = this.#byLooseName.get(plain(one)) ?? [];
      return only && others.length === 0 ? only.path : [];
    });
    return [...new Set([...inside, ...loose])].filter((one) => !/^\.\.(\/|$)/.test(one));
  }

  #withoutPrefix(path: string): string {
    return path.startsWith(this.#prefix) ? path.slice(this.#prefix.length) : path;
  }
}
