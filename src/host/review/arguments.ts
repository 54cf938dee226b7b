/** Reads the arguments of a review: the task as text, or `{ task, angles, depth }`. */
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";

export interface ReviewRequest {
  readonly task: string;
  readonly angles: readonly string[];
  readonly depth: NonNullable<ScriptLevel>;
}

type Fields = Partial<Record<keyof ReviewRequest, unknown>>;

const FIELDS: readonly string[] = ["task", "angles", "depth"];

/** The default angles. Depth `high` takes the first four. */
const ANGLES = [
  "logic: wrong results, conditions, bounds and units, and code that does not do what its name or docs say",
  "edge cases and failures: empty, huge or malformed input, errors that are swallowed, work left half done",
  "security: untrusted input, injection, missing permission checks, secrets, unsafe defaults",
  "contracts: callers, types, stored data, settings and public behaviour that no longer agree",
  "state and concurrency: races, ordering, retries, stale caches, shared mutable state",
  "resources: leaks, unbounded growth, needless work on a hot path, missing timeouts",
  "data: loss or corruption, migrations, transactions, encodings, precision, time zones",
  "tests and operation: tests that cannot fail, risky behaviour with no test, build and deployment",
];

const DEFAULT_TASK =
  "Review what the current branch changes, uncommitted work included. If nothing has changed, review the project.";

/** Models often pass an object as JSON text, and the words of a command are always text. */
function readText(text: string): Fields {
  try {
    const value: Fields | null = JSON.parse(text);
    if (value?.task || value?.angles || value?.depth) return value;
  } catch {
    // It is not JSON, so it is the task itself.
  }
  return { task: text };
}

/** Models also give an angle as an object, such as `{ name, focus }`. */
function angleText(angle: unknown): string {
  const parts = typeof angle === "object" ? Object.values(angle ?? {}) : [angle];
  return parts.join(": ").trim();
}

/** Throws for arguments that the review does not take. */
export function readArguments(input: unknown, level: ScriptLevel | undefined): ReviewRequest {
  const given: Fields = typeof input === "string" ? readText(input) : (input ?? {});
  const task = given.task ?? "";
  const hasOtherFields = Object.keys(given).some((key) => !FIELDS.includes(key));
  if (typeof given !== "object" || hasOtherFields || typeof task !== "string")
    throw new Error(
      "review takes the task as text, or { task, angles, depth }. Put everything else in the task.",
    );

  const asked: unknown = given.depth || level || "high";
  const depth = String(asked).trim().toLowerCase();
  if (depth !== "high" && depth !== "ultra")
    throw new Error(`review's depth is "high" or "ultra", not ${JSON.stringify(given.depth)}.`);

  const angles = [...new Set([given.angles ?? []].flat().map(angleText))].filter(Boolean);
  return {
    task: task.trim() || DEFAULT_TASK,
    angles: angles.length > 0 ? angles : ANGLES.slice(0, depth === "ultra" ? 8 : 4),
    depth,
  };
}
