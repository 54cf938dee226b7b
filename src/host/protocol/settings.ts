/** Declares every setting once, and reads saved settings. The host, the card and the chip all use this reader. */
import type { Money } from "./cost.ts";
import { isRecord } from "./json.ts";
import { type Language, PLUGIN, SETTINGS_NAMESPACE } from "./names.ts";
import {
  count,
  milliseconds,
  MONEY,
  NAME,
  PATH,
  PRICES,
  SWITCH,
  TOOL_NAMES,
  type ValueKind,
} from "./setting-values.ts";

function setting<T>(kind: ValueKind<T>, fallback: NoInfer<T>): ValueKind<T> & { readonly default: T } {
  return { ...kind, default: fallback };
}

/** A number whose range starts at 0 is a limit that 0 lifts. An empty text is unset. */
export const SETTINGS = {
  /** The default depends on the language. See `DEFAULT_RUN_COST`. */
  maxRunCost: setting<Money | undefined>(MONEY, undefined),
  maxRunTokens: setting(count(0, 1_000_000_000_000), 5_000_000),
  maxAgentSteps: setting(count(0, 100_000), 100),
  maxWorkflowAgents: setting(count(0, 100_000), 100),
  maxConcurrentWorkflowAgents: setting(count(1, 1_000), 16),
  maxConcurrentSubagents: setting(count(1, 1_000), 3),
  maxTotalSubagents: setting(count(1, 10_000), 12),
  maxDepth: setting(count(1, 16), 3),
  maxWaitMs: setting(milliseconds(10, 86_400_000), 300_000),
  maxBarrierSteps: setting(count(1, 1_000), 8),
  barrierDrainMs: setting(milliseconds(1, 600_000), 10_000),
  eventHistory: setting(count(1, 100_000), 512),
  prices: setting(PRICES, {}),
  childModel: setting(NAME, ""),
  singleWriter: setting(SWITCH, true),
  childAllowTools: setting(TOOL_NAMES, []),
  childDenyTools: setting(TOOL_NAMES, []),
  allowWorkflow: setting(SWITCH, false),
  spawnProvider: setting(NAME, "spawn"),
  forkProvider: setting(NAME, "fork"),
  language: setting(NAME, ""),
  runsDir: setting(PATH, ""),
  workflowToolName: setting(NAME, "workflow"),
  slashCommand: setting(SWITCH, true),
} as const;

type SettingKey = keyof typeof SETTINGS;
export type Settings = { readonly [K in SettingKey]: (typeof SETTINGS)[K]["default"] };

export const DEFAULT_RUN_COST: Readonly<Record<Language, Money>> = {
  en: { amount: 5, currency: "USD" },
  zh: { amount: 35, currency: "CNY" },
};

function isSettingKey(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key);
}

const SETTING_KEYS = Object.keys(SETTINGS).filter(isSettingKey);

export type SettingProblem =
  | { readonly kind: "value"; readonly key: SettingKey; readonly value: unknown }
  | { readonly kind: "key"; readonly key: string }
  /** A row or a section that was meant for this plugin, and that DSH does not give to it. */
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "shape"; readonly value: unknown };

export interface SettingsReading {
  /** A setting with a problem has its default here. No run may start on it. */
  readonly settings: Settings;
  /** The settings that the person gave a value. */
  readonly given: ReadonlySet<SettingKey>;
  readonly problems: readonly SettingProblem[];
}

/** YAML reads a key with nothing after it as null. */
export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** Reads the places where settings are saved. A later layer overrides an earlier one, key by key. Never throws. */
export function readSettings(...layers: readonly unknown[]): SettingsReading {
  const problems: SettingProblem[] = [];
  const saved = new Map<string, unknown>();
  for (const layer of layers) {
    if (!isRecord(layer)) {
      if (!isBlank(layer)) problems.push({ kind: "shape", value: layer });
      continue;
    }
    for (const [name, value] of Object.entries(layer)) {
      const key = name.trim();
      // An empty text turns an optional setting off again. Any other blank leaves the earlier layer's value.
      const clears = value === "" && isSettingKey(key) && SETTINGS[key].default === "";
      if (clears || !isBlank(value) || !isSettingKey(key)) saved.set(key, value);
    }
  }

  const values = new Map<SettingKey, unknown>();
  for (const [key, value] of saved) {
    if (!isSettingKey(key)) {
      problems.push({ kind: "key", key });
      continue;
    }
    const read = SETTINGS[key].read(value);
    if (read === undefined)
      problems.push({ kind: "value", key, value: SETTINGS[key].badPart?.(value) ?? value });
    else values.set(key, read);
  }
  const entries = SETTING_KEYS.map((key) => [key, values.get(key) ?? SETTINGS[key].default]);
  // Object.fromEntries loses the link between each key and the type of its value.
  return { settings: Object.fromEntries(entries) as Settings, given: new Set(values.keys()), problems };
}

/** `locale` is the language of DSH's page, else the system's. It counts only while `language` is unset. */
export function resolveLanguage(language: string, locale: string): Language {
  if (language === "") return /^zh/i.test(locale) ? "zh" : "en";
  return /^(en($|[-_])|english$)/i.test(language.normalize("NFKC")) ? "en" : "zh";
}

const MAX_SHOWN_CHARS = 120;
const MAX_SHOWN_PROBLEMS = 5;

function shown(value: unknown): string {
  const characters = Array.from(typeof value === "number" ? String(value) : (JSON.stringify(value) ?? ""));
  const opening = characters.slice(0, MAX_SHOWN_CHARS).join("");
  return characters.length > MAX_SHOWN_CHARS ? `${opening}…` : opening;
}

export function describeSettingProblem(problem: SettingProblem): Readonly<Record<Language, string>> {
  switch (problem.kind) {
    case "value": {
      const { en, zh } = SETTINGS[problem.key].allows;
      return {
        en: `${problem.key} must be ${en}, not ${shown(problem.value)}.`,
        zh: `${problem.key} 应为 ${zh}，现在是 ${shown(problem.value)}。`,
      };
    }
    case "name":
      return {
        en: `DSH ignores the settings under ${shown(problem.name)}. Write that name as ${SETTINGS_NAMESPACE}.`,
        zh: `DSH 不会读取 ${shown(problem.name)} 下的设置。请把这个名字写成 ${SETTINGS_NAMESPACE}。`,
      };
    case "shape":
      return {
        en: `The settings must be lines of the form "key: value", not ${shown(problem.value)}.`,
        zh: `设置应逐行写成“键: 值”（半角冒号加空格），现在是 ${shown(problem.value)}。`,
      };
    case "key": {
      const letters = plainKey(problem.key);
      const meant = SETTING_KEYS.find((key) => plainKey(key) === letters);
      const [en, zh] = meant
        ? [`Write it as ${meant}`, `请写成 ${meant}`]
        : [`The settings are ${SETTING_KEYS.join(", ")}`, `可用的设置有 ${SETTING_KEYS.join("、")}`];
      return {
        en: `${shown(problem.key)} is not a setting. ${en}.`,
        zh: `${shown(problem.key)} 不是设置项。${zh}。`,
      };
    }
  }
}

/** Whether a row's id or a section's name is a near miss of ours, such as `Ultracode` or the package's name. */
export function isMisnamed(name: string): boolean {
  return name !== SETTINGS_NAMESPACE && [SETTINGS_NAMESPACE, PLUGIN].map(plainKey).includes(plainKey(name));
}

/** A key without its letter case, its separators or a plural ending. */
function plainKey(key: string): string {
  return key
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z]|s$/g, "");
}

/** Says that no run starts, and names each bad key with what it allows. Gives nothing if there is no problem. */
export function describeSettingProblems(
  problems: readonly SettingProblem[],
  language: Language,
): string | undefined {
  if (problems.length === 0) return undefined;
  const sentences = problems
    .slice(0, MAX_SHOWN_PROBLEMS)
    .map((problem) => describeSettingProblem(problem)[language]);
  const more = problems.length - sentences.length;
  if (language === "zh") {
    return `Ultracode 的设置有误，改正之前不会开始运行。${sentences.join("")}${more > 0 ? `另有 ${more} 处错误。` : ""}`;
  }
  const rest = more > 0 ? [`Further problems: ${more}.`] : [];
  return ["No run starts until Ultracode's settings are corrected.", ...sentences, ...rest].join(" ");
}
