/** The demo model in workflows: the root explains their results, and its agents find, check and fix. */
import { read, structured, write } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import { type CheckerJob, type FinderJob, type FixerJob, jobIn, reviewer } from "../support/reviewer.ts";
import type { Line } from "../support/script.ts";
import type { Call } from "../support/wire.ts";
import { ANGLES, AUDIT_TASK, codeAt, editOf, judge, report, shell } from "./audit.ts";
import { flawIn } from "./flaws.ts";

/** An item of one of the lists of a review or a fix. */
interface ListItem {
  readonly id?: string;
  readonly file?: string;
  readonly line?: number;
  readonly claim?: string;
  readonly check?: { readonly evidence: string };
  readonly summary?: string;
  readonly gap?: string;
}

interface Schema {
  readonly type?: string;
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, Schema>>;
}

const meta = { name: "review", description: "Read the project, then check each claim" };
const LISTS = ["Confirmed", "Fixed", "Unproven", "Failed", "Dismissed", "Refuted", "Unchecked"];
const TEST_COMMAND = "node --test";
const STOCK_ANSWER = "The scripted demo model does not know this task, so this is a stock answer.";

function describe({ id, file, line, claim, check, summary, gap = "" }: ListItem): string {
  if (claim === undefined) return gap;
  const place = [file && `\`${file}:${line}\``, id && `(${id})`].filter(Boolean).join(" ");
  return [`${place}: ${claim}`, summary ?? check?.evidence].filter(Boolean).join(". ");
}

/** Undefined unless the person has asked for a review under a level, or a workflow has just returned. */
export function leadReview({ news, results }: ModelRequest): Line | undefined {
  // A workflow that the person typed has run already, and its reply is in the note.
  const output = news.find((text) => text.startsWith("[ultracode] ")) ?? results[0];
  if (output === undefined) {
    const isAsked = news.some((text) => /^(?![[<]).*(?:audit|review|审)/i.test(text));
    if (!isAsked || !news.some((text) => text.startsWith("[ultracode: "))) return undefined;
    const script = `return workflow("review", ${JSON.stringify({ all: true, task: AUDIT_TASK })})`;
    const review: Call = ["workflow", { meta, script }];
    return { text: "I will run the built-in review on the whole project.", calls: [review] };
  }

  const json = /^Return value:\n(\{.*\})$/m.exec(output)?.[1];
  if (json === undefined || !/"(?:confirmed|unproven)":\[/.test(json))
    return `The workflow's reply:\n\n${output}`;
  const value: Record<string, readonly ListItem[]> = JSON.parse(json);
  return report(
    Object.fromEntries(LISTS.map((list) => [list, (value[list.toLowerCase()] ?? []).map(describe)])),
  );
}

/** Every finder applies all of the demo's rules to its part. The review merges what they report alike. */
function find({ lines }: FinderJob): object[] {
  return lines.flatMap(({ file, line, quote }) =>
    ANGLES.flatMap(({ rules }) => rules)
      .filter(([pattern]) => pattern.test(quote))
      .map(([, claim, severity]) => ({ file, line, quote, severity, claim })),
  );
}

/**
 * The results of an agent's last step. After a Stop it has none, since that may have cut its calls short. DSH's
 * warning about a repeated call is no Stop.
 */
const resultsOf = ({ news, results }: ModelRequest): readonly string[] =>
  news.slice(results.length).some((text) => !text.includes("same tool call")) ? [] : results;

/** A checker reads the file of each claim. Then it writes and runs the tests that it knows, and then it judges. */
function check(request: ModelRequest, { claims }: CheckerJob): Line {
  const results = resultsOf(request);
  const files = [...new Set(claims.map(({ file }) => file))];
  const reads = files.map((file) => read(file));
  if (results.length === 0) return reads;

  const work: Call[] = [];
  const verdicts = claims.map(({ id, file, line = 0 }) => {
    const text = results[files.indexOf(file)] ?? "";
    const verdict = { id, ...judge(line, text) };
    const test = flawIn(codeAt(line, text) ?? "")?.test;
    if (!test || !request.tools.includes("write")) return verdict;
    const path = `test/${id}.test.js`;
    const command = `${TEST_COMMAND} ${path}`;
    work.push(write(path, test.source), shell(command, "Run the new test"));
    return { ...verdict, evidence: "A new test fails because of this line", command, expect: test.expect };
  });
  return work.length > 0 && results.length === reads.length
    ? [...reads, ...work]
    : [structured({ verdicts })];
}

/** A fixer reads its file, edits it, and runs the project's tests. */
function fix(request: ModelRequest, { finding: { file, line = 0 } }: FixerJob): Line {
  const results = resultsOf(request);
  if (results.length === 0) return [read(file)];
  const flaw = flawIn(codeAt(line, results[0] ?? "") ?? "");
  if (flaw && results.length === 1) return [read(file), editOf(flaw), shell(TEST_COMMAND, "Run the tests")];
  const summary = flaw?.summary ?? "The scripted demo model knows no fix for this.";
  return [structured({ fix: { summary, testCommand: TEST_COMMAND } })];
}

function stockValue({ type, enum: choices, properties = {} }: Schema): unknown {
  if (choices) return choices[0];
  if (type === "object")
    return Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, stockValue(one)]));
  return { array: [], boolean: false, number: 0, integer: 0 }[type ?? ""] ?? STOCK_ANSWER;
}

/** An agent of a person's own script gets a stock answer in the form that it was asked for. */
export function workflowAgent(request: ModelRequest): Line {
  const schema = request.schemas.find(({ name }) => name === "structured_output")?.parameters as
    | Schema
    | undefined;
  const isOwn = schema?.properties?.findings && !request.wire.includes("Your angle: ");
  const job = isOwn ? undefined : jobIn(request);
  if (job?.role === "checker" && job.claims.length > 0) return check(request, job);
  if (job?.role === "fixer" && job.finding) return fix(request, job);
  if (job && ["warm", "scope", "finder", "completeness"].includes(job.role))
    return reviewer({ find, scope: { all: true } })(request);
  return schema ? [structured(stockValue(schema) as object)] : STOCK_ANSWER;
}
