/** What the root is told of patches: which the person has applied, and how to take those that `git apply` rejects. */
import type { AgentTree } from "../agents/tree.ts";
import type { Note } from "../harness/messages.ts";
import { RUN_COMMAND } from "../protocol.ts";
import { PATCH_STRINGS } from "../text/patches.ts";
import { listOf } from "../text/receipt.ts";

const MAX_LINES = 20;
const WAY_OUT =
  "run its command below, which leaves out the files in question. Then read the patch, and make its changes to those files with your edit tool, keeping what is there.";

const quoted = (texts: readonly string[]): string => texts.map((text) => JSON.stringify(text)).join(", ");
const shellWord = (text: string): string =>
  `'${text.replaceAll("'", process.platform === "win32" ? "''" : String.raw`'\''`)}'`;
const linesOf = (lines: readonly string[]): string => listOf(lines, MAX_LINES, "en", "\n");

/** Git reads each excluded name as a pattern, and from a subfolder it would skip the files above. */
function commandLine(checkout: string, name: string, patch: string, files: readonly string[]): string {
  const excluded = files.map((file) => shellWord(`--exclude=${file.replaceAll(/[*?[\\]/g, "\\$&")}`));
  return `- ${quoted([name])}: git -C ${shellWord(checkout)} apply ${excluded.join(" ")} ${shellWord(patch)}`;
}

/** Returns, once, what `apply` has done since the root's last step. */
export function takeAppliedNote({ runs, host }: AgentTree): Note[] {
  const untold = runs.filter(({ row, isAbridged }) => row.untold && !isAbridged);
  const results = untold.flatMap(({ row }) => row.untold ?? []);
  if (results.length === 0) return [];
  for (const run of untold) run.update({ untold: undefined });
  const checkout = runs.findLast(({ row }) => row.patches)?.row.patches?.checkout ?? ".";
  const applied = results
    .filter(({ result }) => result === "applied")
    .map(({ name, files }) => `- ${quoted([name])} changed ${quoted(files)}`);
  const conflicts = results
    .filter(({ result }) => result === "conflict")
    .map(({ name, patch, files }) => commandLine(checkout, name, patch, files));
  const text = [
    `The user has run /${RUN_COMMAND} apply.`,
    applied.length > 0 &&
      `These patches are now in the working files, so do not apply them again:\n${linesOf(applied)}`,
    conflicts.length > 0 &&
      `These conflict with the checkout, and nothing of them was applied. If the user wants one merged, ${WAY_OUT}\n${linesOf(conflicts)}`,
  ];
  const say = PATCH_STRINGS[host.language()];
  const summary = applied.length > 0 ? say.appliedRow : say.overlapRow;
  return [{ tag: "applied", text: text.filter(Boolean).join("\n"), summary }];
}

export function mergeNote({ runs, host }: AgentTree): Note[] {
  const run = runs.findLast(({ row }) => row.patches);
  if (!run?.row.patches) return [];
  const { checkout, rows, overlaps } = run.row.patches;
  const commands = rows.flatMap(({ id, name, file, state, conflicts = [] }) => {
    const shared = overlaps.flatMap(({ ids, files }) => (ids.includes(id) ? files : []));
    const files = [...new Set([...conflicts, ...shared])];
    const isLeft = state !== "present" && files.length > 0;
    return isLeft ? commandLine(checkout, name, run.folder.pathOf(file), files) : [];
  });
  if (commands.length === 0) return [];
  const causes = [
    ...overlaps.map(({ ids, files }) => {
      const names = rows.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
      return `The patches of ${quoted(names)} overlap in ${quoted(files)}.`;
    }),
    ...rows.flatMap(({ name, conflicts }) =>
      conflicts ? `The patch of ${quoted([name])} conflicts with the checkout in ${quoted(conflicts)}.` : [],
    ),
  ];
  const text = `${linesOf(causes)}\nA plain git apply rejects such a patch whole, also with --3way, once the lines around its changes differ. For each one that you want and that is rejected, ${WAY_OUT}\n${linesOf(commands)}`;
  return [{ tag: "patches", text, summary: PATCH_STRINGS[host.language()].overlapRow }];
}
