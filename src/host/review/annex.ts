/** What a review keeps for the page alone. It is no part of the value, so no model pays for it and no report has it. */
import { type Excerpt, isRecord } from "../protocol.ts";
import { linesWithoutCredentials } from "../text/credentials.ts";
import { clip, withoutBidi } from "../text/format.ts";
import type { SourceFile } from "./findings/anchor.ts";
import type { Findings } from "./findings/board.ts";
import { lineOf, type ReviewRequest } from "./request.ts";

const LINES_AROUND = 3;
const MAX_LINE_CHARS = 300;

export interface Annex {
  /** The options and words that ask for the same review again. */
  readonly line?: string;
  /** By the id of each finding that has a line. */
  readonly code: Readonly<Record<string, Excerpt | undefined>>;
}

/** Gives the function that makes the annex of a review as it stands. */
export function annexOf(request: ReviewRequest, findings: Findings): () => Annex {
  const line = lineOf(request);
  // A credential is looked for in the whole file, since an excerpt may begin in the middle of one.
  const shown = new Map<SourceFile, string[]>();
  function linesOf(file: SourceFile): string[] {
    if (!shown.has(file))
      shown.set(file, linesWithoutCredentials(file.present.lines.map(({ text }) => text)));
    return shown.get(file)!;
  }
  return () => {
    const code: Record<string, Excerpt> = {};
    for (const { id, file: path = "", line: at, quote = "", isRemoved } of findings.all()) {
      const file = findings.anchors.loaded(path);
      if (!file || file.isSkipped || at === undefined) continue;
      const first = Math.max(1, at - LINES_AROUND);
      const last = at + (isRemoved ? 0 : quote.split("\n").length - 1) + LINES_AROUND;
      const lines = linesOf(file).slice(first - 1, last);
      code[id] = { first, lines: lines.map((text) => withoutBidi(clip(text, MAX_LINE_CHARS))) };
    }
    return { line, code };
  };
}

const isExcerpt = (value: unknown): value is Excerpt =>
  isRecord(value) &&
  Number.isSafeInteger(value.first) &&
  Array.isArray(value.lines) &&
  value.lines.every((text) => typeof text === "string");

/** A file that is missing or spoilt gives an empty annex. */
export function readAnnex(value: unknown): Annex {
  const { line, code } = isRecord(value) ? value : {};
  const excerpts = Object.entries(isRecord(code) ? code : {});
  return {
    line: typeof line === "string" ? line : undefined,
    code: Object.fromEntries(excerpts.flatMap(([id, one]) => (isExcerpt(one) ? [[id, one]] : []))),
  };
}
