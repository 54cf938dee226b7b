/** What the command itself answers to a typed review, at no request. */
import { foldersOf } from "../harness/internals/move.ts";
import type { CommandResult } from "../harness/types.ts";
import { Refusal } from "../review/refusal.ts";
import { hasScope, readRequest } from "../review/request.ts";
import { checkChange } from "../review/scope/index.ts";
import { refusal } from "./answer.ts";
import type { AtRoot } from "./plugin.ts";
import { answerPreview } from "./preview.ts";

/** There is no answer if the review is to start. */
export async function answerReview(at: AtRoot, words: string): Promise<CommandResult | undefined> {
  const { host, root, say, ultra, levelOf } = at;
  const { level } = levelOf(root).view;
  const { runsDir, home } = host.config();
  const workspace = { folder: foldersOf(root).current, runsDir, home };
  try {
    const request = readRequest(words, {
      isTyped: true,
      level: level === "off" || ultra.isOn(root) ? null : level,
    });
    if (request.preview) return await answerPreview(at, request, workspace);
    // An agent works out the scope of bare words, so nothing is known of it yet.
    if (request.task === "" || hasScope(request.scope)) await checkChange(request, workspace);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusal(error.in(host.language()), say.textNotSent(words));
  }
}
