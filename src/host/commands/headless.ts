/** What a headless DSH prints beside the model's answer, and the code with which it exits. */
import { isTopLevel } from "../harness/log.ts";
import type { Agent, CommandResult } from "../harness/types.ts";
import { atRoot, type Plugin } from "./plugin.ts";
import { RUN_COMMAND } from "../protocol.ts";
import { summarize } from "../run/summary.ts";
import { parseRunRequest, type TypedCommand } from "./parse.ts";
import { lastRunOf, receiptLines } from "./status.ts";

const EXIT = { done: 0, refused: 1, incomplete: 2 } as const;

/** `list` and `save` answer in the model's place. Any other command's answer is a remark, for standard error. */
export function printAnswer({ host }: Plugin, { name, args }: TypedCommand, result?: CommandResult): void {
  const { headless } = host.harness;
  if (!headless.isActive()) return;
  const succeeded = result?.kind === "success";
  const control = name === RUN_COMMAND ? parseRunRequest(args).control : undefined;
  const isOutput = succeeded && (control === "list" || control === "save");
  if (result?.text) headless.print(result.text, isOutput ? "stdout" : "stderr");
  // A command opens no turn, which DSH takes for a failure.
  headless.endWith({ code: succeeded ? EXIT.done : EXIT.refused });
}

/** After a turn, DSH's own exit code stands unless the run is incomplete. */
export function printReceiptAtExit(plugin: Plugin, agent: Agent): void {
  const { headless } = plugin.host.harness;
  if (!headless.isActive() || !isTopLevel(agent)) return;
  const at = atRoot(plugin, agent);
  const last = lastRunOf(at);
  // With `--session-id`, the last run may be that of an earlier process.
  if (last === undefined || last.run.startedAt < performance.timeOrigin) return headless.endWith({});
  headless.endWith({
    text: receiptLines(at).join("\n"),
    code: summarize(last).isComplete ? undefined : EXIT.incomplete,
  });
}
