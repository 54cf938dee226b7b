import { isRecord, type Language, LIMITS, MAX_SETTING_CHARS, PLUGIN, type Settings } from "./protocol.ts";

export const NUMBERS = {
  ...LIMITS,
  barrierDrainMs: { default: 10_000, min: 1, max: 600_000 },
  eventHistory: { default: 512, min: 1, max: 100_000 },
} as const;

/** An empty default means that the key may be left unset. */
export const TEXTS = {
  workflowToolName: "workflow",
  spawnProvider: "spawn",
  forkProvider: "fork",
  childModel: "",
  language: "",
} as const;

export const SWITCHES = { singleWriter: true, allowWorkflow: false, slashCommand: true } as const;

export const LISTS = { childAllowTools: [], childDenyTools: [] } as const;

export type Config = Settings &
  Readonly<
    Record<keyof typeof NUMBERS, number> &
      Record<keyof typeof TEXTS, string> &
      Record<keyof typeof SWITCHES, boolean> &
      Record<keyof typeof LISTS, readonly string[]>
  >;

export function mapValues<K extends string, A, B>(
  table: Readonly<Record<K, A>>,
  map: (value: A, key: K) => B,
) {
  // Object.entries and fromEntries lose the key type.
  const entries = Object.entries(table) as [K, A][];
  return Object.fromEntries(entries.map(([key, value]) => [key, map(value, key)])) as Record<K, B>;
}

const isName = (value: unknown, mayBeBlank = false): value is string =>
  typeof value === "string" && value.length <= MAX_SETTING_CHARS && (mayBeBlank || value.trim() !== "");

/** Fills in the defaults. Throws one error that names every bad key and what it allows. */
export function resolveConfig(input: unknown): Config {
  const given = input ?? {};
  if (!isRecord(given)) throw new Error(`${PLUGIN}: config must be a mapping of keys to values`);
  const problems: string[] = [];
  const read = <T>(
    key: string,
    fallback: T,
    allowed: string,
    accept: (value: unknown) => T | undefined,
  ): T => {
    const value = accept(given[key] ?? fallback);
    if (value === undefined) problems.push(`${key} must be ${allowed}, not ${JSON.stringify(given[key])}`);
    return value ?? fallback;
  };
  const config: Config = {
    ...mapValues(NUMBERS, ({ default: fallback, min, max }, key) =>
      read<number>(key, fallback, `a whole number from ${min} to ${max}`, (value) =>
        typeof value === "number" && Number.isInteger(value) && value >= min && value <= max
          ? value
          : undefined,
      ),
    ),
    ...mapValues(TEXTS, (fallback, key) =>
      read<string>(key, fallback, `text of ${fallback ? 1 : 0} to ${MAX_SETTING_CHARS} characters`, (value) =>
        isName(value, fallback === "") ? value.trim() : undefined,
      ),
    ),
    ...mapValues(SWITCHES, (fallback, key) =>
      read<boolean>(key, fallback, "true or false", (value) =>
        typeof value === "boolean" ? value : undefined,
      ),
    ),
    ...mapValues(LISTS, (fallback, key) =>
      read<readonly string[]>(key, fallback, "a list of tool names", (value) =>
        Array.isArray(value) && value.every((name) => isName(name))
          ? value.map((name) => name.trim())
          : undefined,
      ),
    ),
  };
  const unknown = Object.keys(given).filter((key) => !Object.hasOwn(config, key));
  if (unknown.length > 0) {
    problems.push(`unknown key ${unknown.join(", ")} (the keys are ${Object.keys(config).join(", ")})`);
  }
  if (problems.length > 0) throw new Error(`${PLUGIN}: ${problems.join("; ")}`);
  return config;
}

/** `locale` is DSH's stored language, else the system's. It counts only while `language` is unset. */
export function resolveLanguage(language: string, locale: string): Language {
  if (language === "") return /^zh/i.test(locale) ? "zh" : "en";
  return /^en($|[-_])/i.test(language.normalize("NFKC")) ? "en" : "zh";
}
