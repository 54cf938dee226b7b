/** Reads a session's runs for the commands, and words what `status` puts below the mode. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { FEATURES } from "../harness/index.ts";
import type { Agent } from "../harness/types.ts";
import type { Plugin } from "./plugin.ts";
import { REPORT_FILE } from "../protocol.ts";
import type { StoredRun } from "../log/run-fold.ts";
import { leftOverOf } from "../run/view.ts";
import { receiptOf } from "../run/receipt.ts";
import { summarize } from "../run/summary.ts";
import { stringsOf } from "../text/commands.ts";
import { RECEIPT } from "../text/receipt.ts";
import { widthLine } from "./width.ts";

/** The root's own runs as the log has them, oldest first. A fork's log also holds those of the session that it came from. */
export function runsOf({ host, trees }: Plugin, root: Agent): StoredRun[] {
  trees.of(root)?.records.flush();
  const { root: owner, run, members, earlier } = host.stored.run(root);
  return run && owner === root.id ? [...earlier, { run, members }] : [];
}

export const lastRunOf = (plugin: Plugin, root: Agent): StoredRun | undefined => runsOf(plugin, root).at(-1);

export function receiptLines(plugin: Plugin, root: Agent): string[] {
  const { host } = plugin;
  const last = lastRunOf(plugin, root);
  if (last === undefined) return [stringsOf(host).noRun];
  const { run, members } = last;
  const report = run.folder && join(run.folder, REPORT_FILE);
  const isGone = report && run.endedAt !== undefined && !run.folderError && !existsSync(report);
  const shown = isGone ? { ...run, folder: undefined } : run;
  return [
    ...receiptOf(
      summarize({ run: shown, members }),
      host.language(),
      Date.now(),
      leftOverOf(host.stored.run(root)),
    ),
    ...(isGone ? [RECEIPT[host.language()].reportGone(report)] : []),
  ];
}

/** The current or last run, and what is off on this host. */
export function statusLines(plugin: Plugin, root: Agent): (string | undefined)[] {
  const { host, levelOf } = plugin;
  return [
    ...receiptLines(plugin, root),
    widthLine(host, levelOf(root).view.level !== "off"),
    // A bad setting turns several features off, and is named once.
    ...new Set(FEATURES.map((feature) => host.whyOff(feature, root))),
  ];
}
