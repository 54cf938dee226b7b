/** Writes a review as the Markdown that follows the receipt in `report.md`. */
import { type Language, VERDICTS } from "../protocol.ts";
import { codeBlock, codeSpan, literal } from "../text/markdown.ts";
import { REVIEW_STRINGS } from "../text/review.ts";
import { type ReportedFinding, type ReportedClaim, countsOf, type Review } from "./result.ts";

type Strings = (typeof REVIEW_STRINGS)[Language];
type Block = string | false | undefined;

/** Gives the result file of the member with this id, relative to the run folder. */
type FileOf = (memberId: string) => string | undefined;

function otherClaim({ claim, evidence, line, note }: ReportedClaim, say: Strings): string {
  const placed = say.noted(literal(claim), line === undefined ? undefined : say.line(line));
  const item = `- ${say.noted(placed, note && literal(say.note(note)))}`;
  return evidence ? `${item}\n\n${codeBlock(evidence).replaceAll(/^/gmu, "  ")}` : item;
}

function findingBlocks(finding: ReportedFinding, number: number, say: Strings, fileOf: FileOf): Block[] {
  const { severity, file, line, claim, evidence, otherClaims, check, reason } = finding;
  const place = file && codeSpan(line === undefined ? file : `${file}:${line}`);
  const checkFile = check?.agent && fileOf(check.agent);
  return [
    `### ${number}. ${say.title(say.severity(severity), place)}`,
    literal(claim),
    evidence && `${say.evidence}\n\n${codeBlock(evidence)}`,
    reason && say.notChecked(literal(say.reason(reason))),
    check && say.checked(check.access, checkFile && `<${encodeURI(checkFile)}>`),
    check?.evidence && codeBlock(check.evidence),
    otherClaims.length > 0 && say.alsoClaimed,
    ...otherClaims.map((other) => otherClaim(other, say)),
  ];
}

/** Confirmed findings come first, by severity. The headings are of the second and third level. */
export function reviewReport(review: Review, language: Language, fileOf: FileOf): string {
  const say = REVIEW_STRINGS[language];
  const counts = countsOf(review);
  const hasGroups = review.confirmed.some(({ otherClaims }) => otherClaims.length > 0);
  const remarks: Record<(typeof VERDICTS)[number], Block> = {
    confirmed: counts.confirmed === 0 ? say.noneConfirmed : hasGroups && say.oneVerdict,
    unchecked: say.uncheckedMeans,
    refuted: undefined,
  };
  const omissions = review.omissions.map(
    ({ kind, text, round, reason }) =>
      `- ${say.noted(say[kind](literal(text), round), reason && literal(say.reason(reason)))}`,
  );

  let number = 0;
  const blocks: Block[] = [say.summary(counts)];
  for (const verdict of VERDICTS) {
    if (counts[verdict] === 0 && verdict !== "confirmed") continue;
    blocks.push(`## ${say.headings[verdict]}`, remarks[verdict]);
    for (const finding of review[verdict]) blocks.push(...findingBlocks(finding, ++number, say, fileOf));
    if (verdict === "unchecked" && omissions.length > 0)
      blocks.push(`### ${say.notCovered}`, omissions.join("\n"));
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
