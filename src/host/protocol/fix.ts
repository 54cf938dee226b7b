/** The value that the built-in fix returns, as docs/reference/review.md describes it. A field that does not apply is left out. */
import type { Claim, Proof, Severity } from "./review.ts";

export const FIX_LISTS = ["fixed", "unproven", "failed"] as const;
export type FixList = (typeof FIX_LISTS)[number];

/** One finding that the fix has worked on, or the bug that the person's words describe. */
export interface FixItem extends Pick<Claim, "file" | "line" | "claim"> {
  readonly id: string;
  readonly severity?: Severity;
  /** What its fixer says that the patch does. */
  readonly summary?: string;
  /** The reproduction, with what it printed before the fix. */
  readonly proof?: Proof;
  /** The absolute path of its own patch. */
  readonly patch?: string;
  /** Why it failed, has no proof or needed no fixer, as a code that `text/fix.ts` puts into words. */
  readonly reason?: string;
  /** The command that its last patch failed. */
  readonly command?: string;
  /** What that command printed, or why its checker refuted it. */
  readonly output?: string;
}

export interface FixTests {
  /** If the fixers named several, these are joined by `&&`. */
  readonly command?: string;
  /** With `failedAlready` and `timedOut` the tests do not pass without proof and patch either, and so they judge nothing. */
  readonly result: "passed" | "failedAlready" | "timedOut" | "none";
  /** Further commands that fixers named, and that judge nothing. */
  readonly ignored?: readonly string[];
  /** The existing tests that a patch changes. */
  readonly changed: readonly string[];
}

export interface FixValue {
  readonly fixed: readonly FixItem[];
  /** Each has a patch of its own, which is not in the whole. */
  readonly unproven: readonly FixItem[];
  readonly failed: readonly FixItem[];
  /** The absolute path of the judged whole, with the proofs as regression tests. It is null if nothing is to be applied. */
  readonly patch: string | null;
  readonly tests: FixTests;
}

/** What a workflow's row keeps of one fix. */
export interface FixTally extends Pick<FixValue, "patch"> {
  readonly counts: Readonly<Record<FixList, number>>;
  /** `changed` has the first few, and `changedCount` counts them all. */
  readonly tests: FixTests & { readonly changedCount: number };
  /** Each fix that has not failed and has a patch of its own, which `apply <id>` takes. */
  readonly patches: readonly { readonly id: string; readonly list: FixList; readonly patch: string }[];
}
