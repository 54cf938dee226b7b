/** A project with known problems, and scripted agents that review it in the same way whichever script asks them. */
import { names, read, structured } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import { type CheckerJob, type FinderJob, jobIn } from "../support/reviewer.ts";
import type { Reply } from "../support/script.ts";
import type { Call } from "../support/wire.ts";
import { stepOf, THOUGHT, warmingReply } from "./habits.ts";

const FILES = ["orders", "billing", "stock", "users"].map((name) => `src/${name}.js`);
const LINES_PER_FILE = 240;
const SEVERITIES = ["critical", "high", "medium", "low"];

interface Problem {
  readonly file: string;
  readonly line: number;
  /** Otherwise it is a false alarm, which a checker sees through. */
  readonly isReal: boolean;
}

const PROBLEMS: readonly Problem[] = FILES.flatMap((file) =>
  [30, 90, 150, 210].map((line) => ({ file, line, isReal: line !== 150 })),
);

export const placeOf = ({ file, line }: Pick<Problem, "file" | "line">): string => `${file}:${line}`;
export const REAL_BUGS = PROBLEMS.filter(({ isReal }) => isReal).map(placeOf);

const codeOf = ({ isReal }: Problem): string =>
  `for (let at = 0; at ${isReal ? "<=" : "<"} rows.length; at++) total += rows[at].sum;`;

function sourceOf(file: string): string {
  const lines = Array.from({ length: LINES_PER_FILE }, (_, index) => {
    const problem = PROBLEMS.find((one) => one.file === file && one.line === index + 1);
    return problem ? codeOf(problem) : `export const field${index} = (row) => row.values[${index}] ?? 0;`;
  });
  return `${lines.join("\n")}\n`;
}

export const PROJECT = Object.fromEntries(FILES.map((file) => [file, sourceOf(file)]));

export const anglesFor = (count: number): string[] => names(count, "aspect-");

export interface Habits {
  readonly finders: number;
  /** How many of the finders report each problem in the first round, each in its own words. */
  readonly overlap: number;
  /** A checker, like a finder, fetches no file that it was given in full. Otherwise it reads that file again. */
  readonly checkersReadOnce?: boolean;
}

/** In a later round a finder has nothing new, and reports one known problem again in other words. */
function findings({ angle, round, lines }: FinderJob, { finders, overlap }: Habits): object[] {
  const finder = anglesFor(finders).indexOf(angle) + 1;
  const isInPart = (problem: Problem): boolean => lines.some((line) => placeOf(line) === placeOf(problem));
  const seen = PROBLEMS.filter((_, index) =>
    round === 1
      ? (index + finder) % finders < overlap
      : index === (finder + round * finders) % PROBLEMS.length,
  );
  // Only the built-in review gives a finder a part, and asks for a quote.
  return (lines.length > 0 ? seen.filter(isInPart) : seen).map((problem) => ({
    file: problem.file,
    line: problem.line + (finder % 3) - 1,
    ...(lines.length > 0 && { quote: codeOf(problem) }),
    severity: SEVERITIES[PROBLEMS.indexOf(problem) % SEVERITIES.length],
    claim: `The loop at ${placeOf(problem)} reads one row too many and throws (wording ${round}.${finder}).`,
    evidence: "With three rows the index reaches 3, rows[3] is undefined, and reading its sum fails.",
  }));
}

const GLOB: Call = ["glob", { pattern: "src/*.js" }];
const GREP: Call = ["grep", { pattern: "rows\\.length" }];

/** The rows of a file, if the brief has every one of them. */
function givenInFull(file: string, { text }: ModelRequest): string | undefined {
  const rows = text.split(`File "${file}"`)[1]?.split("\n\n")[0];
  return rows?.match(/^\d+ [+ ]/gm)?.length === LINES_PER_FILE ? rows : undefined;
}

/** The verdict comes from what the checker's own `read` showed, or else from its brief. */
function verdictOn(problem: Problem, files: readonly string[], request: ModelRequest): object {
  const results = request.messages.filter(({ role }) => role === "tool");
  const shown = results[files.indexOf(problem.file)]?.text ?? givenInFull(problem.file, request) ?? "";
  const code = new RegExp(`^${problem.line}(?:: | [+ ])(.*)`, "m").exec(shown)?.[1];
  if (code === undefined)
    throw new Error(`A checker could not read ${placeOf(problem)}: ${shown.slice(0, 300)}`);
  return { verdict: code.includes("<=") ? "confirmed" : "refuted", evidence: `The line is: ${code}` };
}

const problemsIn = (text: string): Problem[] =>
  PROBLEMS.filter((one) => text.includes(`at ${placeOf(one)} `));

/** A checker reads its problems' files and searches once. In each step it thinks about each problem. */
function check(
  request: ModelRequest,
  problems: readonly Problem[],
  { checkersReadOnce }: Habits,
  answer: (verdicts: readonly object[]) => object,
): Reply {
  const files = [...new Set(problems.map(({ file }) => file))].filter(
    (file) => !(checkersReadOnce && givenInFull(file, request)),
  );
  const steps = [files.map((file) => read(file)), [GREP]].filter((calls) => calls.length > 0);
  const calls = steps[stepOf(request)] ?? [
    structured(answer(problems.map((problem) => verdictOn(problem, files, request)))),
  ];
  return { reasoning: THOUGHT.repeat(problems.length), calls };
}

/** The first claim at a place gets the verdict, unless a finding there is known. The others are its duplicates. */
function checkClaims(request: ModelRequest, { claims, known }: CheckerJob, habits: Habits): Reply {
  const problems = problemsIn(JSON.stringify(claims));
  return check(request, problems, habits, (judged) => ({
    verdicts: claims.map(({ id, file, line, claim }) => {
      const isSame = (other: { file?: string; line?: number }): boolean =>
        other.file === file && other.line === line;
      const sameAs = known.find(isSame)?.knownId ?? claims.find(isSame)?.id;
      if (sameAs !== id) return { id, verdict: "duplicate", sameAs, evidence: "The same problem." };
      return { id, ...judged[problems.indexOf(problemsIn(claim)[0]!)] };
    }),
  }));
}

function replyTo(request: ModelRequest, habits: Habits): Reply {
  const job = jobIn(request);
  if (job.role === "warm") return warmingReply(request);
  if (job.role === "completeness")
    return { reasoning: THOUGHT, calls: [stepOf(request) === 0 ? GLOB : structured({ gaps: [] })] };
  if (job.role === "checker") return checkClaims(request, job, habits);
  // The stock script asks for one verdict on one finding.
  if (job.role !== "finder")
    return check(request, problemsIn(job.brief), habits, ([verdict = {}]) => verdict);

  // A finder fetches the code unless it was given it.
  const steps = job.lines.length > 0 ? [[GREP]] : [[GLOB], FILES.map((file) => read(file)), [GREP]];
  return {
    reasoning: THOUGHT,
    calls: steps[stepOf(request)] ?? [structured({ findings: findings(job, habits) })],
  };
}

/** Replies take 100 to 200 ms by turns, so that agents do not end in step with each other. */
export function reviewers(habits: Habits): (request: ModelRequest) => Reply {
  let replies = 0;
  return (request) => ({ ...replyTo(request, habits), delayMs: 100 + ((replies++ * 3) % 5) * 25 });
}
