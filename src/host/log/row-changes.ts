/**
 * Describes how a row has changed, and applies such a description. It has the fields that differ, at any depth, and
 * under "-" the names of those that are gone. A list that keeps its length is treated as an object, by its indexes.
 */
import { isRecord } from "../protocol.ts";

type Fields = Readonly<Record<string, unknown>>;

const GONE = "-";

const hasFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const lengthOf = (value: unknown): number | undefined => (Array.isArray(value) ? value.length : undefined);

/** Gives nothing for values that are equal. */
export function changesBetween(before: unknown, after: unknown): unknown {
  if (before === after) return undefined;
  if (!hasFields(before) || !hasFields(after) || lengthOf(before) !== lengthOf(after)) return after;
  const changes = Object.entries(after)
    .map(([name, value]) => [name, changesBetween(before[name], value)])
    .filter(([, change]) => change !== undefined);
  const gone = Object.keys(before).filter((name) => before[name] !== undefined && after[name] === undefined);
  if (gone.length > 0) changes.push([GONE, gone]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

export function withChanges(before: unknown, changes: unknown): unknown {
  if (changes === undefined) return before;
  if (!isRecord(changes) || !hasFields(before)) return changes;
  if (Array.isArray(before)) return before.map((item, index) => withChanges(item, changes[index]));
  const gone = [GONE, changes[GONE]].flat();
  return Object.fromEntries(
    Object.keys({ ...before, ...changes })
      .filter((name) => !gone.includes(name))
      .map((name) => [name, withChanges(before[name], changes[name])]),
  );
}
