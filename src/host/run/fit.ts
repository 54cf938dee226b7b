/** Shortens results to the room that a model has for them. All sizes are in bytes of UTF-8. */
import { isRecord } from "../protocol.ts";
import { head } from "../text/format.ts";

export interface Result {
  readonly text: string;
  /** Where the whole can be read, if that is anywhere. It is asked only for a result that is shortened. */
  readonly path: () => string | undefined;
}

/** The room that is kept for the mark and the path after a shortened result. */
export const MARK_BYTES = 300;
/** The room that is kept for the count of what was left out of a list or an object. */
const COUNT_BYTES = 60;

export const sizeOf = (text: string): number => Buffer.byteLength(text);
const sizeOfJson = (value: unknown): number => sizeOf(JSON.stringify(value) ?? "null");

/** Shares `room` out. What needs less than an equal share gets all that it needs, and leaves the rest to the others. */
export function shares(sizes: readonly number[], room: number): number[] {
  let left = Math.max(0, room);
  let cap = Infinity;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const equal = Math.floor(left / (sizes.length - index));
    if (size > equal) cap = equal;
    if (size > equal) break;
    left -= size;
  }
  return sizes.map((size) => Math.min(size, cap));
}

export function mark(what: string, path: string | undefined): string {
  const rest = path
    ? `Read the whole of it in ${path}`
    : "The file with the whole of it is lost, so say that you saw only a part.";
  return `[Shortened: ${what}. ${rest}${path ? " " : ""}]`;
}

/** Returns the text as `show` renders it, or else its opening, a mark that says so, and the path of the whole. */
export function fitText(
  { text, path }: Result,
  room: number,
  show = (shown: string): string => shown,
): string {
  if (sizeOf(show(text)) <= Math.max(room, MARK_BYTES)) return show(text);
  const space = Math.max(0, room - MARK_BYTES);
  let opening = head(text, space);
  for (let size; opening !== "" && (size = sizeOf(show(opening))) > space;) {
    opening = head(opening, Math.floor((opening.length * space) / size));
  }
  return `${show(opening)}\n${mark(`these are the first ${opening.length} of ${text.length} characters`, path())}`;
}

/** Keeps the leading items that fit whole. If not even the first does, that one is shortened in its turn. */
function shortenList(items: readonly unknown[], room: number): unknown[] {
  let left = room - COUNT_BYTES;
  const count = items.findIndex((item) => (left -= sizeOfJson(item) + 1) < 0);
  const canShorten = count === 0 && typeof items[0] === "object" && room > 4 * COUNT_BYTES;
  const kept = canShorten ? [shorten(items[0], room - COUNT_BYTES)] : items.slice(0, count);
  const missing = items.length - kept.length;
  return missing > 0 ? [...kept, `[${missing} of these ${items.length} items left out]`] : kept;
}

/** Every key stays for as long as it can, so that no item ever appears under another's heading. */
function shortenObject(value: Readonly<Record<string, unknown>>, room: number): object {
  const all = Object.entries(value);
  let left = room - COUNT_BYTES;
  const count = all.findIndex(
    ([key, item]) => (left -= sizeOfJson(key) + 2 + Math.min(sizeOfJson(item), COUNT_BYTES)) < 0,
  );
  const entries = count < 0 ? all : all.slice(0, count);
  const needs = entries.map(([, item]) => Math.max(0, sizeOfJson(item) - COUNT_BYTES));
  const extra = shares(needs, left);
  const kept = entries.map(([key, item], index) => [key, shorten(item, COUNT_BYTES + (extra[index] ?? 0))]);
  const missing = count < 0 ? [] : [["…", `[${all.length - count} of these ${all.length} keys left out]`]];
  return Object.fromEntries([...kept, ...missing]);
}

function shorten(value: unknown, room: number): unknown {
  if (sizeOfJson(value) <= room) return value;
  if (Array.isArray(value)) return shortenList(value, room);
  if (isRecord(value)) return shortenObject(value, room);
  return typeof value === "string" ? `[a text of ${value.length} characters left out]` : value;
}

/** Returns a JSON value as text. What does not fit is left out by whole items, and counted where it stood. */
export function fitValue(value: unknown, path: Result["path"], room: number): string {
  if (typeof value === "string") return fitText({ text: value, path }, room, JSON.stringify);
  if (sizeOfJson(value) <= Math.max(room, MARK_BYTES)) return JSON.stringify(value) ?? "null";
  const short = JSON.stringify(shorten(value, Math.max(room - MARK_BYTES, COUNT_BYTES)));
  return `${short}\n${mark("whole items are left out, and counted where they stood", path())}`;
}

export interface NamedResult extends Result {
  readonly name: string;
  /** The text is JSON, and so is shortened by whole items. */
  readonly structured?: boolean;
}

/**
 * Lists results under a heading. They are quoted, so that nothing in one can pass for a line of ours.
 * If there are too many even to name, the list ends with a count and with `report`, which links to them all.
 */
export function quoteResults(
  heading: string,
  results: readonly NamedResult[],
  room: number,
  report?: string,
): string[] {
  if (results.length === 0) return [];
  const sizes = results.map(({ text }) => sizeOfJson(text));
  let left = room - sizeOf(heading) - MARK_BYTES;
  const listed = results.filter(({ name }, index) => {
    const least = sizeOf(name) + 5 + Math.min(sizes[index] ?? 0, MARK_BYTES);
    return least <= left && (left -= least) >= 0;
  });
  const extra = shares(
    listed.map(({ text }) => Math.max(0, sizeOfJson(text) - MARK_BYTES)),
    left,
  );
  const lines = listed.map((result, index) => {
    const share = MARK_BYTES + (extra[index] ?? 0);
    const body = result.structured
      ? fitValue(JSON.parse(result.text), result.path, share)
      : fitText(result, share, JSON.stringify);
    return `- ${result.name}: ${body}`;
  });
  const missing = results.length - listed.length;
  return [
    heading,
    ...lines,
    ...(missing > 0 ? [mark(`${missing} more results are left out of this list`, report)] : []),
  ];
}
