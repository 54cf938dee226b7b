import { isRecord, SETTINGS_NAMESPACE } from "../protocol.ts";
import type { Listening } from "./events.ts";
import { type Context, offers } from "./types.ts";

/** Up to 0.1.5. */
interface Namespaces {
  register(
    ns: string,
    schema: unknown,
    options: { base: object; validate(value: object): void },
  ): { get(): object };
  get(ns: string): unknown;
}
/** From 0.1.7 on, settings are edits of loader rows, and a changed row reloads its plugin. */
interface Rows {
  describe(): readonly { ns: string; value: unknown }[];
}

export interface LiveSettings {
  /** Offers `base` for editing. The result gives the current values, as one object for as long as they hold. */
  offer(schema: unknown, base: object, validate: (value: object) => void): () => object;
  /** Whether `offer` has had any effect. */
  isLive(): boolean;
  /** The language that the person chose in DSH, else the system's. */
  locale(): string;
}

export function liveSettings(ctx: Context, events: Listening): LiveSettings {
  let scope: { get(): object } | undefined;
  // Describing rows reads the profile from disk, so the answer is kept until a setting changes.
  let described: { value: unknown } | undefined;
  events.on("settings/document-updated", () => void (described = undefined));
  const stored = (): unknown => {
    const settings: unknown = ctx.get("settings");
    if (offers<Namespaces>(settings, "get")) return settings.get("locale");
    if (!offers<Rows>(settings, "describe")) return undefined;
    described ??= { value: settings.describe().find(({ ns }) => ns === "locale")?.value };
    return described.value;
  };
  return {
    isLive: () => scope !== undefined,
    locale() {
      const locale = stored();
      return isRecord(locale) && typeof locale.preference === "string"
        ? locale.preference
        : navigator.language;
    },
    offer(schema, base, validate) {
      ctx.inject(["settings"], (inner) => {
        const settings: unknown = inner.settings;
        if (!offers<Namespaces>(settings, "register")) return;
        try {
          scope = settings.register(SETTINGS_NAMESPACE, schema, { base, validate });
          inner.effect(() => () => void (scope = undefined));
        } catch (error) {
          events.warn("the stored settings are refused, so the loader row's apply", error);
        }
      });
      return () => scope?.get() ?? base;
    },
  };
}
