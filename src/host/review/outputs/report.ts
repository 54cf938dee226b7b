/** Writes a review as the Markdown that follows the receipt in `report.md`. */
import {
  type Attempt,
  describeCounts,
  describeScope,
  type FindingList,
  type Language,
} from "../../protocol.ts";
import { codeBlock, codeSpan, literal } from "../../text/markdown.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import {
  filesWith,
  type ReportedClaim,
  type ReportedFinding,
  type ReportedReview,
  tallyOf,
} from "../result.ts";
import { describeOmission, placeOf, tagsOf } from "./wording.ts";

type Block = string | false | undefined;

/** Gives the result file of the member with this id, relative to the run folder. */
type FileOf = (memberId: string) => string | undefined;

/** What needs a person's attention comes first. */
const ORDER: readonly FindingList[] = ["confirmed", "unchecked", "older", "dismissed", "fixed", "refuted"];

function otherClaim(other: ReportedClaim, finding: ReportedFinding, language: Language): string {
  const say = REVIEW_STRINGS[language];
  const { claim, evidence, file = finding.file, line, note } = other;
  const place = file === finding.file ? line && say.line(line) : codeSpan(placeOf(other) ?? "");
  const item = `- ${say.noted(say.noted(literal(claim), place || undefined), note && literal(say.note(note)))}`;
  return evidence ? `${item}\n\n${codeBlock(evidence).replaceAll(/^/gmu, "  ")}` : item;
}

function attemptBlocks(lead: string, { command, expect, output }: Attempt, language: Language): Block[] {
  const say = REVIEW_VIEWS[language].proof;
  return [
    lead,
    codeBlock(command),
    expect && say.expect(codeSpan(expect)),
    output && `${say.output}\n\n${codeBlock(output.trimEnd())}`,
  ];
}

function proofBlocks({ list, proof, noProof, attempt }: ReportedFinding, language: Language): Block[] {
  const say = REVIEW_VIEWS[language].proof;
  if (attempt) return attemptBlocks(say.failed, attempt, language);
  if (!proof) return [noProof && say.none(literal(REVIEW_STRINGS[language].reason(noProof)))];
  const { patch, files = [] } = proof;
  if (list === "fixed") return attemptBlocks(say.passes, { command: proof.command, output: "" }, language);
  return [
    ...attemptBlocks(say.fails, proof, language),
    files.length > 0 && say.files(patch && codeSpan(patch)),
    ...files.flatMap(({ path, text }) => [codeSpan(path), text && codeBlock(text)]),
  ];
}

function findingBlocks(
  finding: ReportedFinding,
  number: number,
  language: Language,
  fileOf: FileOf,
): Block[] {
  const say = REVIEW_STRINGS[language];
  const { severity, claim, quote, droppedPlace, evidence, otherClaims, check, reason } = finding;
  const place = placeOf(finding);
  const title = say.title(say.severity(severity), place && codeSpan(place));
  const checkFile = check?.agent && fileOf(check.agent);
  return [
    `### ${number}. ${say.noted(title, literal(tagsOf(finding, language)))}`,
    literal(claim),
    quote && codeBlock(quote),
    droppedPlace && REVIEW_VIEWS[language].droppedPlace(codeSpan(droppedPlace)),
    evidence && `${say.evidence}\n\n${codeBlock(evidence)}`,
    reason && say.notChecked(literal(say.reason(reason))),
    check && say.checked(check.access, checkFile && `<${encodeURI(checkFile)}>`),
    check?.evidence && codeBlock(check.evidence),
    ...proofBlocks(finding, language),
    otherClaims.length > 0 && say.alsoClaimed,
    ...otherClaims.map((other) => otherClaim(other, finding, language)),
  ];
}

function fileBlocks(review: ReportedReview, status: "unread" | "skipped", language: Language): Block[] {
  const say = REVIEW_STRINGS[language];
  const items = filesWith(review, status).map(
    ({ path, reason }) => `- ${say.noted(codeSpan(path), reason && literal(say.reason(reason)))}`,
  );
  return items.length > 0 ? [`## ${REVIEW_VIEWS[language].files[status]}`, items.join("\n")] : [];
}

/**
 * The headings are of the second and third level. The receipt above has the scope line and the counts, so they are
 * given again only for a review with no scope, or to tell several reviews apart.
 */
export function reviewReport(
  review: ReportedReview,
  language: Language,
  fileOf: FileOf,
  isAlone = true,
): string {
  const say = REVIEW_STRINGS[language];
  const views = REVIEW_VIEWS[language];
  const tally = tallyOf(review);
  const { scope, counts } = tally;
  // Version 0.2, which gave no ids, had one verdict for all the claims at a place.
  const hasGroups = review.confirmed.some(({ id, otherClaims }) => !id && otherClaims.length > 0);
  const remarks: Partial<Record<FindingList, Block>> = {
    confirmed: counts.confirmed === 0 ? say.noneConfirmed : hasGroups && say.oneVerdict,
    unchecked: say.uncheckedMeans,
    older: views.olderMeans,
  };
  const omissions = review.omissions.map((omission) => `- ${literal(describeOmission(omission, language))}`);

  let number = 0;
  const blocks: Block[] = [
    scope && !isAlone && literal(describeScope(scope, language)),
    !(scope && isAlone) && describeCounts(tally, language),
  ];
  for (const list of ORDER) {
    if (counts[list] === 0 && list !== "confirmed") continue;
    blocks.push(`## ${views.headings[list]}`, remarks[list]);
    if (counts[list] === 0 && scope?.unread) blocks.push(views.notAllRead(scope.unread));
    for (const finding of review[list]) blocks.push(...findingBlocks(finding, ++number, language, fileOf));
    if (list === "unchecked" && omissions.length > 0)
      blocks.push(`### ${say.notCovered}`, omissions.join("\n"));
  }
  blocks.push(...fileBlocks(review, "unread", language), ...fileBlocks(review, "skipped", language));
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
