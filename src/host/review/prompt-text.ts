/** Puts text from a person, a file or a model into a brief, where it can end no section and pose as no line of ours. */
import type { Language } from "../protocol.ts";

const LANGUAGES = { en: "English", zh: "Chinese" };

/** JSON leaves the three line breaks beyond ASCII as they are. */
const LINE_BREAKS = /[\n\r\v\f\u0085\u2028\u2029]/g;

/** Writes each character that would begin a new line as its escape. */
export function onOneLine(text: string): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll(LINE_BREAKS, escape).toWellFormed();
}

export function jsonLine(value: unknown): string {
  return onOneLine(JSON.stringify(value));
}

/** A quotation, with `> ` before each of its lines. */
export function quoted(text: string): string {
  const lines = text.trim().split(/\r?\n/);
  return lines.map((line) => `> ${onOneLine(line)}`).join("\n");
}

/** The language in which an agent is to write. */
export function languageOf({
  task,
  language,
}: {
  readonly task: string;
  readonly language: Language;
}): string {
  return task ? "the language of the user's request" : LANGUAGES[language];
}
