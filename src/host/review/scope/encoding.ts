/** Turns a file's bytes into text. */
import { isUtf8 } from "node:buffer";

const UTF16_MARKS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be" };

export const isUtf16 = (content: Buffer): boolean => content.toString("hex", 0, 2) in UTF16_MARKS;

/** A file does not say what its encoding is. What is not UTF-8 is tried as Chinese, and then read as Western. */
export function encodingOf(content: Buffer): string {
  if (isUtf8(content)) return "utf-8";
  if (isUtf16(content)) return UTF16_MARKS[content.toString("hex", 0, 2)]!;
  const read = (encoding: string): string => new TextDecoder(encoding).decode(content);
  // This is UTF-8 with a few damaged bytes, or with its last character cut.
  const lossy = read("utf-8");
  const count = (pattern: RegExp): number => lossy.length - lossy.replaceAll(pattern, "").length;
  if (count(/[\u0800-\uFFFC]/g) > count(/\uFFFD/g)) return "utf-8";
  return read("gb18030").includes("\uFFFD") ? "windows-1252" : "gb18030";
}

/** Without a byte order mark. */
export const decode = (content: Buffer, encoding = encodingOf(content)): string =>
  new TextDecoder(encoding).decode(content);
