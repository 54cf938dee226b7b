/** The value that the built-in fix returns, as docs/fix.md describes it. A field that does not apply is left out. */
import type { Claim, Proof, Severity } from "./review.ts";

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
  /** What the command printed that its last patch failed. */
  readonly output?: string;
}

export interface FixTests {
  readonly command?: string;
  /** With `failedAlready` the tests fail without proof and patch too, and so they judge nothing. */
  readonly result: "passed" | "failedAlready" | "none";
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
