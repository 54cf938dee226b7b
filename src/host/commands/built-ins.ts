/** The built-in workflows, each with how its value is shown and what the command checks before it starts. */
import { FIX } from "../fix/index.ts";
import { FIX_PRESENTER } from "../fix/presenter.ts";
import type { CommandResult } from "../harness/types.ts";
import { REVIEW } from "../review/index.ts";
import { REVIEW_PRESENTER } from "../review/outputs/presenter.ts";
import { Refusal } from "../review/refusal.ts";
import { refusal } from "./answer.ts";
import { answerFix } from "./fix.ts";
import type { AtRoot } from "./plugin.ts";
import { answerReview } from "./review.ts";
import { typedBuiltIn } from "./typed-built-in.ts";

export const BUILT_INS = [
  { workflow: REVIEW, presenter: REVIEW_PRESENTER, answer: answerReview },
  { workflow: FIX, presenter: FIX_PRESENTER, answer: answerFix },
] as const;

/** There is no answer if the workflow is to start. */
export async function answerBuiltIn(
  at: AtRoot,
  name: string,
  words: string,
): Promise<CommandResult | undefined> {
  try {
    return await BUILT_INS.find(({ workflow }) => workflow.name === name)?.answer(
      at,
      typedBuiltIn(at, words),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusal(error.in(at.host.language()), at.say.textNotSent(words));
  }
}
