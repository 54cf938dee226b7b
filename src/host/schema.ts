import z from "@deepseek-ai/schemastery";
import { LISTS, mapValues, NUMBERS, resolveConfig, SWITCHES, TEXTS } from "./config.ts";
import { LIMITS, MAX_SETTING_CHARS } from "./protocol.ts";

const numbers = mapValues(NUMBERS, ({ default: fallback, min, max }) =>
  z.number().step(1).min(min).max(max).default(fallback),
);
const texts = mapValues(TEXTS, (fallback) => z.string().max(MAX_SETTING_CHARS).default(fallback));

const row = z.object({
  ...numbers,
  ...texts,
  ...mapValues(SWITCHES, (fallback) => z.boolean().default(fallback)),
  ...mapValues(LISTS, () => z.array(z.string()).default([])),
});

/** The loader validates through `~standard`. Schemastery's own lets unknown keys pass and names one bound only. */
export const configSchema: z = Object.defineProperty(row, "~standard", {
  value: { ...row["~standard"], validate: (input: unknown) => ({ value: resolveConfig(input) }) },
});

export const settingsSchema: z = z.object({
  ...mapValues(LIMITS, (_, key) => numbers[key]),
  childModel: texts.childModel,
  language: texts.language,
});
