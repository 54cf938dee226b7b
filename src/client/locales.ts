import type { Language } from "../host/protocol.ts";
import { en } from "./locales/en.ts";
import { zh } from "./locales/zh.ts";

export const DICTIONARIES = { zh, en } as const;

export type Translate = (key: keyof typeof zh, values?: Readonly<Record<string, string | number>>) => string;

export function translator(language: Language): Translate {
  return (key, values = {}) =>
    DICTIONARIES[language][key].replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}

const FALLBACK = { zh: translator("zh"), en: translator("en") };

export function languageOf(t: Translate): Language {
  return t("language") === "zh" ? "zh" : "en";
}

/** DSH's `t` gives back the key when it lacks our dictionaries. The page's own language decides then. */
export function withFallback(t: Translate | undefined): Translate {
  if (t !== undefined && t("language") in DICTIONARIES) return t;
  return FALLBACK[document.documentElement.lang.startsWith("zh") ? "zh" : "en"];
}
