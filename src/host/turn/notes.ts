/** What the models of both modes are told about limits and about the agents of the session. */
import { join } from "node:path";
import { listPatches } from "../access/sentences.ts";
import { roomFor } from "../harness/context-room.ts";
import { type Cause, describeCause, isComplete, REPORT_FILE, TOOLS } from "../protocol.ts";
import { quoteResults } from "../run/fit.ts";
import type { AgentTree } from "../agents/tree.ts";
import { patchText } from "../agents/member-copy.ts";
import { storedResult } from "../agents/member-files.ts";
import type { Member } from "../agents/member.ts";
import { describeMember } from "../agents/outcomes.ts";
import { listOf, takeReceipt } from "../run/receipt.ts";

const MAX_ROSTER = 100;
const MAX_EARLIER_RESULTS = 5;

export const ASK_AGAIN =
  "Your reply had no text, so you have handed back nothing. Give your answer now, as text.";

/** Why a start or a wake is refused, and what to do instead. */
export function refusalText(cause: Cause): string {
  return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}

export function limitText(cause: Cause): string {
  return `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
}

/** The paths of each child's results for the tasks before its latest, in any run, oldest first. */
function earlierResults({ runs, members }: AgentTree): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const run of runs) {
    for (const { id, kind, earlierFiles = [], file } of run.rows) {
      const files = members.get(id)?.run === run ? earlierFiles : [...earlierFiles, file];
      const readable = kind === "child" ? files.flatMap((name) => run.folder.readablePath(name) ?? []) : [];
      paths.set(id, [...(paths.get(id) ?? []), ...readable]);
    }
  }
  return paths;
}

function rosterLine(member: Member, ultra: boolean, earlier: readonly string[] = []): string {
  const { row, run } = member;
  const path = run.folder.readablePath(row.file);
  const before =
    earlier.length > 0 ? `\n  Its earlier results: ${listOf(earlier, MAX_EARLIER_RESULTS, "en", " , ")}` : "";
  return `- ${describeMember({ ...row, cause: undefined })}${ultra ? "" : `, id ${row.id}`}${path ? `, result in ${path}` : ""}${row.patch ? `. ${patchText(member)}` : ""}${before}`;
}

/** Returns, once, the results of workflow agents that the root was never given, each with the task that it answers. */
function takeKeptResults(tree: AgentTree, heading: string, room: number): string[] {
  const { root, host, records } = tree;
  records.flush();
  const kept = host.stored.kept(root.agent).filter((record) => record.root === root.id);
  if (kept.length > 0) records.add({ type: "handed", root: root.id });
  const results = kept.map(({ name, task, at, text }) => ({
    ...storedResult(tree, at, text),
    name: task === undefined || task === name ? name : `${name}, asked ${JSON.stringify(task)}`,
  }));
  return quoteResults(heading, results, room, tree.run?.reportPath);
}

/** The patches that the last run's workflow agents left, if a workflow was broken off before it could name them. */
function patchesLeft({ run }: AgentTree): string[] {
  if (!run?.row.workflows?.some(({ state }) => state === "interrupted")) return [];
  const patches = run.rows.flatMap(({ kind, name, patch, changed, state }) =>
    kind === "workflow" && patch ? [{ name, path: run.folder.pathOf(patch), changed, state }] : [],
  );
  return listPatches(patches, run.reportPath);
}

/** A fork inherits neither agents nor unread results, so it is told where an incomplete run's results are. */
function resultsBeforeFork({ root, host }: AgentTree): string[] {
  const { root: owner, run, members } = host.stored.run(root.agent);
  if (owner === root.id || !run?.folder || isComplete(run, members)) return [];
  return [
    `This session is a fork. The agents from before it belong to the original session, and cannot be continued or reused here. Before you redo their work, read their finished results, which this report links to: ${join(run.folder, REPORT_FILE)}`,
  ];
}

/** Lists the session's agents, once, for a root whose context may no longer have them. It is empty if none is due. */
export function takeRoster(tree: AgentTree, ultra: boolean): string {
  const { root, named } = tree;
  if (!root.pay("roster")) return "";
  const children = [...named.values()].toReversed();
  const earlier = earlierResults(tree);
  const listed = children.map((member, index) =>
    index < MAX_ROSTER ? rosterLine(member, ultra, earlier.get(member.id)) : "",
  );
  const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
  const heading =
    "These workflow agents had finished before their workflow was broken off. Do not redo their work:";
  return [
    ...(children.length > 0 ? ["Your agents, newest first:", listOf(listed, MAX_ROSTER, "en", "\n")] : []),
    ...(children.length > 0 && ultra ? [advice] : []),
    ...(root.isOwed("receipt") ? takeReceipt(root) : []),
    ...resultsBeforeFork(tree),
    ...patchesLeft(tree),
    ...takeKeptResults(tree, heading, roomFor(root.agent, "message")),
  ].join("\n");
}
