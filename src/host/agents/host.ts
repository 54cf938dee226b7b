/** What every part of the plugin is handed: DSH, what its logs hold, the settings, and the person's language. */
import { Applies } from "../git/applies.ts";
import { Copies } from "../git/copies.ts";
import { type Config, followConfig } from "../config.ts";
import { type Feature, FEATURES, type Harness } from "../harness/index.ts";
import { Inboxes } from "../harness/inbox.ts";
import type { Agent } from "../harness/types.ts";
import {
  describeSettingProblems,
  type Language,
  LEVEL_COMMAND,
  type RunView,
  ULTRA_COMMAND,
} from "../protocol.ts";
import type { RunState } from "../log/run-fold.ts";
import type { Presenter } from "../run/presenter.ts";
import { viewOfRun } from "../run/view.ts";
import { type Stored, trackStored } from "../log/stored.ts";
import { NOTICES, type Strings } from "../text/notices.ts";

const COMMANDS: Partial<Record<Feature, string>> = { banner: LEVEL_COMMAND, ultra: ULTRA_COMMAND };
/** The features that lead to a run, and so are off while a setting is bad. */
const NEED_SETTINGS: ReadonlySet<Feature> = new Set(["banner", "runs", "ultra"]);

export interface Host {
  readonly harness: Harness;
  readonly stored: Stored;
  readonly inboxes: Inboxes;
  readonly copies: Copies;
  readonly applies: Applies;
  readonly presenter: Presenter;
  readonly config: () => Config;
  language(): Language;
  say(): Strings;
  /** A sentence on why a feature is off here, or nothing if it works. */
  whyOff(feature: Feature, agent?: Agent): string | undefined;
}

export function createHost(harness: Harness, presenter: Presenter): Host {
  const config = followConfig(harness);
  const language = (): Language => config().language;
  const say = (): Strings => NOTICES[language()];
  const view = (state: RunState): RunView | null => {
    if (state.isChild) return null;
    const { slashCommand, allowWorkflow } = config();
    const ultra = state.ultra && slashCommand && !harness.commands.isTaken(ULTRA_COMMAND);
    return { ultra, hidesWorkflow: ultra && !allowWorkflow, ...viewOfRun(state) };
  };
  return {
    harness,
    presenter,
    stored: trackStored(harness, view),
    inboxes: new Inboxes(),
    copies: new Copies(harness.confineCommand),
    applies: new Applies(() => config().home),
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
