/** Works out the change that a review reads: which files, against what, and from where their code is read. */
import { lstat, readFile, readlink, realpath, rm } from "node:fs/promises";
import { posix } from "node:path";
import { type Checkout, findCheckout } from "../../git/checkout.ts";
import { existingFiles } from "../../git/folder-files.ts";
import { GitError, locate, type RawName } from "../../git/git.ts";
import { topOfRepository } from "../../git/paths.ts";
import { allCopiesFolders, isIgnored } from "../../git/places.ts";
import type { BuiltInScope } from "../../workflow/sandbox/built-in.ts";
import type { Snapshot } from "../../workflow/sandbox/messages.ts";
import type { Change, FileChange } from "../change.ts";
import { longDigestOf } from "../digest.ts";
import { Refusal } from "../refusal.ts";
import { hasScope, type ReviewRequest } from "../request.ts";
import { commandLine } from "./comparison.ts";
import { decode } from "./encoding.ts";
import { hunksBetween, replacement } from "./hunks.ts";
import { codeInGit, hasFilesOf, surveyInGit } from "./in-git.ts";
import { codeOutsideGit, surveyOutsideGit } from "./outside-git.ts";
import { isAmong, readPaths } from "./paths.ts";
import { restoreSnapshot } from "./restore.ts";
import { isBinary, MAX_FILE_BYTES } from "./skip.ts";
import { type Survey, type SurveyRequest } from "./survey.ts";

export interface Workspace {
  readonly folder: string;
  readonly runsDir: string;
  /** DSH's home. */
  readonly home: string;
  /** A preview has none. */
  snapshot?: BuiltInScope["workspace"]["snapshot"];
  earlySnapshot?: BuiltInScope["workspace"]["earlySnapshot"];
}

/** There is none if Git is not installed, or the workspace is in no repository, or in one that ignores it. */
export async function checkoutOf(folder: string): Promise<Checkout | undefined> {
  if ((await topOfRepository(folder)) === undefined) return undefined;
  const checkout = await findCheckout(folder).catch((error: unknown) => {
    if (error instanceof GitError && !error.message.includes("not a git repository")) throw error;
  });
  return checkout && (checkout.prefix === "" || !(await isIgnored(folder))) ? checkout : undefined;
}

export interface Surveyed {
  readonly checkout: Checkout | undefined;
  readonly asked: SurveyRequest;
  readonly survey: Survey;
}

/** Throws a `Refusal` if the change cannot be reviewed. */
export async function surveyChange(
  request: ReviewRequest,
  { folder, runsDir, home }: Workspace,
  signal: AbortSignal,
): Promise<Surveyed> {
  const { scope } = request;
  const paths = await readPaths(scope.paths, folder);
  const isOwn = await isAmong([home, runsDir, ...allCopiesFolders({ home, runsDir })], folder);
  const asked = { signal, scope, paths, isOwn, home, isGate: request.failOn !== undefined };
  try {
    const checkout = await checkoutOf(folder);
    const option = (["base", "uncommitted", "commit"] as const).find((field) => scope[field]);
    if (!checkout && option) throw new Refusal((say) => say.needsGit(`--${option}`));
    const survey = await (checkout ? surveyInGit(checkout, asked) : surveyOutsideGit(folder, asked));
    // A gate that has compared a branch with itself must not pass.
    if (asked.isGate && !hasScope(scope) && survey.files.length + survey.skipped.length === 0)
      throw new Refusal((say) => say.nothingToGate(survey.base?.name));
    return { checkout, asked, survey };
  } catch (error) {
    throw error instanceof GitError ? new Refusal((say) => say.gitFailed(error.message)) : error;
  }
}

/** A link is read as its target's name, as Git does, so nothing outside the workspace is ever read. */
async function readText(
  folder: string,
  path: string,
  name: RawName | undefined,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  const file = locate(folder, name);
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return readlink(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
  const content = await readFile(file);
  return isBinary(path, content) ? undefined : decode(content);
}

async function changeBetween(
  path: string,
  before: string | undefined,
  after: string | undefined,
): Promise<FileChange | undefined> {
  if (before === after) return undefined;
  const digest = longDigestOf(before, after);
  if (before !== undefined && after !== undefined)
    return { path, kind: "modified", hunks: await hunksBetween(before, after), digest };
  return {
    path,
    kind: after === undefined ? "deleted" : "added",
    hunks: replacement(before ?? "", after ?? ""),
    digest,
  };
}

interface Shortcuts {
  /** If this says no, no snapshot of the working files is made. */
  readonly needsAgents?: (change: Change) => Promise<boolean>;
  /** What `surveyChange` has just given for the same request. */
  readonly surveyed?: Surveyed | undefined;
  /** In a large checkout, the change is given before its snapshot is whole. */
  readonly startsEarly?: boolean;
}

/** Throws a `Refusal` if the change cannot be reviewed. That comes before the snapshot, which takes longer. */
export async function openChange(
  request: ReviewRequest,
  workspace: Workspace,
  signal: AbortSignal,
  { needsAgents, surveyed, startsEarly }: Shortcuts = {},
): Promise<Change> {
  const first = surveyed ?? (await surveyChange(request, workspace, signal));
  const { checkout } = first;
  const asked = { ...first.asked, signal };
  let { survey } = first;
  const repository = await realpath(checkout?.commonDir ?? workspace.folder);
  const commit = request.scope.commit && survey.head;
  const codeNow = (): Promise<string> =>
    checkout ? codeInGit(checkout, asked) : codeOutsideGit(workspace.folder, asked);

  function changeIn(snapshot: Snapshot | undefined, whole?: Promise<unknown>): Change {
    const { names, secrets: _, restorable: _restorable, ...found } = survey;
    const read = async (path: string): Promise<string | undefined> => {
      await whole;
      // Without a snapshot, a file may be gone by now.
      return readText(snapshot?.cwd ?? workspace.folder, path, names.get(posix.normalize(path))).catch(
        () => undefined,
      );
    };
    return {
      ...found,
      snapshot,
      isEarly: whole !== undefined,
      prefix: checkout?.prefix ?? "",
      repository,
      covers: asked.paths.covers,
      read,
      diffFrom: async (path, earlier) => changeBetween(path, earlier, await read(path)),
      async hasMoved() {
        if (snapshot) return false;
        return commit ? !(await hasFilesOf(checkout!, commit, asked)) : (await codeNow()) !== found.code;
      },
    };
  }

  // The agents can read every file of the snapshot.
  async function removeSecrets({ cwd }: Snapshot): Promise<void> {
    for (const name of await existingFiles(cwd, survey.secrets)) await rm(locate(cwd, name), { force: true });
  }

  const inPlace = changeIn(undefined);
  if (!checkout || (!commit && needsAgents && !(await needsAgents(inPlace)))) return inPlace;
  const { restorable } = survey;
  if (startsEarly && restorable && workspace.earlySnapshot) {
    const early = await workspace.earlySnapshot(async (made) => {
      await restoreSnapshot(checkout, made.top, restorable, asked);
      await removeSecrets(made);
    });
    // A secret that is there already could reach a first request, through a link named AGENTS.md.
    if (early) await removeSecrets(early.snapshot);
    return changeIn(early?.snapshot, early?.whole);
  }
  const snapshot = await workspace.snapshot?.(commit);
  if (snapshot && !commit) {
    // If the person edited a file while it was made, only the snapshot itself can say what it has.
    if ((await codeNow()) !== survey.code)
      survey = await surveyInGit(await findCheckout(snapshot.cwd), asked);
    await removeSecrets(snapshot);
  }
  const isOnCommit = commit && !snapshot && workspace.snapshot !== undefined;
  if (isOnCommit && !(await hasFilesOf(checkout, commit, asked)))
    throw new Refusal((say) => say.commitNotHere(commandLine("git", "switch", "--detach", commit)));
  return changeIn(snapshot);
}
