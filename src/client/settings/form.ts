/** Works out what the card shows for each setting, and what saving the person's edits would write. */
import {
  type Currency,
  DEFAULT_RUN_COST,
  describeSettingProblem,
  type Money,
  readMoney,
  readSettings,
  resolveLanguage,
  SETTINGS,
  type Settings,
} from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";

export const GROUPS = {
  spending: ["maxRunCost", "maxRunTokens", "maxAgentSteps", "childModel", "prices"],
  agents: [
    "maxConcurrentWorkflowAgents",
    "maxWorkflowAgents",
    "maxConcurrentSubagents",
    "maxTotalSubagents",
    "maxDepth",
  ],
  other: ["maxWaitMs", "maxBarrierSteps", "language", "runsDir"],
} as const;

export type FieldKey = (typeof GROUPS)[keyof typeof GROUPS][number];
const FIELD_KEYS: readonly FieldKey[] = Object.values(GROUPS).flat();

export const PRICE_COLUMNS = ["model", "cached", "fresh", "output"] as const;
export type PriceRow = Readonly<Record<(typeof PRICE_COLUMNS)[number], string>>;

/** What a field's controls hold: rows for `prices`, and text for the others. */
export type Typed = string | readonly PriceRow[];
/** By key, what the person has typed and not yet saved. Null goes back to the default. */
export type Drafts = Readonly<Record<string, Typed | null>>;

/** A `value` of null clears the person's own setting. */
export interface Change {
  readonly key: string;
  readonly value: unknown;
}

export interface Field {
  readonly key: FieldKey;
  readonly typed: Typed;
  /** What the field holds after a reset. */
  readonly fallback: Typed;
  readonly canReset: boolean;
  readonly problem: string | undefined;
}

/** A problem in the saved settings that no field shows. */
export interface Stray {
  readonly text: string;
  /** The key, if the card can remove it. */
  readonly removable: string | undefined;
}

export interface Form {
  readonly fields: readonly Field[];
  readonly strays: readonly Stray[];
  readonly changes: readonly Change[];
  /** Whether an edit is invalid, which blocks the save. */
  readonly isInvalid: boolean;
  /** Whether what is saved now keeps runs from starting. */
  readonly blocksRuns: boolean;
  /** The fields whose saved value is bad. */
  readonly badKeys: readonly FieldKey[];
}

interface Saved {
  readonly layers: readonly unknown[];
  readonly base: unknown;
  readonly own: Readonly<Record<string, unknown>>;
}

/** Unlike `formatMoney`, this never rounds, since the text is saved. */
function signed({ amount, currency }: Money): string {
  return `${currency === "CNY" ? "¥" : "$"}${amount}`;
}

/** The settings with the cost limit that the language gives by default. */
type Shown = Settings & { readonly maxRunCost: Money };

function typedOf(key: FieldKey, settings: Shown): Typed {
  if (key === "maxRunCost") return signed(settings.maxRunCost);
  if (key !== "prices") return settings[key].toLocaleString("en");
  return Object.entries(settings.prices).map(([model, { cached, fresh, output, currency = "USD" }]) => {
    const price = (amount: number): string => signed({ amount, currency });
    return { model, cached: price(cached), fresh: price(fresh), output: price(output) };
  });
}

function readPriceRows(rows: readonly PriceRow[], bare: Currency): Settings["prices"] | undefined {
  const filled = rows.filter((row) => PRICE_COLUMNS.some((column) => row[column].trim() !== ""));
  const entries = filled.map(({ model, ...prices }) => {
    // One price with a sign sets the currency of the whole row.
    const stated = Object.values(prices).map((price) => readMoney(price, bare)?.currency);
    return [model.trim(), { ...prices, currency: stated.find((it) => it !== bare) ?? bare }] as const;
  });
  const prices = SETTINGS.prices.read(Object.fromEntries(entries));
  return prices && Object.keys(prices).length === filled.length ? prices : undefined;
}

/** The value to save, null for the default, or undefined if the text is invalid. A bare amount is in `bare`. */
function readTyped(key: FieldKey, typed: Typed | null, bare: Currency): unknown {
  if (typed === null) return null;
  if (typeof typed !== "string") return readPriceRows(typed, bare);
  if (typed.trim() === "" && SETTINGS[key].default !== "") return null;
  if (key !== "maxRunCost") return SETTINGS[key].read(typed);
  const money = readMoney(typed, bare);
  return money && signed(money);
}

export function readForm({ layers, base, own }: Saved, drafts: Drafts, t: Translate): Form {
  const language = languageOf(t);
  const { settings, problems } = readSettings(...layers);
  const defaultCost = DEFAULT_RUN_COST[resolveLanguage(settings.language, language)];
  const withCost = (it: Settings): Shown => ({ ...it, maxRunCost: it.maxRunCost ?? defaultCost });
  const [inForce, afterReset] = [withCost(settings), withCost(readSettings(base).settings)];
  const { currency } = inForce.maxRunCost;

  const rows = FIELD_KEYS.map((key) => {
    const draft = drafts[key];
    const bad = problems.find((problem) => problem.kind === "value" && problem.key === key);
    const good = typedOf(key, inForce);
    const fallback = typedOf(key, afterReset);
    const isOwn = Object.hasOwn(own, key);
    const value = draft === undefined ? undefined : readTyped(key, draft, currency);
    const differs =
      bad !== undefined || JSON.stringify(value) !== JSON.stringify(readTyped(key, good, currency));
    const isInvalid = draft !== undefined && value === undefined;
    const allows = t("settings.allows", { allows: SETTINGS[key].allows[language] });
    let problem = bad && draft === undefined ? describeSettingProblem(bad)[language] : undefined;
    if (isInvalid) problem = key === "prices" ? t("prices.invalid") : allows;
    const stored = bad?.kind === "value" && key !== "prices" ? asText(bad.value) : good;
    const typed = draft === null ? fallback : (draft ?? stored);
    return {
      field: { key, typed, fallback, problem, canReset: isOwn && value !== null },
      changes: value !== undefined && (value === null ? isOwn : differs) ? [{ key, value }] : [],
      isInvalid,
    };
  });

  const strays = problems.flatMap((problem) => {
    const key = "key" in problem ? problem.key : undefined;
    if (FIELD_KEYS.some((shown) => shown === key)) return [];
    const removable = key !== undefined && Object.hasOwn(own, key) ? key : undefined;
    return [{ text: describeSettingProblem(problem)[language], removable }];
  });
  const removals = strays.flatMap(({ removable: key }) =>
    key && drafts[key] === null ? [{ key, value: null }] : [],
  );
  return {
    fields: rows.map(({ field }) => field),
    strays: strays.filter(({ removable }) => !removals.some(({ key }) => key === removable)),
    changes: [...rows.flatMap(({ changes }) => changes), ...removals],
    isInvalid: rows.some(({ isInvalid }) => isInvalid),
    blocksRuns: problems.length > 0,
    badKeys: FIELD_KEYS.filter((key) => problems.some((problem) => "key" in problem && problem.key === key)),
  };
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
