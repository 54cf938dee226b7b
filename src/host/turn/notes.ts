/** What an agent is told in a step, for each reason that is pending: dropped messages, the roster, and limits. */
import { join } from "node:path";
import { describePatch, listPatches } from "../access/sentences.ts";
import { Member } from "../agents/member.ts";
import { isTask, sourceOf } from "../agents/messages.ts";
import type { NoteReason } from "../agents/tree-agent.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";
import { roomFor } from "../harness/context-room.ts";
import { firstIdOf } from "../harness/internals/notices.ts";
import type { Note } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { type Cause, describeCause, REPORT_FILE, TOOLS } from "../protocol.ts";
import { quoteResults } from "../run/fit.ts";
import { describeMember, receiptOf } from "../run/receipt.ts";
import { resultLabel, storedResult } from "../run/results.ts";
import { summarize } from "../run/summary.ts";
import { listOf } from "../text/receipt.ts";
import { mergeNote, takeAppliedNote } from "./patch-notes.ts";

const MAX_ROSTER = 100;
const MAX_EARLIER_RESULTS = 5;

/** Returns the receipt for the members below an agent, which counts as given from now on. */
export function takeReceipt({ tree, self }: InTree): string[] {
  const run = tree.runs.at(-1)?.row;
  self.isReceiptDue = false;
  if (run === undefined) return [];
  const members = tree.latestBelow(self).map(({ row }) => row);
  // To the model that reads this, the run is over when no member is at work, although its own turn goes on.
  const endedAt = run.endedAt ?? (tree.atWork ? undefined : Date.now());
  return receiptOf(summarize({ run: { ...run, endedAt, answer: undefined }, members }), "en");
}

/** The messages that a cancel or a restart took out of the inbox before the model read them. */
export function droppedMessages(at: InTree, agent: Agent, claimed: readonly UserMessage[]): UserMessage[] {
  const present = new Set([...claimed, ...at.self.pending].map(firstIdOf));
  // The person can delete what is queued for the root, so only a member gets its tasks back.
  const wanted = (message: UserMessage): boolean =>
    sourceOf(at, message) !== undefined || (at.self instanceof Member && isTask(at, message));
  return at.tree.host.stored
    .unread(agent)
    .filter((message) => !present.has(firstIdOf(message)) && wanted(message));
}

/** The paths of a child's results for the tasks before its latest, in any run, oldest first. */
function earlierResults({ runs }: AgentTree, child: Member): string[] {
  return runs.flatMap((run) => {
    const { earlierFiles = [], file } = run.members.find(({ id }) => id === child.id) ?? {};
    const files = child.run === run ? earlierFiles : [...earlierFiles, file];
    return files.flatMap((name) => run.folder.readablePath(name) ?? []);
  });
}

function isApplied({ runs }: AgentTree, { id }: Member): boolean {
  const rows = runs.flatMap(({ row }) => row.patches?.rows ?? []);
  return rows.findLast((patch) => patch.id === id)?.state === "present";
}

function childLine(tree: AgentTree, child: Member, ultra: boolean): string {
  const { row, run } = child;
  const path = run.folder.readablePath(row.file);
  const earlier = listOf(earlierResults(tree, child), MAX_EARLIER_RESULTS, "en", " , ");
  return [
    `- ${describeMember({ ...row, cause: undefined })}`,
    ultra ? "" : `, id ${row.id}`,
    path ? `, result in ${path}` : "",
    row.patch
      ? `. ${isApplied(tree, child) ? "Its patch is in the checkout." : describePatch(row, run.folder.path)}`
      : "",
    earlier && `\n  Its earlier results: ${earlier}`,
  ].join("");
}

/** Returns, once, the results of workflow agents that the root was never given, each with the task that it answers. */
function takeKeptResults({ root, host, records, runs }: AgentTree): string[] {
  records.flush();
  const kept = host.stored.kept(root.agent).filter((record) => record.root === root.id);
  if (kept.length > 0) records.add({ type: "handed", root: root.id });
  const results = kept.map(({ name, task, at, text }) => ({
    ...storedResult(runs, at, text),
    name: resultLabel(name, task),
  }));
  const heading =
    "These workflow agents had finished before their workflow was broken off. Do not redo their work:";
  return quoteResults(heading, results, roomFor(root.agent, "message"), runs.at(-1)?.reportPath);
}

/** The patches that the last run's workflow agents left, if a workflow was broken off before it could name them. */
function patchesLeft({ runs }: AgentTree): string[] {
  const run = runs.at(-1);
  if (!run?.row.workflows?.some(({ state }) => state === "interrupted")) return [];
  const agents = run.members.filter(({ kind }) => kind === "workflow");
  return listPatches(agents, run.folder.path);
}

/** A fork inherits neither agents nor unread results, so it is told where an incomplete run's results are. */
function resultsBeforeFork({ root, host }: AgentTree): string[] {
  const { root: owner, run, members } = host.stored.run(root.agent);
  if (owner === root.id || !run?.folder || summarize({ run, members }).isComplete) return [];
  return [
    `This session is a fork. The agents from before it belong to the original session, and cannot be continued or reused here. Before you redo their work, read their finished results, which this report links to: ${join(run.folder, REPORT_FILE)}`,
  ];
}

/** Lists the session's agents and what they left, for a root that may not know of them. */
function takeRoster(tree: AgentTree, ultra: boolean): string {
  const children = tree.children.toReversed();
  const listed = children.map((child, index) => (index < MAX_ROSTER ? childLine(tree, child, ultra) : ""));
  const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
  return [
    ...(children.length > 0 ? ["Your agents, newest first:", listOf(listed, MAX_ROSTER, "en", "\n")] : []),
    ...(children.length > 0 && ultra ? [advice] : []),
    ...(tree.root.isReceiptDue ? takeReceipt({ tree, self: tree.root }) : []),
    ...resultsBeforeFork(tree),
    ...patchesLeft(tree),
    ...takeKeptResults(tree),
  ].join("\n");
}

export function limitNote({ host }: AgentTree, cause: Cause, text: string): Note {
  return {
    tag: "limit",
    text,
    summary: `${host.say().rows.limit}: ${describeCause(cause, host.language())}`,
  };
}

/** The root's notes for the reasons that are due. */
export function rootNotes(tree: AgentTree, due: ReadonlySet<NoteReason>, ultra: boolean): Note[] {
  const roster = (due.has("contextLost") || due.has("runStopped")) && takeRoster(tree, ultra);
  const limits = (tree.current?.row.limits ?? []).filter(({ code }) => due.has(`limit:${code}`));
  const limitText = (cause: Cause): string =>
    `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
  return [
    ...(roster ? [{ tag: "roster", text: roster, summary: tree.host.say().rows.roster }] : []),
    ...takeAppliedNote(tree),
    ...(due.has("patchesToMerge") ? mergeNote(tree) : []),
    ...limits.map((cause) => limitNote(tree, cause, limitText(cause))),
  ];
}
