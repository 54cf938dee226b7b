/** A tool's parameters are declared once. The schema that the model sees and the checks of a call both come from that. */
import type { ToolDefinition } from "../harness/types.ts";
import { isRecord } from "../protocol.ts";
import { clip, plain } from "../text/format.ts";

/** The longest goal, and the longest message to a child. */
export const MAX_TEXT_CHARS = 100_000;
const MAX_NAME_CHARS = 64;

export type Schema = ToolDefinition["output"]["schema"];

interface Parameter<T> {
  readonly schema: Schema;
  readonly required?: true;
  /** Throws an error that tells the model how to call again. A null arrives as undefined. */
  read(value: unknown, key: string): T;
}

export type Parameters = Readonly<Record<string, Parameter<unknown>>>;
export type ArgumentsOf<P extends Parameters> = { readonly [K in keyof P]: ReturnType<P[K]["read"]> };

export const show = (value: unknown): string => clip(JSON.stringify(value) ?? "nothing", 100);

export function objectSchema(properties: Record<string, Schema>, required = Object.keys(properties)) {
  return { type: "object", properties, required, additionalProperties: false } as const;
}

export function schemaOf(parameters: Parameters): ToolDefinition["parameters"] {
  const required = Object.keys(parameters).filter((key) => parameters[key]?.required);
  return objectSchema(
    Object.fromEntries(Object.entries(parameters).map(([key, { schema }]) => [key, schema])),
    required,
  );
}

export function readArguments<P extends Parameters>(parameters: P, input: unknown): ArgumentsOf<P> {
  const known = Object.keys(parameters);
  if (!isRecord(input)) throw new Error(`Pass a JSON object with the keys ${known.join(", ")}.`);
  const stray = Object.keys(input).find((key) => !known.includes(key));
  if (stray !== undefined)
    throw new Error(`There is no parameter ${show(stray)}. Call again with ${known.join(", ")}.`);
  const values = Object.entries(parameters).map(([key, parameter]) => [
    key,
    parameter.read(input[key] ?? undefined, key),
  ]);
  // `Object.fromEntries` loses the type of each key.
  return Object.fromEntries(values) as ArgumentsOf<P>;
}

export const text = (description?: string): Parameter<string> => ({
  schema: { type: "string", ...(description && { description }) },
  required: true,
  read(value, key) {
    if (typeof value !== "string" || value.trim() === "")
      throw new Error(`${key} must be text that is not blank. Call again with it.`);
    if (value.length <= MAX_TEXT_CHARS) return value;
    throw new Error(
      `${key} is longer than ${MAX_TEXT_CHARS} characters. Name the files to read instead of pasting them.`,
    );
  },
});

export const name = (description: string): Parameter<string> => ({
  ...text(description),
  read(value, key) {
    const word = text().read(value, key).normalize("NFKC").trim().replaceAll(/\s+/gu, "-");
    if (word.length <= MAX_NAME_CHARS && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(word)) return word;
    throw new Error(
      `${key} must be up to ${MAX_NAME_CHARS} letters, digits, "-", "_" or ".", not ${show(word)}. Call again with a name such as "auth-review".`,
    );
  },
});

export const choice = <T extends string>(
  description: string,
  options: readonly T[],
): Parameter<T | undefined> => ({
  schema: { type: "string", description, enum: [...options] },
  read(value, key) {
    const chosen = options.find((option) => typeof value === "string" && plain(value) === option);
    if (chosen || value === undefined) return chosen;
    throw new Error(
      `${key} must be ${options.map(show).join(" or ")}, not ${show(value)}. Call again with one of them.`,
    );
  },
});

export const count = (description: string): Parameter<number | undefined> => ({
  schema: { type: "integer", description },
  read(value, key) {
    if (value === undefined || (typeof value === "number" && Number.isInteger(value) && value >= 0))
      return value;
    throw new Error(
      `${key} must be a whole number, 0 or more, not ${show(value)}. Correct it or leave it out.`,
    );
  },
});

export const names = (description: string): Parameter<readonly string[]> => ({
  schema: { type: "array", items: { type: "string" }, description },
  read(value = [], key) {
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
    throw new Error(`${key} must be a list of names or ids, not ${show(value)}. Correct it or leave it out.`);
  },
});
