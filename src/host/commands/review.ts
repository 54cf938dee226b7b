/** What the command itself answers to a typed review, at no request. */
import type { CommandResult } from "../harness/types.ts";
import { hasScope, readRequest } from "../review/request.ts";
import { surveyChange } from "../review/scope/index.ts";
import { refusal } from "./answer.ts";
import { whyNotOut } from "./ci.ts";
import type { AtRoot } from "./plugin.ts";
import { answerPreview } from "./preview.ts";
import type { Accepted, TypedBuiltIn } from "./typed-built-in.ts";

/** It may throw a `Refusal`. */
export async function answerReview(
  at: AtRoot,
  { words, level, workspace }: TypedBuiltIn,
): Promise<CommandResult | Accepted> {
  const why = whyNotOut(at, words);
  if (why) return refusal(why, at.say.textNotSent(words));
  const request = readRequest(words, { isTyped: true, level });
  if (request.preview) return answerPreview(at, request, workspace);
  // An agent works out the scope of bare words, so nothing is known of it yet.
  if (request.task !== "" && !hasScope(request.scope)) return {};
  const [prepared] = await Promise.all([
    surveyChange(request, workspace, new AbortController().signal),
    at.workflows.getReady(at.root),
  ]);
  // The turn first removes an earlier review's files from that folder, which may be in the workspace.
  return request.out === undefined ? { prepared } : {};
}
