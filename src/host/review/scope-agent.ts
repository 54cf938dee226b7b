/** Has one agent work out from the person's words which code they mean. */
import { messageOf } from "../text/format.ts";
import { SEARCH_STRINGS } from "../text/search.ts";
import { type BuiltInScope, Refusal } from "../workflow/sandbox/built-in.ts";
import { Reviewers } from "./agents.ts";
import { quoted } from "./prompt-text.ts";
import { readScope, type ScopeRequest } from "./request.ts";

const SCHEMA = {
  type: "object",
  properties: {
    scope: {
      type: "object",
      properties: {
        base: { type: "string" },
        uncommitted: { type: "boolean" },
        commit: { type: "string" },
        all: { type: "boolean" },
        paths: { type: "array", items: { type: "string" } },
      },
    },
  },
  required: ["scope"],
};

const brief = (
  task: string,
): string => `You choose the scope of a code review. Say which code the user's request \
below means, and do not review it.

Set at most one of these four. With none, the review reads what the current branch changes, uncommitted work \
included, and finds the base by itself. That is right for "this branch", "my changes" or "this pull request", and \
for a request that only says what to look for.
- base: a branch, tag or commit that the request says to compare with.
- uncommitted: true for only the work that is not committed yet, staged or not.
- commit: one commit, or a range such as HEAD~3..HEAD. For a branch that is not checked out, give a range such as \
main..that-branch.
- all: true to read whole files, changed or not. That is right for an audit of the project, or of a module or file \
when the request speaks of no change.

Set paths to the folders, files or globs that the request limits the review to, from your working folder. No other \
file will be reviewed. So look for the files of a feature only if you set all, and then rather take in one too \
many. A change needs no paths for its topic, because its reviewers get the request too.

Answer at once if the words are enough. Otherwise look at the files or at Git's history, in as few steps as you can. \
Pass on a ref or a path that the user gave even if it does not exist, since the review will tell them.

The user's request:
${quoted(task)}`;

/** Without an answer the review is refused, because a guess could pay for the wrong code and call it clean. */
export async function askForScope(scope: BuiltInScope, task: string): Promise<ScopeRequest> {
  const { outcome, answer, cause } = await new Reviewers(scope).ask<{ scope: Record<string, unknown> }>(
    brief(task),
    { label: "scope", phase: "Scope", wantedAccess: ["shell"], schema: SCHEMA },
  );
  const { noScope } = SEARCH_STRINGS[scope.language];
  if (!answer) throw new Refusal(noScope(cause ?? outcome));
  try {
    return readScope(answer.scope);
  } catch (error) {
    throw new Refusal(noScope(messageOf(error)));
  }
}
