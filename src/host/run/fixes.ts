/** What a run's rows say of its fixes: the counts, the tests, the patch and how to take it. */
import type { FixTally, Language } from "../protocol.ts";
import { FIX_STRINGS } from "../text/fix.ts";
import { oneLine } from "../text/format.ts";
import { RECEIPT } from "../text/receipt.ts";

const MAX_COMMAND_CHARS = 500;

const quoted = (command: string): string => `"${oneLine(command, MAX_COMMAND_CHARS)}"`;

export function fixLines({ counts, tests, patch, patches }: FixTally, language: Language): string[] {
  const say = FIX_STRINGS[language];
  const { comma, more } = RECEIPT[language];
  const { command = "", result, ignored = [], changed, changedCount } = tests;
  const ofTests = result === "passed" && patch !== null ? say.testsHold : say.tests[result];
  const rest = changedCount - changed.length;
  return [
    say.counts(counts),
    (patches.length > 0 || result !== "none") && ofTests(quoted(command)),
    ignored.length > 0 && say.ignored(ignored.map(quoted).join(comma)),
    changedCount > 0 && say.changedTests([...changed, ...(rest > 0 ? [more(rest)] : [])].join(comma)),
    patch === null ? say.noPatch : say.patch(patch),
  ].flatMap((line) => line || []);
}

/** For where a fix has just ended. The receipt is read later too, and so gives its step from the state of the checkout. */
export function fixLinesWithStep(tally: FixTally, language: Language): string[] {
  const say = FIX_STRINGS[language];
  const apart = tally.patches.filter(({ list }) => tally.patch === null || list !== "fixed");
  return [
    ...fixLines(tally, language),
    ...(tally.patch === null ? [] : [say.apply]),
    ...(apart.length > 0 ? [say.ownPatches(apart.map(({ id }) => id).join(RECEIPT[language].comma))] : []),
  ];
}
