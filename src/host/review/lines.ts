/** Writes a review as plain lines, for a terminal or a CI log. */
import type { Language } from "../protocol.ts";
import { COMMAND_STRINGS } from "../text/commands.ts";
import { oneLine } from "../text/format.ts";
import type { ReportedFinding, Review } from "./result.ts";

const MAX_CHARS = 1_000;

function lineOf({ file = "-", line, severity, claim }: ReportedFinding): string {
  const place = line === undefined ? file : `${file}:${line}`;
  return `${oneLine(place, MAX_CHARS)} ${severity} ${oneLine(claim, MAX_CHARS)}`;
}

/** One `file:line severity claim` for each finding that is confirmed, and then for each that is unchecked. */
export function findingLines({ confirmed, unchecked }: Review, language: Language): string[] {
  const { uncheckedFinding } = COMMAND_STRINGS[language];
  return [...confirmed.map(lineOf), ...unchecked.map((finding) => uncheckedFinding(lineOf(finding)))];
}
