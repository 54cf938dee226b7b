/** What the headless review of one of this repository's commits costs, with open-code-review, with the plugin and with its version 0.2.0. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { read, structured } from "../support/cast.ts";
import { Dsh } from "../support/dsh.ts";
import { startModel } from "../support/model.ts";
import type { ModelRequest } from "../support/request.ts";
import { answerTo, type Cast, jobIn } from "../support/reviewer.ts";
import type { ModelOptions, Script } from "../support/script.ts";
import { EARLIER_LINE, EARLIER_VERSION, earlierPackage, earlierScript } from "./earlier.ts";
import type { Figures } from "./figures.ts";
import {
  checkOut,
  EACH_REPLY,
  fileToRead,
  type Problem,
  problemsIn,
  stepOf,
  warmingReply,
  wordingOf,
} from "./habits.ts";
import { PEER_VERSION, peerReview } from "./peer.ts";
import { centsFor, tokensOf } from "./stage.ts";

export const PEER = `open-code-review ${PEER_VERSION}`;
export const OURS = "/ultracode-run";
export const EARLIER = `dsh-ultracode ${EARLIER_VERSION}`;
const strictly = (row: string): string => `${row}, strict cache`;

/** Every tool prints each finding's place. Version 0.2.0 does not say how many files it read. */
function figuresOf(
  requests: readonly ModelRequest[],
  stdout: string,
  problems: readonly Problem[],
  filesRead?: RegExp,
): Figures {
  return {
    cents: centsFor(requests),
    totalTokens: tokensOf(requests),
    requests: requests.length,
    ...(filesRead && { filesRead: Number(filesRead.exec(stdout)?.[1]) }),
    missed: problems.filter(({ file, line }) => !stdout.includes(`${file}:${line}`)).length,
  };
}

/** Every finder reports each problem in its part. A checker confirms a problem once, and calls the rest duplicates. */
function castFor(problems: readonly Problem[]): Cast {
  let finders = 0;
  return {
    find({ lines }) {
      finders += 1;
      return problems
        .filter((problem) => lines.some(({ file, line }) => file === problem.file && line === problem.line))
        .map((problem) => ({ ...problem, severity: "high", ...wordingOf(problem, finders) }));
    },
    judge({ id, file }, { claims, known }) {
      const isSame = (other: { file?: string }): boolean => other.file === file;
      const sameAs = known.find(isSame)?.knownId ?? claims.find(isSame)?.id;
      return sameAs === id ? "confirmed" : { verdict: "duplicate", sameAs, evidence: "The same problem." };
    },
  };
}

function ourScript(problems: readonly Problem[]): Script {
  const cast = castFor(problems);
  return (request) => {
    const job = jobIn(request);
    if (job.role === "warm") return { ...EACH_REPLY, ...warmingReply(request) };
    if (job.role !== "finder" && job.role !== "checker")
      throw new Error(`The review made a request that has no scripted answer:\n${job.brief}`);
    if (stepOf(request) > 0) return { ...EACH_REPLY, calls: [structured(answerTo(job, cast) ?? {})] };
    const files = job.role === "finder" ? job.files : job.claims.map(({ file }) => file);
    return {
      ...EACH_REPLY,
      calls: [read(fileToRead(files, problems))],
    };
  };
}

interface Version {
  /** What `dsh plugin add` installs, if not this working tree. */
  readonly plugin?: string;
  readonly line: string;
  readonly filesRead?: RegExp;
  script(problems: readonly Problem[]): Script;
}

const PRESENT: Version = {
  line: "/ultracode-run review --base HEAD^",
  filesRead: /Read (\d+) of/,
  script: ourScript,
};

async function pluginPrice(
  commit: string,
  cache: ModelOptions["cache"],
  version = PRESENT,
): Promise<Figures> {
  await using model = await startModel(() => "", { cache });
  await using dsh = await Dsh.create({
    model,
    plugin: version.plugin,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
  });
  checkOut(commit, dsh.workspace);
  const problems = problemsIn(dsh.workspace);
  model.script = version.script(problems);
  const { code, stdout, stderr } = await dsh.headless(version.line);
  if (code !== 0) throw new Error(`The review ended with code ${code}:\n${stdout}\n${stderr}`);
  return figuresOf(model.requests, stdout, problems, version.filesRead);
}

async function peerPrice(commit: string, cache: ModelOptions["cache"]): Promise<Figures> {
  const folder = await mkdtemp(join(tmpdir(), "dsh-ultracode-"));
  try {
    checkOut(commit, folder);
    const problems = problemsIn(folder);
    const { requests, stdout } = await peerReview(folder, problems, cache);
    return figuresOf(requests, stdout, problems, /(\d+) file\(s\) reviewed/);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const earlierPrice = async (commit: string): Promise<Figures> =>
  pluginPrice(commit, "best", { plugin: await earlierPackage(), line: EARLIER_LINE, script: earlierScript });

/** The rows of one commit. */
export const priceOf = (commit: string): Record<string, () => Promise<Figures>> => ({
  [PEER]: () => peerPrice(commit, "best"),
  [OURS]: () => pluginPrice(commit, "best"),
  [strictly(PEER)]: () => peerPrice(commit, "strict"),
  [strictly(OURS)]: () => pluginPrice(commit, "strict"),
});
