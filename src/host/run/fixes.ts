/** What a run's rows say of its fixes: the counts, the tests, the patch and how to take it. */
import type { FixTally, Language } from "../protocol.ts";
import { FIX_STRINGS } from "../text/fix.ts";
import { codeSpan } from "../text/markdown.ts";
import { RECEIPT } from "../text/receipt.ts";

function linesOf({ counts, tests, patch, patches }: FixTally, language: Language): string[] {
  const say = FIX_STRINGS[language];
  const { comma, more } = RECEIPT[language];
  const { command = "", result, ignored = [], changed, changedCount } = tests;
  const rest = changedCount - changed.length;
  const apart = patches.filter(({ list }) => patch === null || list !== "fixed");
  const hasPatch = patch !== null || apart.length > 0;
  return [
    say.counts(counts),
    (hasPatch || result !== "none") && say.tests[result](codeSpan(command)),
    ignored.length > 0 && say.ignored(ignored.map(codeSpan).join(comma)),
    changedCount > 0 && say.changedTests([...changed, ...(rest > 0 ? [more(rest)] : [])].join(comma)),
    ...(patch === null ? [say.noPatch] : [say.patch(patch), say.apply]),
    apart.length > 0 && say.ownPatches(apart.map(({ id }) => id).join(comma)),
  ].flatMap((line) => line || []);
}

export function fixLines(tallies: readonly FixTally[], language: Language): string[] {
  return tallies.flatMap((tally) => linesOf(tally, language));
}
