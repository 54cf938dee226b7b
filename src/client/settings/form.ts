/** The settings card's edits: what they mean, and how they are saved. */
import { type Limit, LIMITS, MAX_SETTING_CHARS, type Settings } from "../../host/protocol.ts";
import type { SettingsScope } from "../contract.ts";
import type { Translate } from "../locales.ts";

export type Field = keyof Settings;

// `Object.keys` forgets the key type.
export const FIELDS: readonly Field[] = [...(Object.keys(LIMITS) as Limit[]), "childModel", "language"];

export function isLimit(field: Field): field is Limit {
  return field in LIMITS;
}

/** Typed text, or null to go back to the default. */
export type Draft = string | null;
export type Drafts = Readonly<Partial<Record<Field, Draft>>>;

/** A `value` of null clears the person's own setting. */
export type Edit = { readonly value: string | number | null } | { readonly problem: string };

export function readDraft(field: Field, draft: Draft, t: Translate): Edit {
  if (draft === null) return { value: null };
  const text = draft.trim();
  if (!isLimit(field)) {
    const tooLong = text.length > MAX_SETTING_CHARS;
    return tooLong ? { problem: t("settings.tooLong", { max: MAX_SETTING_CHARS }) } : { value: text };
  }
  if (text === "") return { value: null };

  // A Chinese input method types full-width digits, and the hints write thousands with commas.
  const digits = text.normalize("NFKC");
  const value = /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits) ? Number(digits.replaceAll(",", "")) : NaN;
  const { min, max } = LIMITS[field];
  if (value >= min && value <= max) return { value };
  return { problem: t("settings.range", { min: min.toLocaleString("en"), max: max.toLocaleString("en") }) };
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
