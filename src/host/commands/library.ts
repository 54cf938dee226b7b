/** `/ultracode-run list` and `/ultracode-run save`. */
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { CommandResult } from "../harness/types.ts";
import type { AtRoot } from "./plugin.ts";
import { formatMoney, REPORT_FILE } from "../protocol.ts";
import type { StoredRun } from "../log/run-fold.ts";
import { summarize } from "../run/summary.ts";
import { messageOf, oneLine } from "../text/format.ts";
import type { Invocation } from "../workflow/history.ts";
import { type LibraryEntry, listWorkflows, saveWorkflow } from "../workflow/library.ts";
import { refusal, success } from "./answer.ts";
import { optionsIn } from "./ci.ts";
import { parseRunRequest } from "./parse.ts";
import { runsOf } from "./status.ts";
import type { CommandStrings } from "../text/commands.ts";

const MAX_DESCRIPTION_CHARS = 200;

/** Returns nothing for a folder that the person has deleted. */
async function bytesIn(folder: string): Promise<number | undefined> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => undefined);
  if (entries === undefined) return undefined;
  // A run at work renames files while they are counted.
  const files = entries.filter((entry) => entry.isFile());
  const found = await Promise.allSettled(files.map(({ parentPath, name }) => stat(join(parentPath, name))));
  return found.reduce((sum, file) => sum + (file.status === "fulfilled" ? file.value.size : 0), 0);
}

const formatBytes = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function workflowLine(entry: LibraryEntry, say: CommandStrings): string {
  if ("builtIn" in entry) return say.workflowLine(entry.name, say.builtIn, entry.builtIn.description);
  const { name, path, shadowed } = entry;
  if ("problem" in entry)
    return `- ${oneLine(say.workflowBroken(path, entry.problem.line, entry.problem.cause), Infinity)}`;
  const description = shadowed ? say.shadowed : oneLine(entry.script.meta.description, MAX_DESCRIPTION_CHARS);
  return oneLine(say.workflowLine(name, path, description), Infinity);
}

async function runLine({ run, members }: StoredRun, say: CommandStrings): Promise<string> {
  const { number, endedAt, cost, folder } = run;
  const bytes = folder === undefined ? undefined : await bytesIn(folder);
  const state =
    endedAt === undefined ? "atWork" : summarize({ run, members }).isComplete ? "complete" : "incomplete";
  const facts = [
    say.runStates[state],
    ...(cost ? [say.about(formatMoney(cost))] : []),
    ...(bytes === undefined ? [] : [say.onDisk(formatBytes(bytes))]),
  ];
  return say.runLine(number, facts, folder && bytes !== undefined ? join(folder, REPORT_FILE) : say.noFolder);
}

export async function answerList(at: AtRoot): Promise<CommandResult> {
  const { workflows, root, say } = at;
  const entries = await listWorkflows(workflows.roots(root));
  const runs = await Promise.all(runsOf(at).map((run) => runLine(run, say)));
  return success(
    say.workflowsTitle,
    ...entries.map((entry) => workflowLine(entry, say)),
    runs.length > 0 ? say.runsTitle : say.noRun,
    ...runs,
  );
}

/** A script may not give a review `--fail-on` or `--out`. For a line that has either, this gives its other fields. */
function withoutTypedOptions({ args, level }: Invocation): object | undefined {
  const { failOn, out, task, scope, angles, depth, fresh } = optionsIn(args, level);
  return failOn || out ? { task, ...scope, angles, depth, fresh } : undefined;
}

export async function answerSave({ workflows, root, say }: AtRoot, typed: string): Promise<CommandResult> {
  // The name is read as it will be when the workflow is run.
  const { name, words, isReserved } = parseRunRequest(typed);
  if (name === "" || words !== "") return refusal(say.saveName);
  if (isReserved) return refusal(say.saveReserved(name));
  const last = await workflows.lastScript(root);
  if (last === undefined) return refusal(say.nothingToSave);
  try {
    const forScript = last.isTyped ? withoutTypedOptions(last) : undefined;
    const args = forScript ?? last.args;
    const saved = await saveWorkflow(name, last.script, workflows.roots(root), args, last.level);
    if (!("refused" in saved))
      return success(say.join(say.saved(saved.path, name), forScript && say.savedWithoutGate));
    const causes = {
      name: say.saveName,
      builtIn: say.saveReserved(name),
      exists: say.saveExists(saved.path ?? name),
    };
    return refusal(causes[saved.refused]);
  } catch (error) {
    return refusal(say.saveFailed(messageOf(error)));
  }
}
