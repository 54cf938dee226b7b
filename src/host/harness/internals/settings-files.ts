/**
 * Reads settings that DSH skips without a word, from its private copy of `settings.yaml` and from the profile's file.
 * If either is not there, such a mistake goes unreported, and the settings that DSH did accept apply.
 */
import { existsSync, readFileSync } from "node:fs";
import { isRecord } from "../../protocol.ts";

/** The file as DSH 0.1.0 parsed it. Only this shows a section that is no mapping. */
export function sectionsOf(settings: object): Readonly<Record<string, unknown>> | undefined {
  return "document" in settings && isRecord(settings.document) ? settings.document : undefined;
}

export function rowIdsIn(profileUrl: string | undefined): string[] {
  const patch = profileUrl && new URL("cordis.patch.yml", profileUrl);
  const text = patch && existsSync(patch) ? readFileSync(patch, "utf8") : "";
  // Somebody who has inserted the plugin under an id of their own has made no mistake.
  if (text.includes("insert:")) return [];
  return [...text.matchAll(/^-\s+id:\s*["']?([^"'#\s]+)/gm)].map(([, id = ""]) => id);
}
