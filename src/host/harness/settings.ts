/** Finds the saved settings, DSH's language and DSH's home, wherever this version of DSH keeps them. */
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import z from "@deepseek-ai/schemastery";
import { isMisnamed, isRecord, type Language, SETTINGS_NAMESPACE } from "../protocol.ts";
import type { Listening } from "./events.ts";
import { rowIdsIn, sectionsOf } from "./internals/settings-files.ts";
import { markOldSettingsImported, readOldSettings } from "./internals/settings-import.ts";
import { type Context, offers } from "./types.ts";

declare module "@deepseek-ai/cordis" {
  interface Events {
    /** DSH 0.2.1 sends this to a plugin when the settings on its row have changed. */
    "loader/volatile-update"(): void;
  }
}

/** What `ROW_SCHEMA` makes of the row. `get` gives one object until the row is edited. */
export interface RowSettings {
  get(): unknown;
}

/** DSH 0.1.0 saves the card's settings in `settings.yaml`, in a section for each registered namespace. */
interface Namespaces {
  register(ns: string, schema: unknown, options: { base: unknown }): unknown;
  get(ns: string): unknown;
}
/** DSH 0.2.1 saves the card's settings on the plugin's row. */
interface Rows {
  describe(): readonly { ns: string; value: unknown }[];
  update(ns: string, patch: object): Promise<void>;
  /** The profile's `cordis.patch.yml`. */
  readonly documentPath: string;
}

/** What the configuration depends on besides the settings that DSH keeps apart from the row. */
export interface Surroundings {
  /** The settings on the plugin's row in the profile. */
  readonly row?: unknown;
  /** The language that the person chose in DSH, else their browser's, else the system's. */
  readonly locale?: string;
  /** DSH's home folder. */
  readonly home?: string;
  /** The first row or section that was meant for this plugin, and has a name under which DSH ignores it. */
  readonly misnamed?: string;
}

export type LiveSettings = ReturnType<typeof liveSettings>;

export function liveSettings(ctx: Context, events: Listening, row: RowSettings) {
  // Describing rows reads the profile from disk, so the answer is kept until a setting changes.
  let described: { value: unknown } | undefined;
  const listeners = new Set<() => void>();
  // DSH announces a change before it has stored it, and also while it is describing its rows.
  const announce = async (): Promise<void> => {
    await Promise.resolve();
    for (const listener of listeners) listener();
  };
  let pageLanguage: Language | undefined;
  events.on("loader/volatile-update", announce);
  events.on("settings/document-updated", async (ns) => {
    if (ns === "locale") described = undefined;
    if (ns === "locale" || ns === SETTINGS_NAMESPACE) await announce();
  });
  const storedLocale = (settings: unknown): unknown => {
    if (offers<Namespaces>(settings, "get")) return settings.get("locale");
    if (!offers<Rows>(settings, "describe")) return undefined;
    described ??= { value: settings.describe().find(({ ns }) => ns === "locale")?.value };
    return described.value;
  };
  const locale = (settings: unknown): string => {
    const stored = storedLocale(settings);
    return isRecord(stored) && typeof stored.preference === "string"
      ? stored.preference
      : (pageLanguage ?? navigator.language);
  };
  const home = (): string => {
    const homePath: unknown = ctx.get("dshHomePath");
    return typeof homePath === "function"
      ? String(homePath())
      : process.env.DSH_HOME || join(homedir(), ".dsh");
  };

  // The profile is read once, and again only while it has the fault: DSH announces no edit of a row that it ignores.
  let mayHaveMisnamedRow = true;
  const misnamedRow = (): string | undefined => {
    const id = mayHaveMisnamedRow ? rowIdsIn(ctx.baseUrl).find(isMisnamed) : undefined;
    mayHaveMisnamedRow = id !== undefined;
    return id;
  };

  let registerAgain: (() => void) | undefined;
  const register = (settings: Namespaces): void => {
    registerAgain = undefined;
    try {
      settings.register(SETTINGS_NAMESPACE, z.any().default({}), { base: row.get() });
    } catch {
      // DSH refuses a section that is no mapping. We name that problem, and try again once it is mended.
      registerAgain = () => register(settings);
    }
  };

  /** Settings from DSH 0.1.0 apply from the start, and until they have been written to the row. */
  let notYetImported: object | undefined;
  const importOldSettings = async (settings: Rows): Promise<void> => {
    const profileDir = dirname(settings.documentPath);
    const old = (notYetImported = readOldSettings(home(), profileDir));
    if (!old) return;
    await events.loaded();
    await settings.update(SETTINGS_NAMESPACE, old);
    notYetImported = undefined;
    await markOldSettingsImported(profileDir);
  };

  ctx.inject(["settings"], (inner) => {
    const settings: unknown = inner.settings;
    if (offers<Namespaces>(settings, "register")) {
      register(settings);
      inner.effect(() => () => void (registerAgain = undefined));
    } else if (offers<Rows>(settings, "update")) {
      importOldSettings(settings).catch((error: unknown) =>
        events.warn("the settings in settings.yaml could not be moved into the profile", error),
      );
    }
  });

  return {
    home,
    /** Calls `listener` when our settings, or DSH's language, may have changed. */
    onChange: (listener: () => void): void => void listeners.add(listener),
    /** `saved` is what DSH keeps apart from the row, and overrides it. It is one object until it is edited. */
    read(): Surroundings & { readonly saved: unknown } {
      const settings: unknown = ctx.get("settings");
      const hasSections = offers<Namespaces>(settings, "register");
      const sections = hasSections ? sectionsOf(settings) : undefined;
      const section = sections?.[SETTINGS_NAMESPACE];
      if (hasSections && (section === undefined || isRecord(section))) registerAgain?.();
      return {
        saved: hasSections ? (sections ? section : settings.get(SETTINGS_NAMESPACE)) : notYetImported,
        row: row.get(),
        locale: locale(settings),
        home: home(),
        misnamed: Object.keys(sections ?? {}).find(isMisnamed) ?? misnamedRow(),
      };
    },
    notePageLanguage(language: Language, inUse: boolean): void {
      if (language === pageLanguage || (pageLanguage && !inUse)) return;
      pageLanguage = language;
      void events.contain("language", announce)();
    },
  };
}
