/** Writes a review as the text of one comment on a pull request. */
import { sizeOf } from "../../run/fit.ts";
import { reviewLines } from "../../run/reviews.ts";
import { describeCounts } from "../../protocol.ts";
import { codeSpan, literal } from "../../text/markdown.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import type { CiFinding, CiReport } from "./ci-report.ts";
import { placeOf, tagsOf } from "./wording.ts";

/** GitHub takes 65,536 characters. What is left over is for the counts of what did not fit. */
const MAX_BYTES = 60_000;
/** The share of that for each list but the first, so that a flood of findings hides no dismissal or unread file. */
const MAX_SIDE_LIST_BYTES = 5_000;
const ZERO_WIDTH_SPACE = "&#8203;";

/** GitHub and GitLab also make mentions, references and links of plain text. A space of no width breaks each. */
function prose(text: string): string {
  return literal(text).replaceAll(
    /@|[#!&%$](?=\d)|\bGH-(?=\d)|:(?=\/\/)|\bwww(?=\.)/giu,
    `$&${ZERO_WIDTH_SPACE}`,
  );
}

function itemOf(finding: CiFinding, { language }: CiReport): string {
  const say = REVIEW_STRINGS[language];
  const place = placeOf(finding);
  const text = say.noted(prose(finding.message), prose(tagsOf(finding, language)));
  return `- **${say.severity(finding.severity)}** ${place ? `${codeSpan(place)} ` : ""}${text}`;
}

export function commentOf(report: CiReport): string {
  const { language, isComplete, tallies, gateLines, open, omissions, unread } = report;
  const say = REVIEW_VIEWS[language];
  const itemsOf = (findings: readonly CiFinding[]): string[] => findings.map((one) => itemOf(one, report));

  function list(heading: string, items: readonly string[], room: number): string[] {
    let left = room;
    const shown = items.filter((item) => (left -= sizeOf(item) + 1) >= 0);
    const rest = shown.length < items.length ? [say.rest(items.length - shown.length)] : [];
    return items.length > 0 ? [`### ${heading}`, shown.join("\n"), ...rest] : [];
  }

  const opening = [
    ...reviewLines(tallies, language),
    ...tallies.flatMap((tally) => (tally.scope ? [] : describeCounts(tally, language))),
    ...(isComplete ? [] : [say.notComplete]),
    ...gateLines,
  ];
  const sideLists: [string, string[]][] = [
    [say.files.unread, unread.map(({ path }) => `- ${codeSpan(path)}`)],
    [REVIEW_STRINGS[language].notCovered, omissions.map((text) => `- ${prose(text)}`)],
    [say.headings.dismissed, itemsOf(report.dismissed)],
    [say.headings.older, itemsOf(report.older)],
    [say.headings.fixed, itemsOf(report.fixed)],
  ];
  const head = [`## ${say.title}`, ...opening.map(prose)];
  const tail = sideLists.flatMap(([heading, items]) => list(heading, items, MAX_SIDE_LIST_BYTES));
  const room = MAX_BYTES - sizeOf([...head, ...tail].join("\n\n"));
  const blocks = [...head, ...list(say.findings, itemsOf(open), room), ...tail];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
