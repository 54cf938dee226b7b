/** Shortens and compares text. */
/** The first `max` characters, or one fewer where the cut would fall inside a surrogate pair. */
export function head(text: string, max: number): string {
  return text.slice(0, (text.codePointAt(max - 1) ?? 0) > 0xffff ? max - 1 : max);
}

/** Cuts to at most `max` characters and marks the cut. The result is always well-formed Unicode. */
export function clip(text: string, max: number): string {
  return (text.length <= max ? text : `${head(text, max - 1)}…`).toWellFormed();
}

export function oneLine(text: string, max: number): string {
  return clip(text.replaceAll(/[\s\p{Cc}]+/gu, " ").trim(), max);
}

/** The form in which typed words are compared: full-width letters, letter case and outer spaces do not count. */
export function plain(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
