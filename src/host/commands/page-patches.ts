/** Answers what the page asks about patches and fixes. It names them by id, and only a run's own rows give a path. */
import { viewOfPatch } from "../git/diff-view.ts";
import type { PageHandlers } from "../harness/internals/channel.ts";
import type { Agent } from "../harness/types.ts";
import { FIX_LISTS, type FixItem, type FixList, type FixValue } from "../protocol.ts";
import type { Run } from "../run/run.ts";
import { FIX_REASONS, type FixReason } from "../text/fix.ts";
import { clip, oneLine, withoutBidi } from "../text/format.ts";
import type { Plugin } from "./plugin.ts";

const MAX_LINE_CHARS = 500;
const MAX_BODY_CHARS = 30_000;

const body = (text: string): string => withoutBidi(clip(text, MAX_BODY_CHARS));

/** Those of the run's last fix, unless its file is gone. */
function fixItemsOf(run: Run | undefined): (FixItem & { list: FixList })[] | undefined {
  const stored = run?.row.workflows
    ?.flatMap(({ file, builtIns = [{ file }] }) => builtIns.map((one) => run.report.valueIn(one.file)))
    .findLast(({ presented }) => presented?.fix);
  // The presenter gives a tally only for a value of this form.
  const value = stored?.value as FixValue | undefined;
  return value && FIX_LISTS.flatMap((list) => value[list].map((item) => ({ ...item, list })));
}

function inWords(reason: string): { en: string; zh: string } {
  const text = oneLine(reason, MAX_LINE_CHARS);
  return Object.hasOwn(FIX_REASONS, reason) ? FIX_REASONS[reason as FixReason] : { en: text, zh: text };
}

export function patchHandlers({
  trees,
}: Plugin): Pick<PageHandlers, "checkPatches" | "diff" | "fixRows" | "fixBody"> {
  const runOf = (root: Agent | undefined, number: unknown): Run | undefined =>
    root && trees.of(root)?.runs.find(({ row }) => row.number === number);
  return {
    async checkPatches(_, root) {
      if (!root) return null;
      await trees.of(root)?.patches.refresh();
      return true;
    },
    diff({ run: number, id }, root) {
      const run = runOf(root, number);
      const patch = run?.row.patches?.rows.find((row) => row.id === id);
      // The person may have deleted or edited the patch.
      return run && patch ? viewOfPatch(run.folder.pathOf(patch.file)).catch(() => null) : null;
    },
    fixRows: ({ run }, root) =>
      fixItemsOf(runOf(root, run))?.map(({ id, list, file, line, claim, reason }) => ({
        id,
        list,
        claim: oneLine(claim, MAX_LINE_CHARS),
        ...(file && { file: oneLine(file, MAX_LINE_CHARS) }),
        ...(typeof line === "number" && { line }),
        ...(reason && { reason: inWords(reason) }),
      })) ?? null,
    fixBody({ run, id }, root) {
      const item = fixItemsOf(runOf(root, run))?.find((one) => one.id === id);
      if (!item) return null;
      const { summary, proof, command, output } = item;
      const printed = typeof proof?.output === "string" ? proof.output : "";
      return {
        ...(summary && { summary: body(summary) }),
        ...(proof && { proof: { command: body(proof.command), output: body(printed) } }),
        ...(command && { command: body(command) }),
        ...(output && { output: body(output) }),
      };
    },
  };
}
