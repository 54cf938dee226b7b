/** Writes a review as plain lines, for a terminal or a CI log. */
import { scopeLines } from "../../protocol.ts";
import { oneLine } from "../../text/format.ts";
import type { CiFinding, CiReport } from "./ci-report.ts";
import { placeOf } from "./wording.ts";

const MAX_PLACE_CHARS = 1_000;

function lineOf(finding: CiFinding): string {
  return `${oneLine(placeOf(finding) ?? "-", MAX_PLACE_CHARS)} ${finding.severity} ${finding.fullMessage}`;
}

/** The scope line, and then `file:line severity claim` for each finding. A gate also names what was dismissed. */
export function outputLines({ tallies, open, older, dismissed, hasGate, language }: CiReport): string[] {
  return [
    ...tallies.flatMap((tally) => scopeLines(tally, language)),
    ...[...open, ...older, ...(hasGate ? dismissed : [])].map(lineOf),
  ];
}
