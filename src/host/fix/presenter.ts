/** Gives a run all that is made from a fix's value: its tally, its part of `report.md`, and standard output. */
import {
  FIX_LISTS,
  type FixItem,
  type FixList,
  type FixTally,
  type FixValue,
  isRecord,
  type Language,
} from "../protocol.ts";
import { placeOf } from "../review/outputs/wording.ts";
import { fixLinesWithStep } from "../run/fixes.ts";
import type { Presenter } from "../run/presenter.ts";
import { withoutCredentials } from "../text/credentials.ts";
import { FIX_REASONS, FIX_STRINGS, type FixReason } from "../text/fix.ts";
import { clip, oneLine } from "../text/format.ts";
import { codeBlock, codeSpan, literal } from "../text/markdown.ts";
import { RECEIPT } from "../text/receipt.ts";

const MAX_CHANGED_TESTS = 10;
const MAX_LINE_CHARS = 300;

const isText = (value: unknown): value is string => typeof value === "string";
const areTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function isItem(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { id, claim, file, summary, patch, reason, command, output, proof = { command: "" } } = value;
  const optional = [file, summary, patch, reason, command, output].filter((one) => one !== undefined);
  return isRecord(proof) && areTexts([id, claim, proof.command, ...optional]);
}

/** A person's script can return anything, and a file can be edited. */
function isFix(value: unknown): value is FixValue {
  if (!isRecord(value) || !isRecord(value.tests)) return false;
  const { command = "", result, changed, ignored = [] } = value.tests;
  return (
    FIX_LISTS.every((list) => Array.isArray(value[list]) && value[list].every(isItem)) &&
    [[command, value.patch ?? ""], changed, ignored].every(areTexts) &&
    Object.hasOwn(FIX_STRINGS.en.tests, String(result))
  );
}

const itemsOf = (value: FixValue): (FixItem & { readonly list: FixList })[] =>
  FIX_LISTS.flatMap((list) => value[list].map((item) => ({ ...item, list })));

function tallyOf(value: FixValue): FixTally {
  const { fixed, unproven, failed, patch, tests } = value;
  return {
    counts: { fixed: fixed.length, unproven: unproven.length, failed: failed.length },
    patch: patch ?? null,
    tests: {
      ...tests,
      changed: tests.changed.slice(0, MAX_CHANGED_TESTS).map((path) => oneLine(path, MAX_LINE_CHARS)),
      changedCount: tests.changed.length,
    },
    patches: itemsOf(value).flatMap(({ id, list, patch }) =>
      patch && list !== "failed" ? { id, list, patch } : [],
    ),
  };
}

function reasonOf({ reason }: FixItem, language: Language): string | undefined {
  return reason && Object.hasOwn(FIX_REASONS, reason) ? FIX_REASONS[reason as FixReason][language] : reason;
}

function itemBlocks(item: FixItem, language: Language): (string | undefined)[] {
  const say = FIX_STRINGS[language];
  const { id, claim, summary, proof, patch, command, output } = item;
  const [place, reason] = [placeOf(item), reasonOf(item, language)];
  return [
    `### ${literal(id)} ${place ? codeSpan(place) : ""}`.trimEnd(),
    literal(claim),
    reason && say.why(literal(reason)),
    summary && say.summary(literal(summary)),
    proof && say.proof(codeSpan(proof.command)),
    command && say.failedCommand(codeSpan(command)),
    output && codeBlock(output),
    patch && say.patch(codeSpan(patch)),
  ];
}

function sectionOf(value: FixValue, language: Language): string {
  const blocks = FIX_LISTS.filter((list) => value[list].length > 0).flatMap((list) => [
    `## ${FIX_STRINGS[language].headings[list]}`,
    ...value[list].flatMap((item) => itemBlocks(item, language)),
  ]);
  return blocks.filter(Boolean).join("\n\n");
}

/** What commands printed is the bulk of a value, and matters least. */
function abridge(value: FixValue, room: number): FixValue {
  if (Buffer.byteLength(JSON.stringify(value, null, 2)) <= room) return value;
  const brief = ({ proof, output, ...item }: FixItem): FixItem => ({
    ...item,
    proof: proof && { ...proof, output: "" },
    output: output && clip(output, MAX_LINE_CHARS),
  });
  return { ...value, ...Object.fromEntries(FIX_LISTS.map((list) => [list, value[list].map(brief)])) };
}

function outputLines(value: FixValue, language: Language): string[] {
  const lines = itemsOf(value).map((item) => {
    const reason = reasonOf(item, language);
    const words = [FIX_STRINGS[language].lists[item.list], item.id, placeOf(item) ?? "-", item.claim];
    return oneLine(words.join(" "), MAX_LINE_CHARS) + (reason ? RECEIPT[language].aside(reason) : "");
  });
  return [...lines, ...fixLinesWithStep(tallyOf(value), language)];
}

export const FIX_PRESENTER: Presenter = {
  present(given, language) {
    if (!isFix(given)) return undefined;
    const value = withoutCredentials(given);
    return {
      value,
      // `apply` goes by the paths in the tally, so nothing in them is hidden.
      fix: tallyOf({ ...given, tests: value.tests }),
      section: () => sectionOf(value, language),
      abridged: (room) => abridge(value, room),
    };
  },
  linesOf: (values, _, language) => values.filter(isFix).flatMap((value) => outputLines(value, language)),
  filesOf: () => ({}),
};
