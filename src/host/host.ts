import { type Config, mapValues, resolveConfig, resolveLanguage } from "./config.ts";
import { type Feature, FEATURES, type Harness } from "./harness/index.ts";
import type { Agent } from "./harness/types.ts";
import { NOTICES, type Notices } from "./notices.ts";
import { type Language, LEVEL_COMMAND, LIMITS, ULTRA_COMMAND } from "./protocol.ts";
import { settingsSchema } from "./schema.ts";

const COMMANDS: Partial<Record<Feature, string>> = { banner: LEVEL_COMMAND, ultra: ULTRA_COMMAND };

/** What every part of the plugin is handed: DSH, the settings as they stand, and the person's language. */
export interface Host {
  readonly harness: Harness;
  config(): Config;
  language(): Language;
  say(): Notices;
  /** A sentence on why a feature is off here, or nothing if it works. */
  whyOff(feature: Feature, agent?: Agent): string | undefined;
}

export function createHost(harness: Harness, row: Config): Host {
  const merge = (settings: object): Config => resolveConfig({ ...row, ...settings });
  const base = {
    ...mapValues(LIMITS, (_, key) => row[key]),
    childModel: row.childModel,
    language: row.language,
  };
  const settings = harness.settings.offer(settingsSchema, base, merge);
  let current = { from: base as object, config: row };

  const config = (): Config => {
    const from = settings();
    if (from !== current.from) current = { from, config: merge(from) };
    return current.config;
  };
  const language = (): Language => resolveLanguage(config().language, harness.settings.locale());
  const say = (): Notices => NOTICES[language()];
  return {
    harness,
    config,
    language,
    say,
    whyOff(feature, agent) {
      const { featureOff, features, commandTaken, hostLacks } = say();
      const command = COMMANDS[feature];
      if (command && harness.commands.isTaken(command))
        return featureOff(features[feature], commandTaken(command));
      const seam = harness.lacks(feature, agent);
      return seam && featureOff(features[feature], hostLacks(seam));
    },
  };
}

/** One line for each feature that this DSH cannot carry. */
export function logWhatIsOff({ harness }: Host): void {
  const log = (): void => {
    for (const feature of FEATURES) {
      const seam = harness.lacks(feature);
      if (seam) harness.warn(NOTICES.en.featureOff(NOTICES.en.features[feature], NOTICES.en.hostLacks(seam)));
    }
  };
  harness
    .loaded()
    .then(log)
    .catch((error: unknown) => harness.warn("probing DSH failed", error));
}
