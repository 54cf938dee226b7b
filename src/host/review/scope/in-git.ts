/** Surveys a workspace that Git tracks. The number of Git processes does not depend on the number of files. */
import { isAscii } from "node:buffer";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Change, SUBMODULE, type Version } from "../../git/changes.ts";
import type { Checkout } from "../../git/checkout.ts";
import { decodeName, encodeName, GitError, type RawName } from "../../git/git.ts";
import { branchOf, commitOf } from "../../git/history.ts";
import { Scratch } from "../../git/scratch.ts";
import { readSettings } from "../../git/settings.ts";
import type { SkipReason } from "../../text/scope.ts";
import type { FileChange, Hunk } from "../change.ts";
import { longDigestOf } from "../digest.ts";
import { Refusal } from "../refusal.ts";
import { commandLine, type Comparison, comparisonOf } from "./comparison.ts";
import { decode, encodingOf, isUtf16 } from "./encoding.ts";
import { hunksBetween, hunksOfPatch, replacement } from "./hunks.ts";
import {
  ATTRIBUTES,
  checkSize,
  flagOf,
  isBinary,
  looksGenerated,
  MAX_FILE_BYTES,
  reasonByName,
} from "./skip.ts";
import { restorableOf } from "./restore.ts";
import { stageCommit, stageWorkingFiles } from "./staging.ts";
import { reasonToList, submodulesIn } from "./submodules.ts";
import { RULES_FILE, skippedFiles, type Survey, type SurveyRequest } from "./survey.ts";
import { LINK } from "../../git/folder-files.ts";

/** How much content is in memory at a time. */
const BATCH_BYTES = 16_000_000;
const RULE_FILE = /(?:^|\/)(?:AGENTS\.md|REVIEW\.md|\.dsh\/review-dismissed\.json)$/;

/** Its names are from the workspace. */
interface Entry extends Change {
  readonly path: string;
  /** Whether a marker in its text may skip it. */
  readonly heedsMarker?: boolean;
}

/** A file that is to be read. Either Git compares `from` and `to`, or it has its hunks already. */
interface Kept extends Partial<Pick<Change, "from" | "to">> {
  readonly entry: Entry;
  readonly encoding?: string;
  readonly hunks?: readonly Hunk[];
}

const blobOf = (file: Version | undefined): Version | undefined =>
  file?.mode === SUBMODULE ? undefined : file;
const idsOf = ({ from, to }: Entry): string[] => [from, to].flatMap((file) => blobOf(file)?.id ?? []);

function* batchesOf(entries: readonly Entry[], sizeOf: (entry: Entry) => number): Generator<Entry[]> {
  let [batch, bytes]: [Entry[], number] = [[], 0];
  for (const entry of entries) {
    batch.push(entry);
    if ((bytes += sizeOf(entry)) < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function judgeContent(
  entry: Entry,
  contents: ReadonlyMap<string, Buffer | undefined>,
): Promise<Kept | SkipReason> {
  const { path, from, to } = entry;
  const [before, after] = [from, to].map((file) => file && contents.get(file.id));
  const content = after ?? before;
  if (content && isBinary(path, content)) return "binary";
  if (content && entry.heedsMarker && looksGenerated(path, content)) return "generated";
  const wasText = before !== undefined && !isBinary(path, before);
  const isSubmodule = from?.mode === SUBMODULE || to?.mode === SUBMODULE;
  if (!isSubmodule && ![before, after].some((each) => each && isUtf16(each))) {
    // Plain ASCII fits whichever encoding the file had before.
    const encoding = encodingOf(wasText && isAscii(content!) ? before : content!);
    return { entry, from: wasText ? from : undefined, to, encoding };
  }
  const textOf = (file: Version | undefined, bytes: Buffer | undefined): string =>
    file?.mode === SUBMODULE ? `Subproject commit ${file.id}\n` : bytes ? decode(bytes) : "";
  const texts = [textOf(from, wasText ? before : undefined), textOf(to, after)] as const;
  return { entry, hunks: texts.includes("") ? replacement(...texts) : await hunksBetween(...texts) };
}

/** Reads the content of these files, and adds those that it rules out to `skipped`. */
async function judgeContents(
  scratch: Scratch,
  entries: readonly Entry[],
  skipped: Map<string, SkipReason>,
): Promise<Kept[]> {
  const sizes = await scratch.sizes(entries.flatMap(idsOf));
  const sizeOf = (entry: Entry): number => Math.max(0, ...idsOf(entry).map((id) => sizes.get(id) ?? NaN));
  const missing = entries.find((entry) => Number.isNaN(sizeOf(entry)));
  if (missing) throw new GitError(`the content of ${JSON.stringify(missing.path)} is missing`);
  for (const entry of entries) if (sizeOf(entry) > MAX_FILE_BYTES) skipped.set(entry.path, "too large");

  const kept: Kept[] = [];
  for (const batch of batchesOf(
    entries.filter(({ path }) => !skipped.has(path)),
    sizeOf,
  )) {
    const ids = batch.flatMap(idsOf);
    const contents = new Map((await scratch.contents(ids)).map((content, row) => [ids[row]!, content]));
    for (const entry of batch) {
      const judged = await setImmediate(await judgeContent(entry, contents));
      if (typeof judged === "string") skipped.set(entry.path, judged);
      else checkSize(kept.push(judged), 0);
    }
  }
  return kept;
}

function remarkOn({ from, to }: Entry): string | undefined {
  if (from?.mode === LINK && to && to.mode !== LINK) return "was a symbolic link";
  if ((to ?? from)?.mode === LINK) return "symbolic link";
  if (!from || !to || from.mode === to.mode) return undefined;
  return `mode changed from ${from.mode} to ${to.mode}`;
}

function kindOf({ from, to, oldName }: Entry): FileChange["kind"] {
  if ((to ?? from)?.mode === SUBMODULE) return "submodule";
  if (oldName !== undefined) return "renamed";
  return from && to ? "modified" : to ? "added" : "deleted";
}

async function fileChanges(
  scratch: Scratch,
  kept: readonly Kept[],
  { scope }: SurveyRequest,
): Promise<FileChange[]> {
  const compared = await scratch.compare(kept.map(({ from, to }) => ({ from, to })));
  const otherLines = kept
    .flatMap(({ hunks = [] }) => hunks)
    .reduce((sum, { lines }) => sum + lines.length, 0);
  checkSize(kept.length, compared.lines + otherLines);
  const patches = await compared.patches();
  const files: FileChange[] = [];
  for (const [row, { entry, encoding, hunks = [] }] of kept.entries()) {
    const patch = patches.get(row);
    const oldPath = entry.oldName && decodeName(entry.oldName);
    const remark = remarkOn(entry);
    files.push({
      path: entry.path,
      kind: scope.all ? "whole" : kindOf(entry),
      ...(oldPath && { oldPath }),
      ...(remark && { remark }),
      hunks: patch ? await setImmediate(await hunksOfPatch(decode(patch, encoding))) : hunks,
      digest: longDigestOf(oldPath, entry.from, entry.to),
    });
  }
  return files;
}

async function survey(
  scratch: Scratch,
  checkout: Checkout,
  { base, head }: Comparison,
  request: SurveyRequest,
): Promise<Survey> {
  const { scope, paths, isGate } = request;
  const { prefix } = checkout;
  const state = await (scope.commit
    ? stageCommit(scratch, head!)
    : stageWorkingFiles(scratch, checkout, request.isOwn, { keepsContent: true }));
  const { tree, code, leftOut } = state;
  const from = base?.commit ?? (await scratch.emptyTree());
  const start = encodeName(prefix);
  const everything = await scratch.staged();
  const staged = everything.filter(({ name }) => name.startsWith(start));
  const names = new Map<string, RawName>();
  for (const { name } of staged) names.set(decodeName(name.slice(start.length)), name.slice(start.length));
  const changes = await scratch.changes(
    "diff-tree",
    "-r",
    "-M",
    "-l1000",
    `--relative=${prefix}`,
    from,
    tree,
  );
  const pathsOf = ({ name, oldName }: Change): string[] => [name, oldName ?? name].map(decodeName);
  paths.expectIn([...names.keys(), ...Array.from(leftOut.keys(), decodeName), ...changes.flatMap(pathsOf)]);

  const skipped = new Map<string, SkipReason>();
  for (const [name, reason] of leftOut)
    if (paths.covers(decodeName(name))) skipped.set(decodeName(name), reason);
  for (const submodule of scope.commit || scope.all ? [] : submodulesIn(staged)) {
    const path = `${submodule.slice(prefix.length)}/`;
    const reason = paths.covers(path) && (await reasonToList(join(checkout.top, submodule), request));
    if (reason) skipped.set(path, reason);
  }
  const covered = changes.filter((change) => !leftOut.has(change.name) && pathsOf(change).some(paths.covers));
  // With `--all` there is no base to take rules from, and the last commit stands in for it.
  const ruling = isGate ? (scope.all && head) || from : tree;
  const attributes = await scratch.attributes(
    covered.map(({ name }) => start + name),
    ATTRIBUTES,
    ruling === tree ? undefined : ruling,
  );
  const entries = covered.flatMap((change, row): Entry[] => {
    const path = decodeName(change.name);
    const reason =
      scope.all && change.to?.mode === SUBMODULE ? "repository" : reasonByName(path, attributes[row]);
    if (reason) skipped.set(path, reason);
    const heedsMarker = !isGate && flagOf(attributes[row]!["linguist-generated"]) !== false;
    return reason ? [] : [{ ...change, path, heedsMarker }];
  });
  const files = await fileChanges(scratch, await judgeContents(scratch, entries, skipped), request);

  const mayHaveRules = isGate || prefix !== "" || names.has(RULES_FILE);
  const places = [prefix, ""].map((folder) => `${ruling}:${folder}${RULES_FILE}`);
  const rules = mayHaveRules ? (await scratch.contents(places)).find(Boolean) : undefined;
  const edited = isGate && base ? await scratch.changes("diff-tree", "-r", from, tree) : [];
  const ruleEdits = edited.map(({ name }) => decodeName(name)).filter((path) => RULE_FILE.test(path));
  for (const [path, reason] of skipped) if (reason === "secret") names.delete(path);
  return {
    base,
    head,
    files,
    skipped: skippedFiles(skipped),
    rules: rules && decode(rules),
    ...(ruleEdits.length > 0 && { ruleEdits }),
    code,
    names,
    secrets: [...leftOut].flatMap(([name, reason]) => (reason === "secret" ? name : [])),
    restorable: await restorableOf(scratch, state, everything),
  };
}

export async function surveyInGit(checkout: Checkout, request: SurveyRequest): Promise<Survey> {
  const [checkedOut, branch] = [await commitOf(checkout.top, "HEAD"), await branchOf(checkout.top)];
  const comparison = await comparisonOf(checkout.top, checkedOut, request.scope);
  try {
    const found = await Scratch.use(checkout, request, (scratch) =>
      survey(scratch, checkout, comparison, request),
    );
    return { ...found, branch, checkedOut };
  } catch (error) {
    const isPartial = (await readSettings(checkout.top)).keys().some((key) => key.endsWith(".promisor"));
    if (!(error instanceof GitError && isPartial)) throw error;
    // Git fetches what a partial clone lacks when a command needs it.
    const { base, head = "HEAD" } = comparison;
    const empty = await Scratch.use(checkout, request, (scratch) => scratch.emptyTree());
    const command = commandLine("git", "diff", "--shortstat", base?.commit ?? empty, head);
    throw new Refusal((say) => [say.lostInPartial, say.fetchWith(command)]);
  }
}

export const codeInGit = (checkout: Checkout, request: SurveyRequest): Promise<string> =>
  Scratch.use(
    checkout,
    request,
    async (scratch) => (await stageWorkingFiles(scratch, checkout, request.isOwn)).code,
  );

/** Whether the workspace has every file of the commit as it is there. It may have others too. */
export const hasFilesOf = (checkout: Checkout, commit: string, request: SurveyRequest): Promise<boolean> =>
  Scratch.use(checkout, request, async (scratch) => {
    const { tree } = await stageWorkingFiles(scratch, checkout, request.isOwn);
    const changes = await scratch.changes("diff-tree", "-r", `--relative=${checkout.prefix}`, commit, tree);
    return changes.every(({ from }) => from === undefined);
  });
