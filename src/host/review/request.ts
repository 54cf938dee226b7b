/** Reads what a review is asked for: a line of options and words, or an object with the same fields. */
import { isDeepStrictEqual } from "node:util";
import { SEVERITIES, type Severity } from "../protocol.ts";
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";
import { choiceOf, fieldsOf, isUnset, textOf } from "./fields.ts";
import type { Grammar } from "./options.ts";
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
const GRAMMAR: Grammar = {
  name: "review",
  options: {
    base: { type: "string", field: "base" },
    uncommitted: { type: "boolean", field: "uncommitted" },
    commit: { type: "string", field: "commit" },
    all: { type: "boolean", field: "all" },
    path: { type: "string", field: "paths", multiple: true },
    depth: { type: "string", field: "depth" },
    angle: { type: "string", field: "angles", multiple: true },
    fresh: { type: "boolean", field: "fresh" },
    preview: { type: "boolean", field: "preview" },
    "fail-on": { type: "string", field: "failOn" },
    out: { type: "string", field: "out" },
  },
  fields: ["task", ...COMPARISONS, "paths", "depth", "angles", "fresh", "preview"],
};
const TYPED_ONLY = { failOn: "--fail-on", out: "--out" } as const;

const flagOf = (value: unknown, field: string): boolean =>
  choiceOf(GRAMMAR, value, field, ["true", "false"]) === "true";

/** Models also give an angle as an object, such as `{ name, focus }`. */
function angleText(angle: unknown): string {
  const parts = typeof angle === "object" ? Object.values(angle ?? {}) : [angle];
  return parts.join(": ").trim();
}

/** Reads the five fields of the scope, and no other. Throws a `Refusal`. */
export function readScope(given: Readonly<Record<string, unknown>>): ScopeRequest {
  const values = {
    base: textOf(GRAMMAR, given.base, "base"),
    uncommitted: flagOf(given.uncommitted, "uncommitted"),
    commit: textOf(GRAMMAR, given.commit, "commit"),
    all: flagOf(given.all, "all"),
  };
  const chosen = COMPARISONS.filter((field) => values[field]);
  if (chosen.length > 1) throw new Refusal((say) => say.conflict(chosen.map((field) => `--${field}`)));
  const paths = [given.paths].flat().flatMap((path) => textOf(GRAMMAR, path, "paths") ?? []);
  return { ...Object.fromEntries(chosen.map((field) => [field, values[field]])), paths: [...new Set(paths)] };
}

/** Whether any of the five fields is set. */
export const hasScope = (scope: ScopeRequest): boolean =>
  scope.paths.length > 0 || COMPARISONS.some((field) => scope[field]);

/** Throws a `Refusal` for arguments that the review does not take. */
export function readRequest(
  args: unknown,
  { level, isTyped }: { readonly level?: ScriptLevel | undefined; readonly isTyped: boolean },
): ReviewRequest {
  const given = fieldsOf(GRAMMAR, args);
  for (const [field, option] of Object.entries(TYPED_ONLY))
    if (!isTyped && !isUnset(given[field])) throw new Refusal((say) => say.onlyTyped(option));
  const angles = [...new Set([given.angles ?? []].flat().map(angleText))].filter(Boolean);
  const failOn = choiceOf(GRAMMAR, given.failOn, "--fail-on", SEVERITIES);
  const out = textOf(GRAMMAR, given.out, "out");
  return {
    task: textOf(GRAMMAR, given.task, "task") ?? "",
    scope: readScope(given),
    ...(angles.length > 0 && { angles }),
    depth: choiceOf(GRAMMAR, given.depth, "depth", ["high", "ultra"] as const) ?? level ?? "high",
    fresh: flagOf(given.fresh, "fresh"),
    preview: flagOf(given.preview, "preview"),
    ...(failOn && { failOn }),
    ...(out && { out }),
  };
}

const quoted = (value: string): string =>
  /^\w[\w./@~^-]*$/.test(value) ? value : `"${value.replaceAll('"', '\\"')}"`;

/** What a person would type for this request. If no quoting keeps a value whole, it is the fields as JSON. */
export function lineOf(request: ReviewRequest): string {
  const { scope, task, ...rest } = request;
  const fields: Readonly<Record<string, string | boolean | readonly string[]>> = { ...scope, ...rest };
  const options = Object.entries(GRAMMAR.options).flatMap(([name, { field }]) =>
    [fields[field] || []]
      .flat()
      .map((value) => (value === true ? `--${name}` : `--${name} ${quoted(value)}`)),
  );
  const line = [...options, ...(task ? ["--", task] : [])].join(" ");
  try {
    if (isDeepStrictEqual(readRequest(line, { isTyped: true }), request)) return line;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return JSON.stringify({ ...fields, task });
}
