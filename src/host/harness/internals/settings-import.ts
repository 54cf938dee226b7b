/**
 * Carries the settings that the card saved on DSH 0.1.0 into a profile of DSH 0.2.1, by reading DSH's own files.
 * If that fails, a warning is logged and the next start tries again. The old file is never changed.
 */
import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isBlank, isRecord, SETTINGS_NAMESPACE } from "../../protocol.ts";

/** An empty file in the profile's folder. Without it, each start would undo the person's later edits. */
const DONE_MARKER = ".ultracode-settings-imported";

/**
 * DSH imports `settings.yaml` itself and then renames it. That misses every profile but the first to start, a
 * profile that had version 0.1 of this plugin at the time, and a headless task that is already running.
 * This gives our section of that file, unless the profile has taken it over.
 */
export function readOldSettings(home: string, profileDir: string): Record<string, unknown> | undefined {
  if (existsSync(join(profileDir, DONE_MARKER))) return undefined;
  const path = ["settings.yaml", "settings.yaml.imported"].map((name) => join(home, name)).find(existsSync);
  const text = path && readFileSync(path, "utf8");
  if (!text?.includes(SETTINGS_NAMESPACE)) return undefined;
  // The parser is loaded only here, since nearly every start has nothing to import.
  const require = createRequire(import.meta.url);
  const { parse }: typeof import("yaml") = require("yaml");
  const document: unknown = parse(text);
  const section = isRecord(document) ? document[SETTINGS_NAMESPACE] : undefined;
  if (!isRecord(section)) return undefined;
  return Object.fromEntries(Object.entries(section).filter(([, value]) => value === "" || !isBlank(value)));
}

export function markOldSettingsImported(profileDir: string): Promise<void> {
  return writeFile(join(profileDir, DONE_MARKER), "");
}
