/** Reads a session's runs for the commands, and words what `status` puts below the mode. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { childWidth } from "../budget/width.ts";
import { FEATURES } from "../harness/index.ts";
import type { AtRoot } from "./plugin.ts";
import { REPORT_FILE } from "../protocol.ts";
import type { StoredRun } from "../log/run-fold.ts";
import { leftOverOf } from "../run/view.ts";
import { receiptForPerson } from "../run/receipt.ts";
import { type Summary, summarize } from "../run/summary.ts";
import { RECEIPT } from "../text/receipt.ts";

/** The root's own runs as the log has them, oldest first. A fork's log also holds those of the session that it came from. */
export function runsOf({ host, trees, root }: AtRoot): StoredRun[] {
  trees.of(root)?.records.flush();
  const { root: owner, run, members, earlier } = host.stored.run(root);
  return run && owner === root.id ? [...earlier, { run, members }] : [];
}

/** The summary of the current or last run, with what earlier runs have left. */
export function lastSummaryOf(at: AtRoot): Summary | undefined {
  const last = runsOf(at).at(-1);
  return last && summarize(last, leftOverOf(at.host.stored.run(at.root)));
}

function receiptLines(at: AtRoot): string[] {
  const summary = lastSummaryOf(at);
  if (summary === undefined) return [at.say.noRun];
  const { run } = summary;
  const language = at.host.language();
  const report = run.folder && join(run.folder, REPORT_FILE);
  const isGone = report && run.endedAt !== undefined && !run.folderError && !existsSync(report);
  if (!isGone) return receiptForPerson(summary, language);
  const lines = receiptForPerson({ ...summary, run: { ...run, folder: undefined } }, language);
  return [...lines, RECEIPT[language].reportGone(report)];
}

/** Tells the person when DSH's own pool lets fewer agents work at once than the settings ask for. */
function widthLine({ host, levelOf, root, say }: AtRoot): string | undefined {
  const config = host.config();
  const pool = host.harness.children.poolSize();
  const children = childWidth(config, pool);
  const fewerChildren = children < config.maxConcurrentSubagents;
  // Without a level, the width of workflows is of no interest.
  const fewerAgents = levelOf(root).view.level !== "off" && pool < config.maxConcurrentWorkflowAgents;
  if (!fewerChildren && !fewerAgents) return undefined;
  return say.join(
    fewerChildren && say.childWidth(children, config.maxConcurrentSubagents),
    fewerChildren && children < pool && say.placesHeld(pool - children),
    fewerAgents && say.workflowWidth(pool, config.maxConcurrentWorkflowAgents),
    say.poolSize(pool),
  );
}

/** The current or last run, and what is off on this host. */
export async function statusLines(at: AtRoot): Promise<(string | undefined)[]> {
  await at.trees.of(at.root)?.patches.refresh();
  return [
    ...receiptLines(at),
    widthLine(at),
    // A bad setting turns several features off, and is named once.
    ...new Set(FEATURES.map((feature) => at.host.whyOff(feature, at.root))),
  ];
}
