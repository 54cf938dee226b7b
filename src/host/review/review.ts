/** One review while it runs. Each of its steps reads this and adds to it. */
import type { Reviewers } from "./agents.ts";
import type { Change } from "./change.ts";

export interface Review {
  /** The person's words. It is empty if there are none. */
  readonly task: string;
  readonly depth: "high" | "ultra";
  readonly change: Change;
  readonly reviewers: Reviewers;
  /** Says that a finder or a checker has added something, so that it is shown and remembered. */
  readonly progressed: () => void;
}
