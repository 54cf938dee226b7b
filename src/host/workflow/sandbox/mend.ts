/** Finds the asked value in a result that its schema refuses, where only the way of writing it is wrong. */
import type { ErrorObject, ValidateFunction } from "ajv";
import { isRecord, parseJson } from "../../protocol/json.ts";

/** Each round can uncover faults inside what it has decoded. */
const MAX_ROUNDS = 8;

type Container = Record<string, unknown>;

/** The object or list that holds the value at a JSON pointer, and the value's key in it. */
function placeOf(root: unknown, pointer: string): [Container, string] | undefined {
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const last = keys.pop();
  const parent = keys.reduce((value, key) => (value as Container | undefined)?.[key], root);
  return parent && last !== undefined ? [parent as Container, last] : undefined;
}

/** What a text stands for where the schema wants a list, an object or one of some words. */
function meaningOf(text: string, { keyword, params }: ErrorObject): unknown {
  if (keyword === "type") {
    const value = parseJson(text);
    const type = Array.isArray(value) ? "array" : isRecord(value) && "object";
    return [params.type].flat().includes(type) ? value : undefined;
  }
  const words = [params.allowedValues ?? params.allowedValue]
    .flat()
    .filter((word) => typeof word === "string" && word.toLowerCase() === text.toLowerCase());
  return words.length === 1 ? words[0] : undefined;
}

/** Changes the value that an error is about, if its meaning is plain. Returns the change, to be undone and redone. */
function mendAt(root: unknown, error: ErrorObject): Record<"undo" | "redo", () => unknown> | undefined {
  const [parent, key] = placeOf(root, error.instancePath) ?? [];
  if (parent === undefined || key === undefined) return undefined;
  const given = parent[key];
  const meant = typeof given === "string" ? meaningOf(given, error) : undefined;
  const isLeftOut = given === null && !Array.isArray(parent);
  if (!isLeftOut && (meant === undefined || meant === given)) return undefined;
  const redo = (): unknown => (isLeftOut ? delete parent[key] : (parent[key] = meant));
  redo();
  return { redo, undo: () => (parent[key] = given) };
}

function withFieldsMended(given: unknown, validate: ValidateFunction): unknown {
  const value = typeof given === "string" ? parseJson(given) : structuredClone(given);
  if (!isRecord(value)) return undefined;
  const doubtful = [];
  for (let round = 0; !validate(value); round += 1) {
    const errors = validate.errors ?? [];
    const changes = errors.flatMap((error) => mendAt(value, error) ?? []);
    if (changes.length === 0 || round === MAX_ROUNDS) return undefined;
    if (errors.some(({ keyword }) => keyword === "anyOf" || keyword === "oneOf")) doubtful.push(...changes);
  }
  // Where no branch of a union fits, each branch reports errors, also for fields that the right one accepts.
  for (const { undo, redo } of doubtful) {
    undo();
    if (!validate(value)) redo();
  }
  return value;
}

/** What is inside the only key of an object, unless that key is a field which the schema asks for. */
function unwrapped(given: unknown, { schema }: ValidateFunction): unknown {
  const [only, ...others] = isRecord(given) ? Object.entries(given) : [];
  if (only === undefined || others.length > 0) return undefined;
  const [key, wrapped] = only;
  const inner = typeof wrapped === "string" ? parseJson(wrapped) : wrapped;
  if (!isRecord(inner) || Object.keys(inner).length === 0) return undefined;
  const isField = isRecord(schema) && isRecord(schema.properties) && Object.hasOwn(schema.properties, key);
  return isField && !Object.hasOwn(inner, key) ? undefined : inner;
}

/** A valid object, or nothing. `given` is left as it is. */
export function mended(given: unknown, validate: ValidateFunction): unknown {
  return withFieldsMended(given, validate) ?? withFieldsMended(unwrapped(given, validate), validate);
}
