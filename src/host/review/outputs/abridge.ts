/** Shortens a review's value for the model that explains it. Every later request of the session pays for that text. */
import { FINDING_LISTS, type FindingList, isRecord, SEVERITIES } from "../../protocol.ts";
import { sizeOf } from "../../run/fit.ts";
import { clip } from "../../text/format.ts";
import { filesWith, type ReportedReview, severityIn } from "../result.ts";

const MAX_BYTES = 24_000;
/** The room that is kept for the counts of what is left out. */
const MARKS_BYTES = 400;
const MAX_FILES = 20;
const MAX_CLAIM_CHARS = 400;
const LISTS_BY_WORTH: readonly FindingList[] = [
  "confirmed",
  "unchecked",
  "older",
  "fixed",
  "dismissed",
  "refuted",
];

type Value = Readonly<Record<string, unknown>>;

const sizeOfJson = (value: unknown): number => sizeOf(JSON.stringify(value));
const itemsOf = (value: Value, list: FindingList): unknown[] =>
  Array.isArray(value[list]) ? value[list] : [];
const withCount = (kept: readonly unknown[], total: number): readonly unknown[] =>
  kept.length < total ? [...kept, `[${total - kept.length} of these ${total} items left out]`] : kept;

/** The scope line has the counts, so only the files that were not read are worth naming. */
function withFewFiles(value: Value, review: ReportedReview): Value {
  const { scope } = review;
  if (!scope || scope.files.length <= MAX_FILES || !isRecord(value.scope)) return value;
  const named = [...filesWith(review, "unread"), ...filesWith(review, "skipped")].slice(0, MAX_FILES);
  return { ...value, scope: { ...value.scope, files: withCount(named, scope.files.length) } };
}

/** `report.md` has the output of each command, and the text of its files. */
function withShortProofs(value: Value): Value {
  const short = (run: unknown): unknown => {
    if (!isRecord(run) || typeof run.expect !== "string") return run;
    const files = Array.isArray(run.files) ? run.files.filter(isRecord).map(({ path }) => path) : undefined;
    return { command: run.command, expect: run.expect, files, patch: run.patch };
  };
  const shorten = (item: unknown): unknown =>
    isRecord(item) ? { ...item, proof: short(item.proof), attempt: short(item.attempt) } : item;
  const lists = FINDING_LISTS.filter((list) => Array.isArray(value[list]));
  return { ...value, ...Object.fromEntries(lists.map((list) => [list, itemsOf(value, list).map(shorten)])) };
}

function withoutEvidence(item: unknown): unknown {
  if (!isRecord(item) || typeof item.claim !== "string") return item;
  const { id, severity, file, line, claim, reason, proof } = item;
  const command = isRecord(proof) ? proof.command : undefined;
  const shortProof = typeof command === "string" ? { command: clip(command, MAX_CLAIM_CHARS) } : undefined;
  return { id, severity, file, line, claim: clip(claim, MAX_CLAIM_CHARS), reason, proof: shortProof };
}

/** Open findings come before all others, by severity and whichever their list. */
function rankOf(list: FindingList, item: unknown): number {
  const place = Math.max(LISTS_BY_WORTH.indexOf(list), LISTS_BY_WORTH.indexOf("unchecked"));
  return place * SEVERITIES.length + SEVERITIES.indexOf(severityIn(item));
}

/** As many findings as fit are named, the serious ones first. What room is left goes to their evidence. */
export function abridge(whole: Value, review: ReportedReview, room: number): Value {
  const limit = Math.min(room, MAX_BYTES);
  const full = withFewFiles(whole, review);
  const value = sizeOfJson(full) <= limit ? full : withShortProofs(full);
  if (sizeOfJson(value) <= limit) return value;

  const lists = FINDING_LISTS.filter((list) => Array.isArray(value[list]));
  const withLists = (itemsIn: (list: FindingList) => readonly unknown[]): Value => ({
    ...value,
    ...Object.fromEntries(lists.map((list) => [list, itemsIn(list)])),
  });
  let left = limit - MARKS_BYTES - Math.min(sizeOfJson(withLists(() => [])), limit / 2);
  const kept = LISTS_BY_WORTH.flatMap((list) =>
    itemsOf(value, list).map((item) => ({
      list,
      item,
      shown: withoutEvidence(item),
      rank: rankOf(list, item),
    })),
  )
    .sort((a, b) => a.rank - b.rank)
    .filter(({ shown }) => (left -= sizeOfJson(shown) + 1) >= 0);
  for (const entry of kept) {
    const more = sizeOfJson(entry.item) - sizeOfJson(entry.shown);
    if (more > left) continue;
    left -= more;
    entry.shown = entry.item;
  }
  return withLists((list) =>
    withCount(
      kept.filter((entry) => entry.list === list).map(({ shown }) => shown),
      itemsOf(value, list).length,
    ),
  );
}
