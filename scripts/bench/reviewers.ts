/** A project with known problems, and scripted agents that review it in the same way whichever script asks them. */
import { names, read, structured } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import { jobIn, type ReviewJob } from "../support/review-job.ts";
import type { Reply } from "../support/script.ts";
import type { Call } from "../support/wire.ts";

const FILES = ["orders", "billing", "stock", "users"].map((name) => `src/${name}.js`);
const LINES_PER_FILE = 240;
const SEVERITIES = ["critical", "high", "medium", "low"];
/** What an agent thinks in each step. A refuter thinks this much for each place that it checks. */
const THOUGHT = "".padEnd(250 * 4, "Weighing the evidence. ");

interface Problem {
  readonly file: string;
  readonly line: number;
  /** Otherwise it is a false alarm, which a refuter sees through. */
  readonly isReal: boolean;
}

const PROBLEMS: readonly Problem[] = FILES.flatMap((file) =>
  [30, 90, 150, 210].map((line) => ({ file, line, isReal: line !== 150 })),
);

export const placeOf = ({ file, line }: Pick<Problem, "file" | "line">): string => `${file}:${line}`;
export const REAL_BUGS = PROBLEMS.filter(({ isReal }) => isReal).map(placeOf);

function sourceOf(file: string): string {
  const lines = Array.from({ length: LINES_PER_FILE }, (_, index) => {
    const problem = PROBLEMS.find((one) => one.file === file && one.line === index + 1);
    if (problem)
      return `for (let at = 0; at ${problem.isReal ? "<=" : "<"} rows.length; at++) total += rows[at].sum;`;
    return `export const field${index} = (row) => row.values[${index}] ?? 0;`;
  });
  return `${lines.join("\n")}\n`;
}

export const PROJECT = Object.fromEntries(FILES.map((file) => [file, sourceOf(file)]));

export const anglesFor = (count: number): string[] => names(count, "aspect-");

export interface Habits {
  readonly finders: number;
  /** How many of the finders report each problem in the first round, each in its own words. */
  readonly overlap: number;
}

/** In a later round a finder has nothing new, and reports one known problem again in other words. */
function findings(finder: number, round: number, { finders, overlap }: Habits): object[] {
  const seen = PROBLEMS.filter((_, index) =>
    round === 1
      ? (index + finder) % finders < overlap
      : index === (finder + round * finders) % PROBLEMS.length,
  );
  return seen.map((problem) => ({
    file: problem.file,
    line: problem.line + (finder % 3) - 1,
    severity: SEVERITIES[PROBLEMS.indexOf(problem) % SEVERITIES.length],
    claim: `The loop at ${placeOf(problem)} reads one row too many and throws (wording ${round}.${finder}).`,
    evidence: "With three rows the index reaches 3, rows[3] is undefined, and reading its sum fails.",
  }));
}

/** A request that a Stop cut short took the agent no further, so only its own replies count. */
const stepOf = ({ messages }: ModelRequest): number =>
  messages.filter(({ role }) => role === "assistant").length;

const GLOB: Call = ["glob", { pattern: "src/*.js" }];
const GREP: Call = ["grep", { pattern: "rows\\.length" }];

/** The verdict comes from what the refuter's own `read` showed. */
function verdictOn(problem: Problem, files: readonly string[], { messages }: ModelRequest): object {
  const shown = messages.filter(({ role }) => role === "tool")[files.indexOf(problem.file)]?.text ?? "";
  const code = new RegExp(`^${problem.line}: (.*)`, "m").exec(shown)?.[1];
  if (code === undefined)
    throw new Error(`A refuter could not read ${placeOf(problem)}: ${shown.slice(0, 300)}`);
  return { verdict: code.includes("<=") ? "confirmed" : "refuted", evidence: `The line is: ${code}` };
}

const problemIn = (text: string): Problem[] => PROBLEMS.filter((one) => text.includes(`at ${placeOf(one)} `));

function refute(request: ModelRequest, job: ReviewJob): Reply {
  const { brief } = job;
  const problems = problemIn(brief);
  const files = [...new Set(problems.map(({ file }) => file))];
  const judge = (text: string): object[] => problemIn(text).map((one) => verdictOn(one, files, request));
  // The built-in review asks for a verdict on each candidate. The stock script asks for one verdict.
  const answer = (): object =>
    job.role === "refuter"
      ? {
          verdicts: job.candidates.flatMap(({ id, claims }) =>
            judge(JSON.stringify(claims)).map((verdict) => ({ id, ...verdict })),
          ),
        }
      : { ...judge(brief)[0] };
  const calls = [files.map((file) => read(file)), [GREP]][stepOf(request)] ?? [structured(answer())];
  return { reasoning: THOUGHT.repeat(problems.length), calls };
}

function replyTo(request: ModelRequest, habits: Habits): Reply {
  const job = jobIn(request);
  if (job.role === "completeness")
    return { reasoning: THOUGHT, calls: [stepOf(request) === 0 ? GLOB : structured({ gaps: [] })] };
  if (job.role !== "finder") return refute(request, job);

  const finder = anglesFor(habits.finders).indexOf(job.angle) + 1;
  const steps = [[GLOB], FILES.map((file) => read(file)), [GREP]];
  return {
    reasoning: THOUGHT,
    calls: steps[stepOf(request)] ?? [structured({ findings: findings(finder, job.round, habits) })],
  };
}

/** Replies take 100 to 200 ms by turns, so that agents do not end in step with each other. */
export function reviewers(habits: Habits): (request: ModelRequest) => Reply {
  let replies = 0;
  return (request) => ({ ...replyTo(request, habits), delayMs: 100 + ((replies++ * 3) % 5) * 25 });
}
