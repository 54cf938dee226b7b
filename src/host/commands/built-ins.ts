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
import { type Accepted, typedBuiltIn } from "./typed-built-in.ts";

export const BUILT_INS = [
  { workflow: REVIEW, presenter: REVIEW_PRESENTER, answer: answerReview },
  { workflow: FIX, presenter: FIX_PRESENTER, answer: answerFix },
] as const;

export async function answerBuiltIn(
  at: AtRoot,
  name: string,
  words: string,
): Promise<CommandResult | Accepted> {
  try {
    const builtIn = BUILT_INS.find(({ workflow }) => workflow.name === name);
    return (await builtIn?.answer(at, typedBuiltIn(at, words))) ?? {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusal(error.in(at.host.language()), at.say.textNotSent(words));
  }
}
