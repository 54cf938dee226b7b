/** Reads the arguments of a built-in workflow: a line of options and words, or an object with the same fields. */
import { isRecord, parseJson } from "../protocol.ts";
import { plain } from "../text/format.ts";
import { type Fields, type Grammar, readLine } from "./options.ts";
import { Refusal } from "./refusal.ts";

/** Models fill a field that they do not need with one of these. */
export const isUnset = (value: unknown): boolean => (value ?? "") === "" || value === false;

export function textOf({ name }: Grammar, value: unknown, field: string): string | undefined {
  if (isUnset(value)) return undefined;
  if (typeof value !== "string" || value.includes("\0"))
    throw new Refusal((say) => say.needsText(name, field));
  return value.trim() || undefined;
}

export function choiceOf<T extends string>(
  { name }: Grammar,
  value: unknown,
  field: string,
  allowed: readonly T[],
): T | undefined {
  if (isUnset(value)) return undefined;
  const given = typeof value === "string" ? value : JSON.stringify(value);
  const choice = allowed.find((each) => each === plain(given));
  if (choice === undefined) throw new Refusal((say) => say.notOneOf(name, field, allowed, given));
  return choice;
}

export function fieldsOf(grammar: Grammar, args: unknown): Fields {
  const { name, fields, options } = grammar;
  // Models often pass an object as JSON text.
  const value = typeof args === "string" ? parseJson(args.trim()) : (args ?? {});
  if (typeof args === "string" && !isRecord(value)) return readLine(grammar, args);
  if (!isRecord(value)) throw new Refusal((say) => say.notArguments(name, fields));
  const known = [...fields, ...Object.values(options).map(({ field }) => field)];
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Refusal((say) => say.unknownField(name, unknown, fields));
  return value;
}
