/** What a headless DSH prints beside the model's answer, and the code with which it exits. */
import { isTopLevel } from "../harness/log.ts";
import type { Agent, CommandResult } from "../harness/types.ts";
import type { Plugin } from "./plugin.ts";
import { RUN_COMMAND } from "../protocol.ts";
import { REVIEW } from "../review/index.ts";
import { receiptForPerson } from "../run/receipt.ts";
import { gateVerdictOf } from "../run/reviews.ts";
import { type Summary, summarize } from "../run/summary.ts";
import { leftOverOf } from "../run/view.ts";
import { plain } from "../text/format.ts";
import { optionsIn, reportToGitHub } from "./ci.ts";
import { parseRunRequest, type TypedCommand } from "./parse.ts";

const EXIT = { done: 0, refused: 1, incomplete: 2, findings: 3 } as const;

/** A command may take a while, and DSH answers SIGTERM by exiting with 0. */
export function expectAnswer({ host }: Plugin): void {
  const { headless } = host.harness;
  if (headless.isActive()) headless.endWith(() => ({ code: EXIT.incomplete }));
}

function hasOutput(args: string): boolean {
  const { name, words, control } = parseRunRequest(args);
  return (
    control === "list" ||
    control === "save" ||
    control === "apply" ||
    control === "dismiss" ||
    (plain(name) === REVIEW.name && optionsIn(words).preview === true)
  );
}

/**
 * `list`, `save`, `apply`, `dismiss` and a review's preview answer in the model's place. Any other command's answer is a remark, for
 * standard error.
 */
export function printAnswer({ host }: Plugin, { name, args }: TypedCommand, result?: CommandResult): void {
  const { headless } = host.harness;
  if (!headless.isActive()) return;
  const succeeded = result?.kind === "success";
  const isOutput = succeeded && name === RUN_COMMAND && hasOutput(args);
  if (result?.text) void headless.print(result.text, isOutput ? "stdout" : "stderr");
  // A workflow's turn is still to come, and says how the process ends.
  if (succeeded && !isOutput && name === RUN_COMMAND && parseRunRequest(args).control === undefined) return;
  // A command opens no turn, which DSH takes for a failure.
  headless.endWith(() => ({ code: succeeded ? EXIT.done : EXIT.refused }));
}

/** A finding that fails the gate goes before all else, since the rest of an incomplete review could not undo it. */
function exitCodeOf(summary: Summary): number | undefined {
  const { run, brokenScripts, isComplete } = summary;
  const gate = gateVerdictOf(summary)?.result;
  if (gate === "failed") return EXIT.findings;
  const isRefused = brokenScripts.at(-1)?.isRefused && run.workflows?.length === 1;
  if (isRefused || run.outError !== undefined) return EXIT.refused;
  return isComplete && gate !== "undecided" ? undefined : EXIT.incomplete;
}

/**
 * DSH's own exit code stands unless the run is incomplete or the turn was broken off. DSH answers SIGTERM by unloading
 * everything and exiting with 0, so this is called before each step, and what it leaves needs none of DSH's services.
 */
export function printReceiptAtExit({ host, trees }: Plugin, agent: Agent): void {
  const { headless } = host.harness;
  if (!headless.isActive() || !isTopLevel(agent)) return;
  const tree = trees.of(agent);
  const language = host.language();
  const isInTurn = agent.status !== "idle";
  headless.endWith(() => {
    if (tree === undefined) return {};
    const run = tree.runs.at(-1);
    // With `--session-id`, the last run may be that of an earlier process.
    if (run === undefined || (run.row.endedAt ?? Infinity) < performance.timeOrigin)
      return isInTurn || tree.root.wasCancelled ? { code: EXIT.incomplete } : {};
    run.report.finish();
    const runs = tree.runs.map(({ row, members }) => ({ run: row, members }));
    const last = runs.at(-1)!;
    const summary = summarize(last, leftOverOf({ ...last, earlier: runs.slice(0, -1) }));
    const { commands, problems } = reportToGitHub(run, language);
    const text = [...receiptForPerson(summary, language), ...problems].join("\n");
    return { text, commands, code: exitCodeOf(summary) };
  });
}
