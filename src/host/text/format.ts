/** Shortens and compares text. */
/** The first `max` characters, or one fewer where the cut would fall inside a surrogate pair. */
export function head(text: string, max: number): string {
  return text.slice(0, (text.codePointAt(max - 1) ?? 0) > 0xffff ? max - 1 : max);
}

/** Cuts to at most `max` characters and marks the cut. The result is always well-formed Unicode. */
export function clip(text: string, max: number): string {
  return (text.length <= max ? text : `${head(text, max - 1)}…`).toWellFormed();
}

/** Shows a replacement character for each mark that would reorder the text around it. */
export const withoutBidi = (text: string): string => text.replaceAll(/\p{Bidi_Control}/gu, "\uFFFD");

export function oneLine(text: string, max: number): string {
  return withoutBidi(clip(text.replaceAll(/[\s\p{Cc}]+/gu, " ").trim(), max));
}

/** Indented JSON that any reader takes. jq refuses half of a surrogate pair, and a bidi mark is escaped to be seen. */
export function portableJson(value: unknown): string {
  return JSON.stringify(value, null, 2)
    .replaceAll(/\\(?:\\|ud[89a-f]\w\w)/g, (escape) => (escape === "\\\\" ? escape : "\uFFFD"))
    .replaceAll(/\p{Bidi_Control}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The form in which typed words are compared: full-width letters, letter case and outer spaces do not count. */
export function plain(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase();
}

export const escapeRegExp = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
