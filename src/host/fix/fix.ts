/** One fix while it runs. Each of its steps reads this and adds to it. */
import type { FixList } from "../protocol.ts";
import type { Reviewers } from "../review/agents.ts";
import type { Change } from "../review/change.ts";
import type { StoredFinding } from "../review/findings/finding.ts";
import type { Proofs } from "../review/proof/proofs.ts";
import type { StoredProof } from "../review/proof/stored.ts";
import type { FixReason } from "../text/fix.ts";
import type { BuiltInScope } from "../workflow/sandbox/built-in.ts";
import type { Patch, Patches } from "./patches.ts";
import type { Progress } from "./progress.ts";
import type { FixRequest } from "./request.ts";

/** Why a patch does not hold, or why there is none. */
export interface Failure {
  readonly reason: FixReason;
  readonly command?: string;
  readonly output?: string;
}

/** What one fixer has made. It has none of the proofs' files. */
export interface Attempt {
  readonly patch: Patch;
  readonly summary: string;
  readonly testCommand?: string;
}

/** The work on one finding. */
export interface Job {
  finding: StoredFinding;
  /** It has been run on the snapshot. */
  proof?: StoredProof;
  /** The attempt that holds on the snapshot alone, and the path of its patch in the run folder. */
  own?: Attempt & { readonly shown: string };
  /** What goes into the whole: its own attempt, or one that was made on top of the others. */
  merged?: Attempt;
  /** The test commands that its fixers have named. */
  readonly commands: Set<string>;
  /** With `canResume`, a resume would get further with it. */
  outcome: Partial<Failure> & {
    readonly list: FixList;
    readonly summary?: string;
    readonly canResume?: true;
  };
}

type Baseline = "passed" | "failedAlready" | "timedOut";

export interface Fix {
  readonly scope: BuiltInScope;
  readonly request: FixRequest;
  /** It has the snapshot, and no files in scope. */
  readonly change: Change;
  readonly jobs: readonly Job[];
  /** The proofs of the branch's other findings, which may share files with those of the jobs. */
  readonly otherProofs: readonly StoredProof[];
  readonly reviewers: Reviewers;
  readonly proofs: Proofs;
  readonly patches: Patches;
  readonly progress: Progress;
  /** How each test command ends with neither proof nor patch. */
  readonly baselines: Map<string, Baseline>;
  /** The existing tests that the patches in the run folder change. */
  readonly changedTests: Set<string>;
  /** Gives a job its outcome so far, and has it shown. */
  readonly settle: (job: Job, outcome: Job["outcome"]) => void;
}

/** Ends a piece of work that a resume can take further. */
export class Interruption extends Error {
  readonly reason: FixReason;

  constructor(reason: FixReason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

/** Gives nothing if the work is interrupted. These jobs have then failed, and the others go on. */
export async function unlessInterrupted<Result>(
  fix: Fix,
  jobs: readonly Job[],
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    for (const job of jobs)
      fix.settle(job, {
        list: "failed",
        reason: error.reason,
        output: error.message || undefined,
        canResume: true,
      });
    return undefined;
  }
}
