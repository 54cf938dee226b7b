/** Surveys a folder that Git does not track. It needs no Git, and every file counts as untracked. */
import type { Stats } from "node:fs";
import { lstat, readdir, readFile, readlink } from "node:fs/promises";
import { forEachFile } from "../../git/checkout.ts";
import { locate, decodeName, type RawName } from "../../git/git.ts";
import { DISMISSALS_FILE } from "../../text/dismissals.ts";
import type { SkipReason } from "../../text/scope.ts";
import type { FileChange } from "../change.ts";
import { longDigestOf } from "../digest.ts";
import { decode } from "./encoding.ts";
import { linesOf, replacement } from "./hunks.ts";
import {
  checkSize,
  isBinary,
  isNamedLikeSecret,
  looksGenerated,
  MAX_FILE_BYTES,
  reasonByName,
  vendoredFolderOf,
} from "./skip.ts";
import { RULES_FILE, skippedFiles, type Survey, type SurveyRequest } from "./survey.ts";

interface Entry {
  readonly name: RawName;
  readonly path: string;
  /** A folder that was not entered has none, and its path ends in a slash. */
  readonly stats?: Stats;
}

async function walk(folder: string, { isOwn, signal }: SurveyRequest): Promise<Entry[]> {
  const entries: Entry[] = [];
  const folders: RawName[] = [""];
  for (const parent of folders) {
    signal.throwIfAborted();
    const names = await readdir(locate(folder, parent), "latin1").catch(() => undefined);
    if (names === undefined) entries.push({ name: parent, path: decodeName(parent) });
    await forEachFile(names?.filter((name) => !/^\.(?:git|hg|svn)$/.test(name)) ?? [], async (own) => {
      const stats = await lstat(locate(folder, parent + own)).catch(() => undefined);
      const name = parent + own + (stats?.isDirectory() ? "/" : "");
      const path = decodeName(name);
      if (stats === undefined || isOwn(path)) return;
      if (stats.isFile() || stats.isSymbolicLink()) entries.push({ name, path, stats });
      else if (vendoredFolderOf(path)) entries.push({ name, path });
      else if (stats.isDirectory()) folders.push(name);
    });
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** By sizes and times, because a narrow review of a large folder must not read all of it. */
const codeOf = (entries: readonly Entry[]): string =>
  longDigestOf(
    entries.flatMap(({ name, stats }) =>
      stats && name !== DISMISSALS_FILE ? [name, stats.size, stats.mtimeMs] : [],
    ),
  );

export const codeOutsideGit = async (folder: string, request: SurveyRequest): Promise<string> =>
  codeOf(await walk(folder, request));

async function contentOf(
  folder: string,
  { name, path, stats }: Entry,
  isGate: boolean,
): Promise<Buffer | SkipReason> {
  const reason = isNamedLikeSecret(path) ? "secret" : reasonByName(path);
  if (reason || !stats) return reason ?? "unreadable";
  if (stats.size > MAX_FILE_BYTES) return "too large";
  const file = locate(folder, name);
  const content = await (stats.isFile() ? readFile(file) : readlink(file, "buffer")).catch(() => undefined);
  if (content === undefined) return "unreadable";
  if (isBinary(path, content)) return "binary";
  return !isGate && looksGenerated(path, content) ? "generated" : content;
}

export async function surveyOutsideGit(folder: string, request: SurveyRequest): Promise<Survey> {
  const { paths, signal } = request;
  const entries = await walk(folder, request);
  paths.expectIn(entries.map(({ path }) => path));
  const files: FileChange[] = [];
  const skipped = new Map<string, SkipReason>();
  let lines = 0;
  for (const entry of entries.filter(({ path }) => paths.covers(path))) {
    signal.throwIfAborted();
    const content = await contentOf(folder, entry, request.isGate);
    if (typeof content === "string") {
      skipped.set(entry.path, content);
      continue;
    }
    const text = decode(content);
    checkSize(files.length + 1, (lines += linesOf(text).length));
    files.push({
      path: entry.path,
      kind: "whole",
      ...(entry.stats?.isSymbolicLink() && { remark: "symbolic link" }),
      hunks: replacement("", text),
      digest: longDigestOf(text),
    });
  }
  const readable = entries.filter(({ path, stats }) => stats && !isNamedLikeSecret(path));
  const rulesFile = readable.find(({ path, stats }) => path === RULES_FILE && stats?.isFile());
  return {
    files,
    skipped: skippedFiles(skipped),
    rules: rulesFile && (await readFile(locate(folder, RULES_FILE)).then(decode, () => undefined)),
    code: codeOf(entries),
    names: new Map(readable.map(({ path, name }) => [path, name])),
    secrets: [],
  };
}
