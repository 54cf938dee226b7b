/** Words what the caller of a workflow reads: any error, the receipt, and as much of the results as fits. */
import { listPatches } from "../access/sentences.ts";
import { roomFor } from "../harness/context-room.ts";
import type { Agent } from "../harness/types.ts";
import { fitValue, quoteResults, sizeOf } from "../run/fit.ts";
import { WORKFLOW_NOTES } from "../text/workflow.ts";
import { locationOfResult, resultLabel, storedResult } from "../run/results.ts";
import { costLines, shortfallLines, tally } from "../run/receipt.ts";
import type { EndedAgent } from "./agents.ts";
import type { Runner, WorkflowEnding } from "./runner.ts";

/** The most of the room that goes to the texts of agents that gave the script nothing. */
const UNUSED_TEXT_SHARE = 0.25;
const NULL_WARNING =
  "A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.";
const HOW_TO_RESUME =
  "Finished agents are not run again: a later script gets their results wherever its prompt and options are the same. To run this one again unchanged, use the script `return workflow({ resume: true })`.";

export interface WorkflowReply {
  /** Why the script gave no value, if it did not. */
  readonly error: string | undefined;
  /** All but the return value. A `run_code` program gets the value itself. */
  readonly receipt: string;
  readonly whole: string;
}

function receiptLines({ agents, workflow }: Runner, { summary, reused, notes }: WorkflowEnding): string[] {
  const { run } = workflow;
  const { members, counts, isComplete } = summary;
  const short = members.length - counts.done;
  const handedBack = agents.ended.some(({ result }) => result.outcome === "cut" && result.value !== null);
  const say = WORKFLOW_NOTES.en;
  return [
    short > 0
      ? `INCOMPLETE: ${short} of this workflow's ${members.length} agents did not finish (${tally(summary, "en")}).`
      : `Workflow agents: ${tally(summary, "en")}.`,
    ...shortfallLines(summary, "en"),
    ...(short > 0 ? [NULL_WARNING] : []),
    ...(handedBack ? ["The script got what each cut agent handed back. Those results are partial."] : []),
    ...listPatches(members, run.folder.path),
    ...(reused > 0 ? [say.reused(reused)] : []),
    ...notes.map((note) => note(say)),
    ...(isComplete || counts.done === 0 ? [] : [HOW_TO_RESUME]),
    ...costLines(run.summary, "en"),
  ];
}

function quote(
  { workflow: { run } }: Runner,
  heading: string,
  agents: readonly EndedAgent[],
  room: number,
): string[] {
  const results = agents.map(({ member, task, result }) => {
    const name = resultLabel(member.name, task);
    const partial = result.outcome === "done" ? "" : ` (${result.outcome}, so it may be partial)`;
    return { ...storedResult([run], locationOfResult(member), result.text), name: name + partial };
  });
  return quoteResults(heading, results, room, run.reportPath);
}

/** `listsFinished` is false where the reader is given the finished agents' results in its next step anyway. */
export function replyFor(
  runner: Runner,
  ending: WorkflowEnding,
  reader: Agent,
  listsFinished: boolean,
): WorkflowReply {
  const { outcome, file } = ending;
  const { name, agents, workflow } = runner;
  const lines = receiptLines(runner, ending);
  const withText = agents.ended.filter(({ result }) => result.text !== "");
  const room = roomFor(reader, "tool") - sizeOf(lines.join("\n"));

  if (outcome.type !== "returned") {
    const error =
      outcome.type === "failed"
        ? `workflow "${name}" failed: ${outcome.error}`
        : `workflow "${name}" was stopped.`;
    const kept = withText.filter(({ result }) => listsFinished || result.outcome !== "done");
    const quoted = quote(
      runner,
      "The script returned nothing, but its agents left these results:",
      kept,
      room - sizeOf(error),
    );
    const receipt = [...lines, ...quoted].join("\n");
    return { error, receipt, whole: `Error: ${error}\n${receipt}` };
  }
  const unused = withText.filter(({ result }) => result.value === null);
  const quoted = quote(
    runner,
    "The script got null from these agents, which had written:",
    unused,
    room * UNUSED_TEXT_SHARE,
  );
  const receipt = [...lines, ...quoted].join("\n");
  const count = agents.ended.length;
  const heading = `${receipt}\n\nworkflow "${name}" completed (${count} ${count === 1 ? "agent" : "agents"}).\nReturn value:\n`;
  const left = room + sizeOf(lines.join("\n")) - sizeOf(heading);
  return {
    error: undefined,
    receipt,
    whole: heading + fitValue(outcome.value, () => workflow.run.folder.readablePath(file), left),
  };
}
