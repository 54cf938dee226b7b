/** `/ultracode-run dismiss`, which hides the receipt, and `dismiss <id> [reason]`, which dismisses a finding. */
import { foldersOf } from "../harness/internals/move.ts";
import type { CommandResult } from "../harness/types.ts";
import { readEntries, UnusableDismissals } from "../review/dismissals/file.ts";
import { dismiss } from "../review/dismissals/index.ts";
import { noteDismissals } from "../review/dismissals/marker.ts";
import type { StoredFinding } from "../review/findings/finding.ts";
import { UnusableFile } from "../review/memory/file.ts";
import { folderOfCheckedOut, rememberedFindings } from "../review/memory/last.ts";
import { placeOf } from "../review/outputs/wording.ts";
import { withoutCredentials } from "../text/credentials.ts";
import { DISMISSAL_STRINGS } from "../text/dismissals.ts";
import { messageOf, oneLine, plain } from "../text/format.ts";
import { REVIEW_VIEWS } from "../text/review-views.ts";
import { refusal, success } from "./answer.ts";
import { isFiller } from "./control-words.ts";
import type { AtRoot } from "./plugin.ts";

const MAX_LINE_CHARS = 200;
/** An id in either width, with the marks that it may be pasted with. */
const LEADING_ID =
  /^(?:[\s\p{P}\p{Cf}`<]|and\b|和)*((?:[a-zａ-ｚ][\d０-９]){3})(?![a-z\d])[\p{Pe}\p{Pf}\p{Cf}`"'>*]*/iu;

function readIds(text: string): { ids: string[]; reason: string } {
  const ids = new Set<string>();
  let rest = text;
  for (let match; (match = LEADING_ID.exec(rest)); rest = rest.slice(match[0].length))
    ids.add(plain(match[1]!));
  const words = rest.replace(/^[\s,:;.，、：；。]*(?:--reason[=\s]|[-–—]+\s)?/u, "").trim();
  return { ids: [...ids], reason: words.replace(/^["“'‘]([^"“”]*)["”'’]$/u, "$1") };
}

function hideReceipt({ trees, root, say }: AtRoot): CommandResult {
  const tree = trees.of(root);
  if (tree?.atWork) return refusal(say.stillAtWork);
  tree?.runs.at(-1)?.update({ dismissed: true });
  return success(say.dismissed);
}

function showInReceipt({ trees, root }: AtRoot, ids: readonly string[]): void {
  const run = trees.of(root)?.runs.at(-1);
  run?.update({ dismissedIds: [...new Set([...(run.row.dismissedIds ?? []), ...ids])] });
}

async function dismissFindings(at: AtRoot, ids: readonly string[], reason: string): Promise<CommandResult> {
  const { host, root } = at;
  const say = DISMISSAL_STRINGS[host.language()];
  const workspace = { folder: foldersOf(root).current, runsDir: host.config().runsDir };
  const { entries, problem } = await readEntries(workspace.folder);
  if (problem) return refusal(say.refused(problem), say.nothingDone);
  const { all } = await rememberedFindings(workspace);

  const findings = new Set<StoredFinding>();
  const lines: string[] = [];
  for (const id of ids) {
    const finding = all.find((one) => [one, ...one.duplicates].some((claim) => claim.id === id));
    if (finding?.list === "refuted" || finding?.list === "fixed") {
      const list = REVIEW_VIEWS[host.language()].headings[finding.list].toLowerCase();
      return refusal(say.notOpen(id, list), say.nothingDone);
    }
    if (!finding && !entries?.has(id)) return refusal(say.unknown(id), say.nothingDone);
    if (finding) findings.add(finding);
    else lines.push(say.already(id));
  }
  if (findings.size === 0) return success(...lines);

  const changed = await dismiss(workspace.folder, [...findings], reason);
  await noteDismissals(await folderOfCheckedOut(workspace));
  showInReceipt(
    at,
    Array.from(findings, ({ id }) => id),
  );
  for (const finding of findings) {
    const words = [placeOf(finding), withoutCredentials(finding.claim)].filter(Boolean).join(" ");
    lines.push(say.dismissed(finding.id, oneLine(words, MAX_LINE_CHARS)));
  }
  return success(...lines, changed.length > 0 && say.codeChanged(changed), say.written);
}

export async function answerDismiss(at: AtRoot, words: string): Promise<CommandResult> {
  if (isFiller(words)) return hideReceipt(at);
  const { harness } = at.host;
  const say = DISMISSAL_STRINGS[at.host.language()];
  const { ids, reason } = readIds(words);
  if (ids.length === 0) return refusal(say.usage, at.say.textNotSent(words));
  if (harness.isPlanning(at.root)) return refusal(say.planning);
  if (harness.isReadOnly(at.root)) return refusal(say.readOnly);
  return dismissFindings(at, ids, reason).catch((error: unknown) => {
    if (error instanceof UnusableDismissals) return refusal(say.refused(error), say.nothingDone);
    if (error instanceof UnusableFile) return refusal(say.noMemory(error.path), say.nothingDone);
    return refusal(say.notWritten(messageOf(error)));
  });
}
