/** What one review is known by in the memory, and where that memory is. */
import { basename, dirname, join } from "node:path";
import { fileNameOf } from "../../run/folder.ts";
import type { Change } from "../change.ts";
import { digestOf } from "../digest.ts";
import type { ReviewRequest } from "../request.ts";
import type { Origin } from "./format.ts";

const FOLDER = "reviews";

/** What a review takes from its workflow. A preview has the same without one. */
export interface Circumstances {
  readonly model: string | undefined;
  /** It is the same for a workflow and its resumes. */
  readonly taskId: string;
  /** The person has typed `resume fresh`. */
  readonly isFresh: boolean;
  readonly workspace: { readonly folder: string; readonly runsDir: string };
}

export interface Identity {
  readonly origin: Origin;
  readonly terms: string;
  readonly depth: ReviewRequest["depth"];
  readonly code: string;
  /** Only what this review itself has done counts, which is what its Resume finds. */
  readonly isFresh: boolean;
  /** The same for the reading of files alone. Unless it is also fresh, earlier verdicts and proofs still count. */
  readonly readsAll: boolean;
}

export function identityOf(given: Circumstances, request: ReviewRequest, change: Change): Identity {
  const { task, angles, depth, scope, fresh } = request;
  const isFresh = fresh || given.isFresh;
  return {
    origin: {
      // One script may ask for several reviews.
      id: digestOf([given.taskId, request]),
      base: change.base,
      isUncommitted: scope.uncommitted || undefined,
      paths: scope.paths.length > 0 ? digestOf(scope.paths.toSorted()) : undefined,
    },
    terms: digestOf([task, angles, change.rules, given.model, change.base?.commit]),
    depth,
    code: change.code ?? digestOf([change.base?.commit, change.files.map(({ digest }) => digest)]),
    isFresh,
    readsAll: isFresh,
  };
}

/** The digest keeps apart the names that a file system would take for one. */
const nameFor = (words: string, key: unknown): string => `${fileNameOf(words)}-${digestOf(key).slice(0, 12)}`;

/** The folder of a branch's memory. A CI job checks out a commit, and names its branch or pull request in a variable. */
export function folderOfBranch(
  runsDir: string,
  { repository, prefix, branch, head }: Pick<Change, "repository" | "prefix" | "branch" | "head">,
): string {
  const { GITHUB_REF, CI_COMMIT_REF_NAME } = process.env;
  const name = branch ?? (head && (GITHUB_REF || CI_COMMIT_REF_NAME || head)) ?? "files";
  const project = basename(basename(repository) === ".git" ? dirname(repository) : repository);
  return join(runsDir, FOLDER, nameFor(project, repository), nameFor(name, [name, prefix]));
}

/** The folder of a memory that serves only one review and its Resume. */
export const folderOfReview = (runsDir: string, { id }: Pick<Origin, "id">): string =>
  join(runsDir, FOLDER, "single", id);

export const fileOfWords = (runsDir: string, key: unknown): string =>
  join(runsDir, FOLDER, "words", `${digestOf(key)}.json`);
