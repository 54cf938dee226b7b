/** What the command itself answers to a typed review, at no request. */
import { foldersOf } from "../harness/internals/move.ts";
import type { CommandResult } from "../harness/types.ts";
import { Refusal } from "../review/refusal.ts";
import { hasScope, readRequest } from "../review/request.ts";
import { checkChange } from "../review/scope/index.ts";
import { refusal } from "./answer.ts";
import type { AtRoot } from "./plugin.ts";

/** There is no answer if the review is to start. */
export async function answerReview(
  { host, root, say }: AtRoot,
  words: string,
): Promise<CommandResult | undefined> {
  const { runsDir, home } = host.config();
  const workspace = { folder: foldersOf(root).current, runsDir, home };
  try {
    const request = readRequest(words, { isTyped: true });
    // An agent works out the scope of bare words, so nothing is known of it yet.
    if (request.task === "" || hasScope(request.scope)) await checkChange(request, workspace);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusal(error.in(host.language()), say.textNotSent(words));
  }
}
