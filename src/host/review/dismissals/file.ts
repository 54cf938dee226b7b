/** Reads and writes the file of dismissed findings, which people also edit, commit and merge. */
import { lstat, mkdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { isRecord, parseJson, SEVERITIES, type Severity } from "../../protocol.ts";
import { DISMISSALS_FILE, type DismissalsProblem } from "../../text/dismissals.ts";
import { messageOf } from "../../text/format.ts";
import { CONFLICT_MARKER, replaceLocked } from "../memory/file.ts";
import { decode } from "../scope/encoding.ts";
import { FINDING_ID } from "../findings/finding.ts";

const VERSION = 1;

export interface Entry {
  readonly file?: string;
  readonly line?: number;
  readonly severity: Severity;
  readonly claim: string;
  readonly reason?: string;
  readonly quote?: string;
  readonly isRemoved?: true;
  /** How often the file had the quoted code, if more than once. */
  readonly copies?: number;
  /** What the code is recognised by if a credential was taken out of `quote`. */
  readonly hidden?: { readonly lines: number; readonly digest: string };
}

/** By the findings' ids. */
export type Entries = ReadonlyMap<string, Entry>;

/** The file is there, but it must be neither used nor replaced. */
export class UnusableDismissals extends Error implements DismissalsProblem {
  readonly why: DismissalsProblem["why"];

  constructor(why: DismissalsProblem["why"], message = "") {
    super(message);
    this.why = why;
  }
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) > 0;

function isEntry(value: unknown): value is Entry {
  if (!isRecord(value)) return false;
  const { file, line, severity, claim, reason, quote, isRemoved, copies, hidden } = value;
  return (
    typeof claim === "string" &&
    SEVERITIES.some((one) => one === severity) &&
    [file, reason, quote].every((text) => text === undefined || typeof text === "string") &&
    [line, copies].every((count) => count === undefined || isCount(count)) &&
    (isRemoved === undefined || isRemoved === true) &&
    (hidden === undefined || (isRecord(hidden) && isCount(hidden.lines)))
  );
}

function parse(text: string): Map<string, Entry> {
  if (CONFLICT_MARKER.test(text)) throw new UnusableDismissals("conflict");
  const value = parseJson(text.replace(/^\uFEFF/, ""));
  const { version, ...rest } = isRecord(value) ? value : {};
  if (typeof version === "number" && version > VERSION) throw new UnusableDismissals("laterVersion");
  if (version !== VERSION) throw new UnusableDismissals("damaged");
  const entries = new Map<string, Entry>();
  for (const [id, entry] of Object.entries(rest)) {
    if (!FINDING_ID.test(id) || !isEntry(entry)) throw new UnusableDismissals("badEntry", id);
    entries.set(id, entry);
  }
  return entries;
}

/**
 * Each entry is one line with its own comma, because the version comes last. So the file stays valid if a line is
 * deleted, or if both sides of a conflict are kept. The order of the ids spreads new entries over the file.
 */
function format(entries: Entries, lineEnd: string): string {
  const rows = [...entries].map(([id, entry]) => `  "${id}": ${JSON.stringify(entry)},`).sort();
  return ["{", ...rows, `  "version": ${VERSION}`, "}", ""].join(lineEnd);
}

/** The real path of something in the workspace, which need not exist. */
async function resolveIn(folder: string, name: string): Promise<string> {
  const top = await realpath(folder);
  const path = join(
    dirname(name) === "." ? top : await resolveIn(top, dirname(name)),
    name.split("/").at(-1)!,
  );
  if (!(await lstat(path).catch(() => undefined))?.isSymbolicLink()) return path;
  const target = await realpath(path).catch(() => undefined);
  if (!target?.startsWith(join(top, sep))) throw new UnusableDismissals("link");
  return target;
}

/** The text of a file in the workspace, if it is there. */
export async function readIn(folder: string, name: string): Promise<string | undefined> {
  try {
    const path = await resolveIn(folder, name);
    if (!(await stat(path)).isFile()) throw new Error("it is not a file");
    return decode(await readFile(path));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error instanceof UnusableDismissals
      ? error
      : new UnusableDismissals("unreadable", messageOf(error));
  }
}

/** There are no `entries` if the file is missing or has a problem. */
export async function readEntries(
  folder: string,
): Promise<{ entries?: Entries; problem?: DismissalsProblem }> {
  try {
    const text = await readIn(folder, DISMISSALS_FILE);
    return text === undefined ? {} : { entries: parse(text) };
  } catch (error) {
    if (!(error instanceof UnusableDismissals)) throw error;
    return { problem: error };
  }
}

/** An entry replaces that with the same id, and keeps its reason if it has none. */
export async function addEntries(folder: string, added: Entries): Promise<void> {
  const path = await resolveIn(folder, DISMISSALS_FILE);
  await mkdir(dirname(path), { recursive: true });
  await replaceLocked(path, async () => {
    const text = await readIn(folder, DISMISSALS_FILE);
    const entries = text === undefined ? new Map<string, Entry>() : parse(text);
    for (const [id, entry] of added)
      entries.set(id, { ...entry, reason: entry.reason ?? entries.get(id)?.reason });
    return { text: format(entries, text?.includes("\r\n") ? "\r\n" : "\n") };
  });
}
