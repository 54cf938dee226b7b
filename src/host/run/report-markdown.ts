/** Words `report.md`: the receipt, and then the results with links to their files. */
import type { Language, MemberRow, RunRow, WorkflowRow } from "../protocol.ts";
import { codeBlock, literal } from "../text/markdown.ts";
import { reviewReport } from "../review/report.ts";
import { readReview } from "../review/result.ts";
import { RECEIPT } from "../text/receipt.ts";
import { clip } from "../text/format.ts";
import { describeMember } from "../agents/outcomes.ts";
import { receiptOf } from "./receipt.ts";

const MAX_VALUE_CHARS = 20_000;
const MAX_RESULT_CHARS = 1_000;

export interface ReportSource {
  readonly run: RunRow;
  readonly rows: readonly MemberRow[];
  readonly language: Language;
  readonly read: (file: string | undefined) => string | undefined;
  readonly valueOf: (workflow: WorkflowRow) => unknown;
}

const links = (files: readonly (string | undefined)[]): string =>
  files.flatMap((file) => (file ? `[${literal(file)}](${encodeURI(file)})` : [])).join(", ");

const quote = (text: string | undefined, max: number): string =>
  text === undefined ? "" : codeBlock(clip(text, max));

function workflowSection({ rows, language, read, valueOf }: ReportSource, workflow: WorkflowRow): string[] {
  const { name, file } = workflow;
  const review = readReview(valueOf(workflow));
  if (review)
    return [reviewReport(review, language, (id) => rows.find((row) => row.id === id)?.file), links([file])];
  return file
    ? [`## ${literal(RECEIPT[language].workflow(name))}`, links([file]), quote(read(file), MAX_VALUE_CHARS)]
    : [];
}

/** A workflow's return value speaks for its agents, so their results are quoted only if there is none. */
function memberSection({ run, language, read }: ReportSource, row: MemberRow): string[] {
  const { earlierFiles = [], file, patch } = row;
  const spokenFor = run.workflows?.some((workflow) => workflow.number === row.workflow && workflow.file);
  const title = literal(describeMember(row, language));
  const files = links([...earlierFiles, file, patch]);
  return spokenFor
    ? [`- ${title} ${files}`.trimEnd()]
    : [`### ${title}`, files, quote(read(file), MAX_RESULT_CHARS)];
}

export function markdownOf(source: ReportSource): string {
  const { run, rows, language } = source;
  const say = RECEIPT[language];
  const receipt = receiptOf({ ...run, folder: undefined }, rows, language, Date.now());
  const blocks = [
    `# ${say.reportTitle(run.number)}`,
    ...receipt.map((line) => (line.startsWith("- ") ? `- ${literal(line.slice(2))}` : literal(line))),
    ...(run.workflows ?? []).flatMap((workflow) => workflowSection(source, workflow)),
    rows.length > 0 ? `## ${say.agents}` : "",
    ...rows.flatMap((row) => memberSection(source, row)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
