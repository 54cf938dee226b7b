/** One review while it runs. Each of its steps reads this and adds to it. */
import type { Reason } from "../text/review.ts";
import type { ReviewRequest } from "./arguments.ts";
import type { Candidate } from "./candidates.ts";
import type { Reviewers } from "./reviewers.ts";

/** An angle that failed or was not searched, or a gap in the review. */
export type NotCovered =
  | { readonly angle: string; readonly round?: number; readonly reason: Reason }
  | { readonly gap: string; readonly reason?: Reason };

export interface ReviewState extends ReviewRequest {
  readonly reviewers: Reviewers;
  readonly candidates: Candidate[];
  readonly notCovered: NotCovered[];
  readonly log: (text: string) => void;
}
