/** Shortens and compares text. */
/** Cuts to at most `max` characters and marks the cut. Never leaves half of a surrogate pair. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).toWellFormed()}…`;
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
