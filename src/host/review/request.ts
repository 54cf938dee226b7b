/** Reads what a review is asked for: a line of options and words, or an object with the same fields. */
import { isRecord, parseJson, SEVERITIES, type Severity } from "../protocol.ts";
import { plain } from "../text/format.ts";
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";
import { type Field, type Fields, readLine } from "./options.ts";
import { Refusal } from "./refusal.ts";

/** At most one of the first four is set. */
export interface ScopeRequest {
  readonly base?: string;
  readonly uncommitted?: boolean;
  readonly commit?: string;
  readonly all?: boolean;
  readonly paths: readonly string[];
}

export interface ReviewRequest {
  /** The words. With none it is empty. */
  readonly task: string;
  readonly scope: ScopeRequest;
  /** The caller's own, if there are any. */
  readonly angles?: readonly string[];
  readonly depth: NonNullable<ScriptLevel>;
  readonly fresh: boolean;
  readonly preview: boolean;
  readonly failOn?: Severity;
  /** As it was typed. */
  readonly out?: string;
}

const COMPARISONS = ["base", "uncommitted", "commit", "all"] as const;
const FIELDS: readonly string[] = ["task", ...COMPARISONS, "paths", "depth", "angles", "fresh", "preview"];
const TYPED_ONLY = { failOn: "--fail-on", out: "--out" } as const;

/** Models fill a field that they do not need with one of these. */
const isUnset = (value: unknown): boolean => (value ?? "") === "" || value === false;

function textOf(value: unknown, field: Field): string | undefined {
  if (isUnset(value)) return undefined;
  if (typeof value !== "string" || value.includes("\0")) throw new Refusal((say) => say.needsText(field));
  return value.trim() || undefined;
}

function choiceOf<T extends string>(value: unknown, name: string, allowed: readonly T[]): T | undefined {
  if (isUnset(value)) return undefined;
  const given = typeof value === "string" ? value : JSON.stringify(value);
  const choice = allowed.find((each) => each === plain(given));
  if (choice === undefined) throw new Refusal((say) => say.notOneOf(name, allowed, given));
  return choice;
}

const flagOf = (value: unknown, field: Field): boolean =>
  choiceOf(value, field, ["true", "false"]) === "true";

/** Models also give an angle as an object, such as `{ name, focus }`. */
function angleText(angle: unknown): string {
  const parts = typeof angle === "object" ? Object.values(angle ?? {}) : [angle];
  return parts.join(": ").trim();
}

/** Reads the five fields of the scope, and no other. Throws a `Refusal`. */
export function readScope(given: Readonly<Record<string, unknown>>): ScopeRequest {
  const values = {
    base: textOf(given.base, "base"),
    uncommitted: flagOf(given.uncommitted, "uncommitted"),
    commit: textOf(given.commit, "commit"),
    all: flagOf(given.all, "all"),
  };
  const chosen = COMPARISONS.filter((field) => values[field]);
  if (chosen.length > 1) throw new Refusal((say) => say.conflict(chosen.map((field) => `--${field}`)));
  const paths = [given.paths].flat().flatMap((path) => textOf(path, "paths") ?? []);
  return { ...Object.fromEntries(chosen.map((field) => [field, values[field]])), paths: [...new Set(paths)] };
}

/** Whether any of the five fields is set. */
export const hasScope = (scope: ScopeRequest): boolean =>
  scope.paths.length > 0 || COMPARISONS.some((field) => scope[field]);

function fieldsOf(args: unknown): Fields {
  // Models often pass an object as JSON text.
  const value = typeof args === "string" ? parseJson(args.trim()) : (args ?? {});
  if (typeof args === "string" && !isRecord(value)) return readLine(args);
  if (!isRecord(value)) throw new Refusal((say) => say.notArguments(FIELDS));
  const unknown = Object.keys(value).find((key) => !FIELDS.includes(key) && !Object.hasOwn(TYPED_ONLY, key));
  if (unknown !== undefined) throw new Refusal((say) => say.unknownField(unknown, FIELDS));
  return value;
}

/** Throws a `Refusal` for arguments that the review does not take. */
export function readRequest(
  args: unknown,
  { level, isTyped }: { readonly level?: ScriptLevel | undefined; readonly isTyped: boolean },
): ReviewRequest {
  const given = fieldsOf(args);
  for (const [field, option] of Object.entries(TYPED_ONLY))
    if (!isTyped && !isUnset(given[field as Field])) throw new Refusal((say) => say.onlyTyped(option));
  const angles = [...new Set([given.angles ?? []].flat().map(angleText))].filter(Boolean);
  const failOn = choiceOf(given.failOn, "--fail-on", SEVERITIES);
  const out = textOf(given.out, "out");
  return {
    task: textOf(given.task, "task") ?? "",
    scope: readScope(given),
    ...(angles.length > 0 && { angles }),
    depth: choiceOf(given.depth, "depth", ["high", "ultra"] as const) ?? level ?? "high",
    fresh: flagOf(given.fresh, "fresh"),
    preview: flagOf(given.preview, "preview"),
    ...(failOn && { failOn }),
    ...(out && { out }),
  };
}
