/** Makes the entry for a finding, and tells whether the code that an entry quotes is still there. */
import { withoutCredentials } from "../../text/credentials.ts";
import { clip } from "../../text/format.ts";
import { digestOf } from "../digest.ts";
import { severityOf, type StoredFinding } from "../findings/finding.ts";
import { squeeze } from "../findings/quotes.ts";
import type { Entry } from "./file.ts";

const MAX_TEXT_CHARS = 1000;

/** The lines at which the quoted code begins. Unlike a finder's quote, it must match whole lines. */
function startsIn(text: string, { quote = "", hidden }: Pick<Entry, "quote" | "hidden">): number[] {
  const rows = text.split("\n").map(squeeze);
  const length = hidden?.lines ?? quote.split("\n").length;
  // A long quote was clipped.
  const [wanted, isClipped] = [squeeze(quote.replace(/…$/, "")), quote.endsWith("…")];
  const matches = (code: string): boolean =>
    hidden ? digestOf(code) === hidden.digest : isClipped ? code.startsWith(wanted) : code === wanted;
  return rows.flatMap((_, index) => (matches(rows.slice(index, index + length).join("")) ? index + 1 : []));
}

/** `text` is that of the finding's file. The entry is to be committed, so it holds no credential. */
export function entryFor(finding: StoredFinding, text: string | undefined, reason: string): Entry {
  const { file, line, quote, isRemoved, claim } = finding;
  const shown = withoutCredentials({ claim, reason, quote });
  const copies = quote && text && !isRemoved ? startsIn(text, { quote }).length : 0;
  return {
    file,
    line,
    severity: severityOf(finding),
    claim: clip(shown.claim, MAX_TEXT_CHARS),
    reason: clip(shown.reason, MAX_TEXT_CHARS) || undefined,
    quote: shown.quote,
    isRemoved,
    copies: copies > 1 ? copies : undefined,
    hidden:
      quote && quote !== shown.quote
        ? { lines: quote.split("\n").length, digest: digestOf(squeeze(quote)) }
        : undefined,
  };
}

/** Where an entry's code is in a file's text. There is no place if the code has changed, or one of its copies has. */
export function placeIn(text: string | undefined, entry: Entry): { line?: number } | undefined {
  const { file, line, quote, isRemoved, copies = 1 } = entry;
  if (file === undefined || isRemoved) return { line };
  if (text === undefined) return undefined;
  if (!quote?.trim()) return { line };
  const starts = startsIn(text, entry);
  const distance = (start: number): number => Math.abs(start - (line ?? 1));
  return starts.length < copies ? undefined : { line: starts.sort((a, b) => distance(a) - distance(b))[0] };
}
