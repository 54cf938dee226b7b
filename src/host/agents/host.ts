/** What every part of the plugin is handed: DSH, what its logs hold, the settings, and the person's language. */
import { Copies } from "../git/copies.ts";
import { type Config, followConfig } from "../config.ts";
import { type Feature, FEATURES, type Harness } from "../harness/index.ts";
import type { RowSettings } from "../harness/settings.ts";
import type { Agent } from "../harness/types.ts";
import { describeSettingProblems, type Language, LEVEL_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { type Stored, trackStored } from "../log/stored.ts";
import { NOTICES, type Strings } from "../text/notices.ts";

const COMMANDS: Partial<Record<Feature, string>> = { banner: LEVEL_COMMAND, ultra: ULTRA_COMMAND };
/** The features that lead to a run, and so are off while a setting is bad. */
const NEED_SETTINGS: ReadonlySet<Feature> = new Set(["banner", "runs", "ultra"]);

export interface Host {
  readonly harness: Harness;
  readonly stored: Stored;
  readonly copies: Copies;
  config(): Config;
  language(): Language;
  say(): Strings;
  /** A sentence on why a feature is off here, or nothing if it works. */
  whyOff(feature: Feature, agent?: Agent): string | undefined;
}

export function createHost(harness: Harness, row: RowSettings): Host {
  const config = followConfig(harness, row);
  const language = (): Language => config().language;
  const say = (): Strings => NOTICES[language()];
  return {
    harness,
    stored: trackStored(harness, config),
    copies: new Copies(),
    config,
    language,
    say,
    whyOff(feature, agent) {
      const { featureOff, features, commandTaken, hostLacks } = say();
      const command = COMMANDS[feature];
      if (command && harness.commands.isTaken(command))
        return featureOff(features[feature], commandTaken(command));
      const seam = harness.lacks(feature, agent);
      if (seam) return featureOff(features[feature], hostLacks(seam));
      return NEED_SETTINGS.has(feature) ? describeSettingProblems(config().problems, language()) : undefined;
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
