/** Version 0.2.0 of the plugin, taken from this repository's history, and its review as the scripted model plays it. */
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { bash, read, structured, workflow } from "../support/cast.ts";
import { ROOT } from "../support/install.ts";
import { git } from "../support/repository.ts";
import type { ModelRequest } from "../support/request.ts";
import { answerTo, jobIn } from "../support/reviewer.ts";
import type { Reply, Script } from "../support/script.ts";
import { EACH_REPLY, fileToRead, type Problem, stepOf, wordingOf } from "./habits.ts";

export const EARLIER_VERSION = "0.2.0";
/** The last commit before the work on 0.3.0. It has the built lib/. */
const COMMIT = "706269a";
const TASK = "Review the last commit.";
export const EARLIER_LINE = `/ultracode-run review ${TASK}`;

export async function earlierPackage(): Promise<string> {
  await mkdir(join(ROOT, ".cache"), { recursive: true });
  const path = join(ROOT, ".cache", `dsh-ultracode-${EARLIER_VERSION}.tgz`);
  git(ROOT, "archive", "--prefix=package/", `--output=${path}`, COMMIT);
  return path;
}

/** The root starts the review, and answers with the places that it returned. */
function rootReply({ step, last }: ModelRequest, problems: readonly Problem[]): Reply {
  if (step === 0) return { calls: [workflow('return workflow("review", args)', { task: TASK })] };
  const confirmed = problems.filter(({ file }) => last.includes(file));
  return { text: confirmed.map(({ file, line }) => `${file}:${line}`).join("\n") };
}

/** Its finders are not given the diff, so they get it first. A checker's ids are places. */
export function earlierScript(problems: readonly Problem[]): Script {
  let finders = 0;
  function replyTo(request: ModelRequest): Reply {
    if (request.who === "root") return rootReply(request, problems);
    const job = jobIn(request);
    if (job.role === "checker") {
      const files = job.claims.map(({ id }) => id.split(":")[0]);
      if (stepOf(request) === 0) return { calls: [read(fileToRead(files, problems))] };
      const judge = () => ({ verdict: "confirmed", evidence: wordingOf(problems[0]!, 0).evidence });
      return { calls: [structured(answerTo(job, { judge }) ?? {})] };
    }
    const call = [bash("git diff HEAD^ HEAD"), read(problems[0]?.file)][stepOf(request)];
    if (call) return { calls: [call] };
    finders += 1;
    const findings = problems.map((problem) => ({
      file: problem.file,
      line: problem.line,
      severity: "high",
      ...wordingOf(problem, finders),
    }));
    return { calls: [structured({ findings })] };
  }
  return (request) => ({ ...EACH_REPLY, ...replyTo(request) });
}
