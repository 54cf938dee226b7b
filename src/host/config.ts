/** Turns the saved settings into the configuration that the host runs on, with every default resolved. */
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Harness } from "./harness/index.ts";
import type { Surroundings } from "./harness/settings.ts";
import {
  describeSettingProblems,
  DEFAULT_RUN_COST,
  type Language,
  type Money,
  PLUGIN,
  resolveLanguage,
  type Settings,
  type SettingProblem,
  readSettings,
} from "./protocol.ts";

export interface Config extends Settings {
  /** An amount of 0 lifts the limit. Its currency is the one that costs are shown in. */
  readonly maxRunCost: Money;
  /** An absolute path. */
  readonly runsDir: string;
  /** DSH's home folder. */
  readonly home: string;
  /** Whether the person set `maxWaitMs`, which then also applies to a request that has not begun to answer. */
  readonly maxWaitMsIsSet: boolean;
  /** Whether the person set `workflowToolName`, which must then name a tool that exists. */
  readonly workflowToolNameIsSet: boolean;
  readonly language: Language;
  /** While there is any, no run starts. A setting with a problem has its default above. */
  readonly problems: readonly SettingProblem[];
}

export function resolveRunsDir(setting: string, home: string): string {
  return /^~($|[/\\])/.test(setting)
    ? join(homedir(), setting.slice(1))
    : resolve(home, setting || "ultracode");
}

export function resolveConfig(
  saved: unknown,
  { row, locale = "en", home = "", misnamed }: Surroundings = {},
): Config {
  const { settings, given, problems } = readSettings(row, saved);
  const language = resolveLanguage(settings.language, locale);
  return {
    ...settings,
    problems: misnamed === undefined ? problems : [{ kind: "name", name: misnamed }, ...problems],
    language,
    home,
    maxRunCost: settings.maxRunCost ?? DEFAULT_RUN_COST[language],
    runsDir: resolveRunsDir(settings.runsDir, home),
    maxWaitMsIsSet: given.has("maxWaitMs"),
    workflowToolNameIsSet: given.has("workflowToolName"),
  };
}

/** Gives the configuration as it stands, as one object for as long as it holds. Each new problem goes to the console. */
export function followConfig({ settings, loaded, warn }: Harness): () => Config {
  let last: { readonly inputs: readonly unknown[]; readonly config: Config } | undefined;
  const current = (): Config => {
    const found = settings.read();
    const inputs = Object.values(found);
    if (!last?.inputs.every((input, at) => input === inputs[at]))
      last = { inputs, config: resolveConfig(found.saved, found) };
    return last.config;
  };

  let reported: string | undefined;
  const report = (): void => {
    const { problems, language } = current();
    const text = describeSettingProblems(problems, language);
    // DSH prints nothing that a plugin gives to its logger.
    if (text && text !== reported) console.error(`${PLUGIN}: ${text}`);
    reported = text;
  };
  settings.onChange(report);
  loaded()
    .then(report)
    .catch((error: unknown) => warn("the settings could not be read", error));
  return current;
}
