/** The settings card's edits: what they mean, and how they are saved. */
import { SETTINGS } from "../../host/protocol.ts";
import type { SettingsScope } from "../contract.ts";
import { languageOf, type Translate } from "../locales.ts";

const LIMITS = [
  "maxConcurrentSubagents",
  "maxTotalSubagents",
  "maxDepth",
  "maxWorkflowAgents",
  "maxAgentSteps",
  "maxRunTokens",
  "maxWaitMs",
  "maxBarrierSteps",
] as const;
export const FIELDS = [...LIMITS, "childModel", "language"] as const;
export type Field = (typeof FIELDS)[number];

export function isLimit(field: Field): boolean {
  return typeof SETTINGS[field].default === "number";
}

/** Typed text, or null to go back to the default. */
export type Draft = string | null;
export type Drafts = Readonly<Partial<Record<Field, Draft>>>;

/** A `value` of null clears the person's own setting. */
export type Edit = { readonly value: string | number | null } | { readonly problem: string };

export function readDraft(field: Field, draft: Draft, t: Translate): Edit {
  if (draft === null) return { value: null };
  if (isLimit(field) && draft.trim() === "") return { value: null };
  const value = SETTINGS[field].read(draft);
  return value === undefined ? { problem: SETTINGS[field].allows[languageOf(t)] } : { value };
}

/** Writes each edit, and gives the fields that did not take it. DSH reports a refusal in no other way. */
export async function save(
  scope: SettingsScope,
  edits: readonly (readonly [Field, string | number | null])[],
): Promise<Field[]> {
  await Promise.allSettled(
    edits.map(async ([field, value]) => (value === null ? scope.unset(field) : scope.set(field, value))),
  );
  const { user } = scope.getSnapshot();
  return edits.filter(([field, value]) => (user?.[field] ?? null) !== value).map(([field]) => field);
}
