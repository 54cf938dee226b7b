/** One review while it runs. Each of its steps reads this and adds to it. */
import type { Language } from "../protocol.ts";
import type { Reviewers } from "./agents.ts";
import type { Change } from "./change.ts";
import type { Findings } from "./findings/board.ts";
import type { Proofs } from "./proof/proofs.ts";
import type { ReviewRequest } from "./request.ts";

export interface Review extends Pick<ReviewRequest, "task" | "depth"> {
  readonly angles: readonly string[];
  readonly language: Language;
  readonly change: Change;
  readonly reviewers: Reviewers;
  readonly findings: Findings;
  readonly proofs: Proofs;
  /** The claims are to be fixed, so the checkers are urged to prove each one. */
  readonly wantsProofs?: boolean;
  readonly log: (text: string) => void;
  /** Says that a finder or a checker has added something, so that it is shown and remembered. */
  readonly progressed: () => void;
}
