/** Tells the page what each session offers, through the wording of its commands: its workflows, and whether a level can be set. */
import type { Plugin } from "./plugin.ts";
import { LEVEL_COMMAND, levelHint, RUN_COMMAND, runHint } from "../protocol.ts";
import { listWorkflows, type SearchRoots } from "../workflow/library.ts";
import { whyNotArm } from "./level.ts";
import { parseRunRequest } from "./parse.ts";

/** The workflows that `/ultracode-run` would run if their name were typed. */
async function runnableIn(places: SearchRoots): Promise<string[]> {
  const entries = await listWorkflows(places);
  const names = entries.filter((entry) => "script" in entry && !entry.shadowed).map(({ name }) => name);
  return names.filter((name) => {
    const typed = parseRunRequest(name);
    return !typed.isReserved && typed.words === "";
  });
}

async function reword(plugin: Plugin): Promise<void> {
  const { list } = plugin.host.harness.commands;
  list.describeAgain();
  const hints = new Map<string, string>();
  for (const root of list.roots()) {
    const places = plugin.workflows.roots(root);
    const hint = hints.get(places.project) ?? runHint(await runnableIn(places));
    hints.set(places.project, hint);
    list.reword(root, RUN_COMMAND, { hint });
    // The page knows by itself when Ultra mode has suspended the level.
    const description = plugin.ultra.hidesWorkflow(root) ? undefined : whyNotArm(plugin, root);
    list.reword(root, LEVEL_COMMAND, description ? { hint: levelHint(false), description } : {});
  }
}

/**
 * Returns the way to bring the offers up to date. It is called when a page reads the list or the settings change.
 * A change makes DSH tell the pages, which read the list again and then find nothing new.
 */
export function followOffers(plugin: Plugin): () => void {
  const { harness } = plugin.host;
  let last = harness.loaded();
  let isDue = false;
  const refresh = (): void => {
    if (isDue) return;
    isDue = true;
    const next = (): Promise<void> => {
      isDue = false;
      return reword(plugin);
    };
    last = last
      .then(next)
      .catch((error: unknown) => harness.warn("the commands' hints are out of date", error));
  };
  harness.commands.list.onRead(refresh);
  harness.settings.onChange(refresh);
  return refresh;
}
