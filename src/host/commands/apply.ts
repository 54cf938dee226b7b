/** `/ultracode-run apply`, which puts a run's patches into the working files at no request. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AgentTree } from "../agents/tree.ts";
import type { PatchResult } from "../git/apply.ts";
import type { CommandResult } from "../harness/types.ts";
import { type Language, shortName } from "../protocol.ts";
import {
  fixOf,
  listPatchedFiles,
  listPatchNames,
  type OfferedPatch,
  offeredPatches,
} from "../run/patches.ts";
import type { Run } from "../run/run.ts";
import { clip, plain } from "../text/format.ts";
import { PATCH_STRINGS } from "../text/patches.ts";
import { listOf } from "../text/receipt.ts";
import { refusal, success } from "./answer.ts";
import { isFiller } from "./control-words.ts";
import type { AtRoot } from "./plugin.ts";

const MAX_LINES = 50;
/** Words that only say what `apply` applies, as in `apply the patches` or `应用补丁`. */
const PATCH_WORDS = /\b(?:patch(?:es)?|changes?|fix(?:es)?)\b|补丁|補丁|修改|改动|修复/gu;

interface Choice {
  readonly run: Run;
  readonly patches: readonly OfferedPatch[];
}

const bare = (name: string): string =>
  shortName(plain(name).replaceAll(/^["'`“‘「<[#\s]+|["'`”’」>\].。!！\s]+$/gu, ""));

/** The patches with this id or name, from the latest run that has any. */
function named(offers: readonly Choice[], target: string): Choice | undefined {
  const isNamed = ({ id, name }: OfferedPatch): boolean => [id, name].map(bare).includes(bare(target));
  return offers
    .map(({ run, patches }) => ({ run, patches: patches.filter(isNamed) }))
    .findLast(({ patches }) => patches.length > 0);
}

/** The patches that the words ask for, or the lines of a refusal. */
function choose({ runs }: AgentTree, words: string, language: Language): Choice[] | string {
  const say = PATCH_STRINGS[language];
  const offers = runs.map((run) => ({ run, patches: offeredPatches(run, runs) }));
  const withOthers = (why: string): string => {
    const others = offers.findLast(({ patches }) => patches.length > 0);
    return others ? `${why}\n${say.others(listPatchNames(others.patches, language))}` : why;
  };
  const whole = words === "" ? undefined : named(offers, words);
  if (!whole && isFiller(plain(words).replaceAll(PATCH_WORDS, " "))) {
    const { run, patches } = offers.at(-1)!;
    const byDefault = patches.filter(({ isDefault }) => isDefault);
    if (byDefault.length > 0) return [{ run, patches: byDefault }];
    return withOthers(fixOf(run) ? say.noWhole : say.noPatch);
  }
  const choices: Choice[] = [];
  for (const target of whole ? [words] : words.split(/[\s,，、;；]+/u).filter(Boolean)) {
    const choice = named(offers, target);
    if (choice === undefined) return withOthers(say.unknown(clip(target, 80)));
    const ids = choice.patches.map(({ id }) => id);
    if (ids.length > 1) return say.ambiguous(clip(target, 80), listOf(ids, MAX_LINES, language));
    choices.push(choice);
  }
  return choices;
}

function resultLine({ name, patch, result, files, detail = "" }: Named, language: Language): string {
  const say = PATCH_STRINGS[language];
  if (result === "applied" || result === "conflict")
    return say[result](name, listPatchedFiles(files, language));
  return result === "present" ? say.present(name) : say[result](name, result === "missing" ? patch : detail);
}

type Named = PatchResult & OfferedPatch;

const isIn = ({ result }: PatchResult): boolean => result === "applied" || result === "present";

function answerOf(results: readonly Named[], language: Language): CommandResult {
  const say = PATCH_STRINGS[language];
  // What went wrong comes first, so that a long list does not hide it.
  const lines = results
    .toSorted((a, b) => Number(isIn(a)) - Number(isIn(b)))
    .map((result) => resultLine(result, language));
  const conflicts = results.filter(({ result }) => result === "conflict");
  return (results.every(isIn) ? success : refusal)(
    listOf(lines, MAX_LINES, language, "\n"),
    results.some(({ result }) => result === "applied") && say.unstaged,
    conflicts.some(({ kind }) => kind === "member") && say.wayOut,
    conflicts.some(({ kind }) => kind !== "member") && say.wayOutOfFix,
  );
}

export async function answerApply({ host, trees, root }: AtRoot, words: string): Promise<CommandResult> {
  const { harness } = host;
  const language = host.language();
  const say = PATCH_STRINGS[language];
  const tree = trees.of(root);
  if (!tree?.runs.length) return refusal(say.noRun, harness.headless.isActive() && say.noRunHeadless);
  // After a Stop or a restart, the copies may still be turning into patches.
  await tree.changes.until(() => tree.atWork || !tree.unsettledBelow().some((one) => one.isMakingPatch));
  if (tree.atWork || tree.runs.at(-1)!.row.endedAt === undefined) return refusal(say.atWork);
  if (harness.isPlanning(root)) return refusal(say.planning);
  if (harness.isReadOnly(root)) return refusal(say.readOnly);

  const choices = choose(tree, words, language);
  if (typeof choices === "string") return refusal(choices);
  for (const { run } of choices) {
    const checkout = await tree.patches.checkoutOf(run);
    if (!existsSync(join(checkout, ".git"))) return refusal(say.noCheckout(checkout));
  }
  const results: Named[] = [];
  for (const { run, patches } of choices) {
    const applied = await tree.patches.apply(run, patches);
    results.push(...applied.map((result, row) => ({ ...result, ...patches[row]! })));
  }
  tree.records.flush();
  return answerOf(results, language);
}
