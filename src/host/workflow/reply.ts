/** Words what the caller of a workflow reads: any error, the receipt, and as much of the results as fits. */
import { listPatches } from "../access/sentences.ts";
import { shortfallsOf } from "../run/attempts.ts";
import { fitValue, mark, MARK_BYTES, quoteResults, sizeOf } from "../run/fit.ts";
import { fixLinesWithStep } from "../run/fixes.ts";
import { WORKFLOW_NOTES } from "../text/workflow.ts";
import { locationOfResult, resultLabel, storedResult } from "../run/results.ts";
import { costLines, shortfallLines, swallowedLine, tally, undoneLines } from "../run/receipt.ts";
import { reviewLines } from "../run/reviews.ts";
import type { Run } from "../run/run.ts";
import type { EndedAgent } from "./agents.ts";
import type { Runner, WorkflowEnding } from "./runner.ts";

/** The most of the room that goes to the texts of agents that gave the script nothing. */
const UNUSED_TEXT_SHARE = 0.25;
/** The most that goes to the values of built-in workflows that the script did not return. */
const BUILT_IN_SHARE = 0.5;
const LEFT_RESULTS = "The script returned nothing, but its agents left these results:";
const UNUSED_TEXTS = "The script got null from these agents, which had written:";
const NULL_WARNING =
  "A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.";
const RESULTS_KEPT =
  "Finished agents are not run again: a later script gets their results wherever its prompt and options are the same.";
const HOW_TO_RESUME = "To run this one again unchanged, use the script `return workflow({ resume: true })`.";

export interface WorkflowReply {
  /** Why the script gave no value, if it did not. */
  readonly error?: string;
  /** All but the return value. A `run_code` program gets the value itself. */
  readonly receipt: string;
  readonly whole: string;
}

function receiptLines({ agents, workflow }: Runner, { summary, reused, notes }: WorkflowEnding): string[] {
  const { run } = workflow;
  const { members, counts, isComplete, brokenScripts, resume } = summary;
  const short = members.length - counts.done;
  const handedBack = agents.ended.some(({ result }) => result.outcome === "cut" && result.value !== null);
  const say = WORKFLOW_NOTES.en;
  const { reviews = [], fixes = [] } = run.row.workflows![workflow.number - 1]!;
  return [
    ...reviewLines(reviews, "en"),
    ...fixes.flatMap((fix) => fixLinesWithStep(fix, "en")),
    short > 0
      ? `INCOMPLETE: ${short} of this workflow's ${members.length} agents did not finish (${tally(summary, "en")}).`
      : `Workflow agents: ${tally(summary, "en")}.`,
    ...shortfallLines(summary, "en"),
    ...[
      ...brokenScripts.flatMap((script) => swallowedLine(script, "en")),
      ...undoneLines((summary.run.workflows ?? []).flatMap(shortfallsOf), "en"),
    ].map((line) => `INCOMPLETE: ${line}`),
    ...(short > 0 ? [NULL_WARNING] : []),
    ...(handedBack ? ["The script got what each cut agent handed back. Those results are partial."] : []),
    ...listPatches(members, run.folder.path),
    ...(reused > 0 ? [say.reused(reused)] : []),
    ...notes.map((note) => note(say)),
    ...(isComplete || counts.done === 0
      ? []
      : [resume?.script ? `${RESULTS_KEPT} ${HOW_TO_RESUME}` : RESULTS_KEPT]),
    ...costLines(run.summary, "en"),
  ];
}

/** A review is shortened by what matters least in it, and any other value by its last items. */
function shownValue({ folder, report }: Run, value: unknown, file: string | undefined, room: number): string {
  const path = (): string | undefined => folder.readablePath(file);
  const { presented } = report.valueIn(file, value);
  const abridged = presented?.abridged(room - MARK_BYTES);
  if (presented === undefined || abridged === presented.value) return fitValue(abridged ?? value, path, room);
  return `${fitValue(abridged, path, room)}\n${mark("the less serious findings, some evidence and the names of files may be left out", path())}`;
}

/** `listsFinished` is false where the reader is given the finished agents' results in its next step anyway. */
export function replyFor(
  runner: Runner,
  ending: WorkflowEnding,
  room: number,
  listsFinished: boolean,
): WorkflowReply {
  const { outcome, file, notReturned } = ending;
  const { name, agents, workflow } = runner;
  const { run } = workflow;
  const lines = [
    ...receiptLines(runner, ending),
    ...notReturned.map((builtIn) => {
      const share = (room * BUILT_IN_SHARE) / notReturned.length;
      const value = shownValue(run, builtIn.value, builtIn.file, share);
      return `The script called the built-in ${builtIn.name}, whose result was:\n${value}`;
    }),
  ];
  const roomForQuotes = room - sizeOf(lines.join("\n"));
  const withText = agents.ended.filter(({ result }) => result.text !== "");

  function receiptQuoting(heading: string, quoted: readonly EndedAgent[], size: number): string {
    const results = quoted.map(({ member, task, result }) => {
      const label = resultLabel(member.name, task);
      const partial = result.outcome === "done" ? "" : ` (${result.outcome}, so it may be partial)`;
      return { ...storedResult([run], locationOfResult(member), result.text), name: label + partial };
    });
    return [...lines, ...quoteResults(heading, results, size, run.reportPath)].join("\n");
  }

  if (outcome.type !== "returned") {
    const error =
      outcome.type === "failed"
        ? `workflow "${name}" failed: ${outcome.error}`
        : `workflow "${name}" was stopped.`;
    const kept = withText.filter(({ result }) => listsFinished || result.outcome !== "done");
    const receipt = receiptQuoting(LEFT_RESULTS, kept, roomForQuotes - sizeOf(error));
    return { error, receipt, whole: `Error: ${error}\n${receipt}` };
  }
  const unused = withText.filter(({ result }) => result.value === null);
  const receipt = receiptQuoting(UNUSED_TEXTS, unused, roomForQuotes * UNUSED_TEXT_SHARE);
  const count = agents.ended.length;
  const heading = `${receipt}\n\nworkflow "${name}" completed (${count} ${count === 1 ? "agent" : "agents"}).\nReturn value:\n`;
  const value = shownValue(run, outcome.value, file, room - sizeOf(heading));
  return { receipt, whole: heading + value };
}
