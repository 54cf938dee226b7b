/** Plays the agents of the built-in review and fix, for the tests, the benchmark and the demo. */
import { bash, failure, play, read, structured, workflow, write } from "./cast.ts";
import type { ModelRequest } from "./request.ts";
import type { Line, Script } from "./script.ts";
import type { Call } from "./wire.ts";

/** One numbered line of a finder's part. */
interface PartLine {
  readonly file: string;
  readonly line: number;
  readonly isAdded: boolean;
  /** The line's code. With `file` and `line`, it makes the place of a finding. */
  readonly quote: string;
}

interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly claim: string;
}

type ListedClaim = Place & { readonly id: string };
type KnownFinding = Place & { readonly knownId: string };

export interface FinderJob {
  readonly role: "finder";
  readonly brief: string;
  readonly angle: string;
  readonly round: number;
  readonly files: readonly string[];
  readonly lines: readonly PartLine[];
}

export interface CheckerJob {
  readonly role: "checker";
  readonly brief: string;
  readonly claims: readonly ListedClaim[];
  readonly known: readonly KnownFinding[];
}

export interface FixerJob {
  readonly role: "fixer";
  readonly brief: string;
  readonly finding: ListedClaim;
  /** It is shown an earlier patch for the finding. */
  readonly isRetry: boolean;
  /** Its copy has the patches for other findings. */
  readonly isOnOthers: boolean;
}

export type ReviewJob =
  | FixerJob
  | FinderJob
  | CheckerJob
  | { readonly role: "warm" | "scope" | "completeness" | "other"; readonly brief: string };

const WARMING_TOKENS = 64;
const FILE_HEADER = /^File ("(?:[^"\\]|\\.)*")/;
const NUMBERED_LINE = /^(\d+) ([+ ])(.*)$/;

function readPart(brief: string): Pick<FinderJob, "files" | "lines"> {
  const files: string[] = [];
  const lines: PartLine[] = [];
  for (const row of brief.split("\n")) {
    const path = FILE_HEADER.exec(row)?.[1];
    if (path !== undefined) files.push(JSON.parse(path));
    const [file, [, line, sign, quote] = []] = [files.at(-1), NUMBERED_LINE.exec(row) ?? undefined];
    if (file !== undefined && quote !== undefined)
      lines.push({ file, line: Number(line), isAdded: sign === "+", quote });
  }
  return { files, lines };
}

function jsonLines<T>(brief: string, firstKey: string): T[] {
  const rows = brief.split("\n").filter((row) => row.startsWith(`{"${firstKey}":`));
  return rows.map((row) => JSON.parse(row));
}

/** An agent is known by the schema that it must answer with. All else is read from its brief. */
export function jobFor(schema: { readonly properties?: object } | undefined, brief: string): ReviewJob {
  const asksFor = (name: string): boolean => Object.hasOwn(schema?.properties ?? {}, name);
  if (asksFor("findings")) {
    const angle = [...brief.matchAll(/^Your angle: (.*)$/gm)].at(-1)?.[1];
    if (angle === undefined) throw new Error(`A finder's brief names no angle:\n${brief}`);
    const round = Number(/^This is round (\d+)\./m.exec(brief)?.[1] ?? 1);
    return { role: "finder", brief, angle, round, ...readPart(brief) };
  }
  if (asksFor("verdicts"))
    return { role: "checker", brief, claims: jsonLines(brief, "id"), known: jsonLines(brief, "knownId") };
  if (asksFor("fix")) {
    const [isRetry, isOnOthers] = [/^An earlier patch/m.test(brief), /^Your copy already has/m.test(brief)];
    return { role: "fixer", brief, finding: jsonLines<ListedClaim>(brief, "id")[0]!, isRetry, isOnOthers };
  }
  return { role: asksFor("scope") ? "scope" : asksFor("gaps") ? "completeness" : "other", brief };
}

export const isWarming = ({ maxTokens = Infinity }: ModelRequest): boolean => maxTokens <= WARMING_TOKENS;

export function jobIn(request: ModelRequest): ReviewJob {
  const { schemas, messages } = request;
  const firstReply = messages.findIndex(({ role }) => role === "assistant");
  const opening = firstReply < 0 ? messages : messages.slice(0, firstReply);
  const brief = opening.map(({ text }) => text).join("\n");
  if (isWarming(request)) return { role: "warm", brief };
  return jobFor(schemas.find(({ name }) => name === "structured_output")?.parameters, brief);
}

/** The fields of a verdict or of a fix, and what the agent does in its copy before it answers. */
interface Judged {
  /** The files that it writes, by their paths. */
  readonly files?: Readonly<Record<string, string>>;
  /** A line for the shell, which it runs after that. */
  readonly run?: string;
  readonly [field: string]: unknown;
}

export interface Cast {
  /** A finder's findings, or its whole answer. With neither it fails. By default it finds nothing. */
  readonly find?: (job: FinderJob) => object | null | undefined;
  /** A verdict, or the fields of one. With neither, the claim gets no verdict. By default it is confirmed. */
  readonly judge?: (claim: ListedClaim, job: CheckerJob) => string | Judged | undefined;
  /** What a fixer does, and its `summary` and `testCommand`. By default it changes nothing. */
  readonly fix?: (job: FixerJob) => Judged;
  /** What the scope agent makes of the person's words. By default they narrow nothing. */
  readonly scope?: object;
  /** With `null`, the check of completeness fails. */
  readonly gaps?: readonly string[] | null;
}

function judgedBy(job: CheckerJob, { judge = () => "confirmed" }: Cast): Judged[] {
  return job.claims.flatMap((claim) => {
    const said = judge(claim, job);
    const fields = typeof said === "string" ? { verdict: said } : said;
    return fields ? [{ id: claim.id, evidence: `Checked: ${claim.claim}`, ...fields }] : [];
  });
}

/** The calls with which an agent leaves its files. */
function workOf(judged: readonly Judged[]): Call[] {
  const files = Object.entries(
    Object.assign({}, ...judged.map((one) => one.files)) as Record<string, string>,
  );
  return [
    ...files.map(([path, text]) => write(path, text)),
    ...judged.flatMap(({ run }) => (run ? [bash(run)] : [])),
  ];
}

const verdictsOf = (judged: readonly Judged[]): object => ({
  verdicts: judged.map(({ files: _files, run: _run, ...verdict }) => verdict),
});

const fixOf = ({ summary = "Fixed it.", testCommand }: Judged = {}): object => ({
  fix: { summary, testCommand },
});

/** The value that an agent hands back, or nothing if it fails. */
export function answerTo(job: ReviewJob, cast: Cast = {}): object | undefined {
  const { find = () => [], scope = {}, gaps = [] } = cast;
  if (job.role === "finder") {
    const found = find(job) ?? undefined;
    return Array.isArray(found) ? { findings: found } : found;
  }
  if (job.role === "checker") return verdictsOf(judgedBy(job, cast));
  if (job.role === "fixer") return fixOf(cast.fix?.(job));
  if (job.role === "scope") return { scope };
  return job.role === "completeness" && gaps ? { gaps } : undefined;
}

/** The part of every member of a review. Each answers in its first request, unless it has work to do in its copy. */
export function reviewer(cast: Cast = {}): (request: ModelRequest) => Line {
  return (request) => {
    const job = jobIn(request);
    if (job.role === "warm") return "Ready.";
    if (job.role === "checker" || job.role === "fixer") {
      const judged = job.role === "checker" ? judgedBy(job, cast) : [cast.fix?.(job) ?? {}];
      const mayWork =
        request.tools.includes("write") && request.messages.every(({ role }) => role !== "tool");
      const work = mayWork ? workOf(judged) : [];
      // DSH lets an agent replace only a file that it has read.
      const paths = job.role === "fixer" ? Object.keys(judged[0]?.files ?? {}) : [];
      if (work.length > 0) return [...paths.map((path) => read(path)), ...work];
      return [structured(job.role === "checker" ? verdictsOf(judged) : fixOf(judged[0]))];
    }
    const value = answerTo(job, cast);
    return value ? [structured(value)] : failure(400);
  };
}

/** A finder that reports each added line that matches, at its true place. */
export function findLines(pattern: RegExp, fields: object = {}): (job: FinderJob) => object[] {
  return ({ lines }) =>
    lines
      .filter(({ isAdded, quote }) => isAdded && pattern.test(quote))
      .map(({ file, line, quote }) => ({ file, line, quote, claim: `Wrong: ${quote}`, ...fields }));
}

/** A model whose root runs the review with `args`, and then answers. `before` may give a member another line. */
export function reviewScript(
  cast?: Cast,
  before?: (request: ModelRequest) => Line | undefined,
  args: unknown = {},
): Script {
  const member = reviewer(cast);
  return play(
    [[workflow('return workflow("review", args)', args)]],
    (request) => before?.(request) ?? member(request),
  );
}
