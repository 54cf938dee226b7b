/** The kinds of value that a setting can hold, and how each is read from what people really type or save. */
import { type Currency, formatCount, type Money } from "./cost.ts";
import { isRecord } from "./json.ts";
import type { Language } from "./names.ts";

export interface ValueKind<T> {
  /** Gives undefined for a value whose meaning is not plain. */
  read(value: unknown): T | undefined;
  /** The part of a large value that made `read` refuse it. */
  badPart?(value: unknown): unknown;
  /** What the kind allows, worded to follow "must be". */
  readonly allows: Readonly<Record<Language, string>>;
}

/** What a model costs per million tokens. With no `currency`, the prices are in dollars. */
export interface PriceSetting {
  readonly cached: number;
  readonly fresh: number;
  readonly output: number;
  readonly currency?: Currency;
}

const MAX_NAME_CHARS = 200;
const MAX_PATH_CHARS = 1_000;
const MAX_AMOUNT = 1_000_000_000;

/** Folds letter case, and the full-width characters that a Chinese input method types. */
function plainText(value: unknown): string {
  const isScalar = ["string", "number", "boolean"].includes(typeof value);
  return isScalar ? String(value).normalize("NFKC").trim().toLowerCase() : "";
}

/** Reads digits with their thousands separators. `1.000` is refused, since it is one or a thousand by country. */
function readNumber(text: string): number | undefined {
  if (/^[1-9]\d{0,2}\.000$/.test(text)) return undefined;
  const isGrouped = /^\+?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$/.test(text);
  const digits = text.replace(isGrouped ? /[, '’]/g : /(?<=\d)_(?=\d)/g, "");
  return /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(digits) ? Number(digits) : undefined;
}

const COUNT_UNITS: ReadonlyMap<string, number> = new Map(
  Object.entries({ "": 1, k: 1e3, m: 1e6, 万: 1e4, 亿: 1e8 }),
);
const TIME_UNITS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    "": 1,
    ms: 1,
    毫秒: 1,
    s: 1e3,
    秒: 1e3,
    m: 6e4,
    min: 6e4,
    分钟: 6e4,
    h: 3.6e6,
    小时: 3.6e6,
  }),
);

function wholeNumber(
  min: number,
  max: number,
  units: ReadonlyMap<string, number>,
): ValueKind<number>["read"] {
  return (value) => {
    const [, digits = "", unit = ""] = /^(.{1,40}?) ?(\p{L}*)$/u.exec(plainText(value)) ?? [];
    // Fifteen digits drop the binary rounding error of a product such as 1.1 * 1000.
    const number = Number(((readNumber(digits) ?? NaN) * (units.get(unit) ?? NaN)).toPrecision(15));
    return Number.isInteger(number) && number >= min && number <= max ? number : undefined;
  };
}

export function count(min: number, max: number): ValueKind<number> {
  const [from, to] = [min, max].map(formatCount);
  return {
    read: wholeNumber(min, max, COUNT_UNITS),
    allows: { en: `a whole number from ${from} to ${to}`, zh: `${from} 到 ${to} 之间的整数` },
  };
}

export function milliseconds(min: number, max: number): ValueKind<number> {
  const { en, zh } = count(min, max).allows;
  return {
    read: wholeNumber(min, max, TIME_UNITS),
    allows: { en: `${en}, in milliseconds`, zh: `${zh}（毫秒）` },
  };
}

function textUpTo(maxChars: number): ValueKind<string> {
  return {
    read: (value) =>
      typeof value === "string" && value.trim().length <= maxChars ? value.trim() : undefined,
    allows: { en: `text of at most ${maxChars} characters`, zh: `不超过 ${maxChars} 个字符的文本` },
  };
}

export const NAME = textUpTo(MAX_NAME_CHARS);
export const PATH = textUpTo(MAX_PATH_CHARS);

export const SWITCH: ValueKind<boolean> = {
  read(value) {
    const word = plainText(value);
    if (["true", "yes", "on", "1", "是", "开"].includes(word)) return true;
    return ["false", "no", "off", "0", "否", "关"].includes(word) ? false : undefined;
  },
  allows: { en: "true or false", zh: "true 或 false" },
};

export const TOOL_NAMES: ValueKind<readonly string[]> = {
  read(value) {
    const items: unknown[] = [value].flat();
    if (!items.every((item) => typeof item === "string")) return undefined;
    const names = items.flatMap((item) => item.normalize("NFKC").split(/[\s,;、]+/)).filter(Boolean);
    return names.every((name) => /^[\w.:/@-]+$/.test(name) && NAME.read(name)) ? names : undefined;
  },
  allows: { en: "a tool's name, or a list of them", zh: "一个工具名或工具名的列表" },
};

function readCurrency(value: unknown): Currency | undefined {
  const word = plainText(value);
  if (["$", "us$", "usd", "dollar", "dollars", "美元"].includes(word)) return "USD";
  return ["¥", "cn¥", "cny", "rmb", "yuan", "元", "人民币"].includes(word) ? "CNY" : undefined;
}

/** Reads an amount with its sign before or after it. An amount with no sign is in the currency `bare`. */
export function readMoney(value: unknown, bare: Currency): Money | undefined {
  const [, before = "", digits = "", after = ""] =
    /^([\p{L}$¥]*) ?(.{1,40}?) ?([\p{L}$¥]*)$/u.exec(plainText(value)) ?? [];
  const amount = readNumber(digits);
  const currencies = new Set([before, after].filter(Boolean).map(readCurrency));
  const [currency] = currencies.size === 0 ? [bare] : currencies;
  if (amount === undefined || amount > MAX_AMOUNT || currencies.size > 1 || !currency) return undefined;
  return { amount, currency };
}

export const MONEY: ValueKind<Money> = {
  read: (value) => readMoney(value, "USD"),
  allows: { en: "an amount such as $5 or ¥35, or 0 for no limit", zh: "$5 或 ¥35 这样的金额，0 表示不限" },
};

function readPrice(value: unknown): PriceSetting | undefined {
  if (!isRecord(value)) return undefined;
  const { cached, fresh, output, currency: stated, ...unknown } = value;
  const bare = readCurrency(stated ?? "USD");
  if (!bare || Object.keys(unknown).length > 0) return undefined;
  const [hit, miss, out] = [cached, fresh, output].map((price) => readMoney(price, bare));
  if (!hit || !miss || !out) return undefined;
  const currencies = new Set([hit.currency, miss.currency, out.currency, stated ? bare : out.currency]);
  if (currencies.size > 1) return undefined;
  return { cached: hit.amount, fresh: miss.amount, output: out.amount, currency: out.currency };
}

export const PRICES: ValueKind<Readonly<Record<string, PriceSetting>>> = {
  read(value) {
    if (!isRecord(value)) return undefined;
    const prices = Object.entries(value).flatMap(([name, entry]) => {
      const [model, price] = [NAME.read(name), readPrice(entry)];
      return model && price ? [[model, price] as const] : [];
    });
    return prices.length === Object.keys(value).length ? Object.fromEntries(prices) : undefined;
  },
  badPart(value) {
    const entry = isRecord(value) && Object.entries(value).find(([, price]) => !readPrice(price));
    return entry ? Object.fromEntries([entry]) : value;
  },
  allows: {
    en: "a mapping from each model to its cached, fresh and output prices per million tokens, with an optional currency of USD or CNY",
    zh: "一个映射，为每个模型给出每百万 token 的 cached、fresh 和 output 价格，currency 可选 USD 或 CNY",
  },
};
