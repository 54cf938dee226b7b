/** Asks one agent what the review has not covered. */
import type { Gap, ScopeFile } from "../../protocol.ts";
import { SEARCH_STRINGS } from "../../text/search.ts";
import type { Progress } from "../progress.ts";
import type { Review } from "../review.ts";
import { completenessBrief } from "./briefs.ts";

const SCHEMA = {
  type: "object",
  properties: { gaps: { type: "array", items: { type: "string" } } },
  required: ["gaps"],
};

export class Completeness {
  readonly #review: Review;
  readonly #progress: Progress;
  /** What an agent that did not finish has handed back, and the word that this is not all. */
  #unfinished: Gap[] = [];

  /** A whole answer is kept in `progress`. */
  constructor(review: Review, progress: Progress) {
    this.#review = review;
    this.#progress = progress;
  }

  gaps(): Gap[] {
    return this.#progress.gaps?.map((gap) => ({ gap })) ?? this.#unfinished;
  }

  /** Does nothing if the earlier answer still holds, or if no file has been read. */
  async check(files: readonly ScopeFile[]): Promise<void> {
    const review = this.#review;
    const hasRead = files.some(({ status }) => status === "reviewed" || status === "unchanged");
    if (this.#progress.gaps || !hasRead) return;
    const { outcome, answer } = await review.reviewers.ask<{ gaps: string[] }>(
      completenessBrief(review, files),
      {
        label: "completeness",
        phase: "Check completeness",
        wantedAccess: ["shell"],
        schema: SCHEMA,
      },
    );
    const gaps = (answer?.gaps ?? []).map((gap) => gap.trim()).filter(Boolean);
    const notChecked = {
      gap: SEARCH_STRINGS[review.language].completenessNotChecked,
      reason: `agent ${outcome}`,
    };
    if (outcome === "done") this.#progress.gaps = gaps;
    else this.#unfinished = [...gaps.map((gap) => ({ gap })), notChecked];
    review.progressed();
  }
}
