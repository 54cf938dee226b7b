/** Words `report.md`: the receipt, and then the results with links to their files. */
import type { Language, MemberRow, WorkflowRow } from "../protocol.ts";
import { codeBlock, literal } from "../text/markdown.ts";
import { RECEIPT } from "../text/receipt.ts";
import { clip } from "../text/format.ts";
import type { ValueSection } from "./presenter.ts";
import { describeMember, receiptForPerson } from "./receipt.ts";
import type { Summary } from "./summary.ts";

const MAX_VALUE_CHARS = 20_000;
const MAX_RESULT_CHARS = 1_000;

type Reported = Partial<WorkflowRow> & { readonly name: string; readonly calledBy?: string };

/** A workflow, and after it each built-in that it called and whose value it did not return. */
export function withBuiltIns(workflow: WorkflowRow): Reported[] {
  const others = workflow.builtIns?.filter(({ file }) => file !== workflow.file) ?? [];
  return [workflow, ...others.map((builtIn) => ({ ...builtIn, calledBy: workflow.name }))];
}

interface ReportSource {
  readonly summary: Summary;
  readonly language: Language;
  /** Takes credentials out of a report that may be published. */
  readonly safe: (lines: string[]) => string[];
  readonly read: (file: string | undefined) => string | undefined;
  readonly sectionOf: (workflow: Reported) => ValueSection | undefined;
}

const links = (files: readonly (string | undefined)[]): string =>
  files.flatMap((file) => (file ? `[${literal(file)}](${encodeURI(file)})` : [])).join(", ");

const quote = (text: string | undefined, max: number): string =>
  text === undefined ? "" : codeBlock(clip(text, max));

function workflowSection({ summary, language, read, sectionOf }: ReportSource, workflow: Reported): string[] {
  const { name, file } = workflow;
  const section = sectionOf(workflow);
  if (section) {
    const files = new Map(summary.attempts.toReversed().map((row) => [row.id, row.file]));
    const isAlone = summary.run.workflows?.flatMap(({ reviews = [] }) => reviews).length === 1;
    return [section((id) => files.get(id), isAlone), links([file])];
  }
  return file
    ? [`## ${literal(RECEIPT[language].workflow(name))}`, links([file]), quote(read(file), MAX_VALUE_CHARS)]
    : [];
}

/** A workflow's return value speaks for its agents, so their results are quoted only if there is none. */
function memberSection({ summary: { run }, language, read }: ReportSource, row: MemberRow): string[] {
  const { earlierFiles = [], file, patch, model, reused } = row;
  const spokenFor = run.workflows?.some(
    (workflow) => workflow.number === row.workflow && (workflow.file ?? workflow.reviews),
  );
  const origin = [model, reused && RECEIPT[language].reusedMark].filter(Boolean);
  const title = literal([describeMember(row, language), ...origin].join(" · "));
  const files = links([...earlierFiles, file, patch]);
  return spokenFor
    ? [`- ${title} ${files}`.trimEnd()]
    : [`### ${title}`, files, quote(read(file), MAX_RESULT_CHARS)];
}

export function markdownOf(source: ReportSource): string {
  const { summary, language } = source;
  const { run, members: rows } = summary;
  const say = RECEIPT[language];
  const receipt = source.safe(receiptForPerson({ ...summary, run: { ...run, folder: undefined } }, language));
  const blocks = [
    `# ${say.reportTitle(run.number)}`,
    ...receipt.map((line) => (line.startsWith("- ") ? `- ${literal(line.slice(2))}` : literal(line))),
    ...(run.workflows ?? []).flatMap(withBuiltIns).flatMap((workflow) => workflowSection(source, workflow)),
    rows.length > 0 ? `## ${say.agents}` : "",
    ...rows.flatMap((row) => memberSection(source, row)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
