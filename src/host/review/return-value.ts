/** Gives the account of a review: the value that docs/reference/review.md describes, and the reasons why it is not complete. */
import type { Cause, Gap, ReviewValue, ScopeFile } from "../protocol.ts";
import type { Review } from "./review.ts";
import type { Search } from "./search/index.ts";

/** `files` are those in scope that were not skipped. A field that is undefined is left out of the JSON. */
export function valueOf(
  { change, findings, proofs }: Review,
  files: readonly ScopeFile[],
  gaps: readonly Gap[],
): ReviewValue {
  const lists = findings.lists((id, proof) => proofs.shown(id, proof));
  return {
    ...lists,
    unchecked: [...lists.unchecked, ...gaps],
    scope: {
      base: change.base?.name,
      head: change.head,
      folder: change.prefix || undefined,
      ruleEdits: change.ruleEdits,
      files: [...files, ...change.skipped].sort((a, b) => (a.path < b.path ? -1 : 1)),
    },
  };
}

/** A resume can get further with each of these. */
export async function shortfallsOf(
  { change, findings, reviewers }: Review,
  search: Search,
): Promise<Cause[]> {
  const isCheckCut = findings.all().some(({ reason }) => reason === "allowance spent");
  const causes: (Cause | false | undefined)[] = [
    search.limit ?? (isCheckCut && reviewers.limit()),
    search.files().some(({ status }) => status === "unread") && { code: "unread" },
    findings.unjudged > 0 && { code: "unchecked" },
    (await change.hasMoved()) && { code: "codeMoved" },
  ];
  return causes.flatMap((cause) => cause || []);
}
