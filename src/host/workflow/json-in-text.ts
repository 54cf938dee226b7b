/** Finds the result in the text of an agent that wrote it out, and did not call its tool. */
import { isRecord, parseJson } from "../protocol.ts";

const FENCED = /^[ \t]*```[^`\n]*\n(.*?)```[ \t]*$/gms;

/** An object in the middle of a sentence is only mentioned. One that is given ends its line. */
function unfenced(text: string): string {
  const start = /^[ \t]*\{/m.exec(text)?.index ?? text.indexOf("{");
  const end = text.lastIndexOf("}") + 1;
  return /^[ \t]*(?:\r?\n|$)/.test(text.slice(end)) ? text.slice(start, end) : "";
}

/** The one JSON object of a text. Of two, neither is plainly the result. */
export function jsonIn(text: string): Readonly<Record<string, unknown>> | undefined {
  const whole = parseJson(text);
  if (isRecord(whole)) return whole;
  const blocks = [...text.matchAll(FENCED)].map(([, code]) => code);
  const objects = [...blocks, unfenced(text.replaceAll(FENCED, ""))].map(parseJson).filter(isRecord);
  return objects.length === 1 ? objects[0] : undefined;
}
