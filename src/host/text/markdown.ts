/** Puts text that a person or a model wrote into Markdown, so that it can make no heading, link, image or HTML. */
import { oneLine, withoutBidi } from "./format.ts";

function backticksAround(text: string, atLeast: number): string {
  const longest = text.match(/`+/gu)?.reduce((most, run) => Math.max(most, run.length), 0) ?? 0;
  return "`".repeat(Math.max(atLeast, longest + 1));
}

/** One line of prose. Only what would mean something is escaped, so that the file also reads well unrendered. */
export function literal(text: string): string {
  return oneLine(text, Infinity)
    .replaceAll(/[\\`*[\]<~|$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/^[#>+=-]|(?<=^\d{1,9})[.)]/u, "\\$&");
}

export function codeSpan(text: string): string {
  const line = oneLine(text, Infinity);
  const mark = backticksAround(line, 1);
  return line.includes("`") ? `${mark} ${line} ${mark}` : `${mark}${line}${mark}`;
}

/** Keeps line breaks and tabs. Other control characters could command the terminal that prints the file. */
export function codeBlock(text: string): string {
  const lines = withoutBidi(text)
    .replaceAll(/\r\n?|[\u2028\u2029]/gu, "\n")
    .replaceAll(/[^\P{Cc}\n\t]/gu, " ");
  const fence = backticksAround(lines, 3);
  return `${fence}text\n${lines}\n${fence}`;
}
