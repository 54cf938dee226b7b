/** Answers what the page asks and tells outside a command. None of it is logged. */
import { stat } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { resolveRunsDir } from "../config.ts";
import type { LiveSettings } from "../harness/settings.ts";
import type { Offer } from "../protocol.ts";
import { summarize } from "../run/summary.ts";
import { listWorkflows } from "../workflow/library.ts";
import { whyNotArm } from "./level.ts";
import { patchHandlers } from "./page-patches.ts";
import { reviewHandlers } from "./page-reviews.ts";
import { parseRunRequest } from "./parse.ts";
import { type AtRoot, atRoot, type Plugin } from "./plugin.ts";
import { resumeWarning } from "./resume.ts";

async function offerOf(at: AtRoot): Promise<Offer> {
  const entries = await listWorkflows(at.workflows.roots(at.root));
  // Only those that `/ultracode-run` would run if their name were typed.
  const runnable = entries.filter((entry) => {
    const typed = parseRunRequest(entry.name);
    return !("problem" in entry) && !entry.shadowed && !typed.isReserved && typed.words === "";
  });
  // The page knows by itself when Ultra mode has suspended the level.
  const obstacle = at.ultra.hidesWorkflow(at.root) ? undefined : whyNotArm(at);
  return { workflows: runnable.map(({ name }) => name), obstacle };
}

/** DSH also announces changes that are none, and those of its language. */
function lastChangeOf(settings: LiveSettings): () => number {
  let last: { values?: unknown; at: number } = { at: Date.now() };
  settings.onChange(() => {
    const { row, saved } = settings.read();
    const values = [row, saved];
    if (!isDeepStrictEqual(values, last.values)) last = { values, at: Date.now() };
  });
  return () => last.at;
}

export function answerPage(plugin: Plugin): void {
  const { harness } = plugin.host;
  harness.servePage({
    ...patchHandlers(plugin),
    settingsChangedAt: lastChangeOf(harness.settings),
    members({ run: number, id }, root) {
      const stored = root && plugin.host.stored.run(root);
      if (!stored?.run || stored.root !== root?.id || stored.run.number !== number) return null;
      const { members } = summarize({ run: stored.run, members: stored.members });
      return members.filter((row) => id === undefined || row.id === id);
    },
    resumeWarning: (_, root) => (root ? resumeWarning(atRoot(plugin, root)) : null),
    ...reviewHandlers(plugin.host),
    language({ language, inUse }) {
      if (language === "en" || language === "zh") harness.settings.notePageLanguage(language, inUse === true);
      return null;
    },
    offer: (_, root) => (root ? offerOf(atRoot(plugin, root)) : null),
    isFile: ({ runsDir }) =>
      typeof runsDir === "string" &&
      stat(resolveRunsDir(runsDir, harness.settings.home())).then(
        (found) => !found.isDirectory(),
        (error: NodeJS.ErrnoException) => error.code === "ENOTDIR",
      ),
  });
}
