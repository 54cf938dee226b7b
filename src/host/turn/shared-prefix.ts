/** Lets agents that are given the same long text pay for it once, by way of the provider's cache. */
import type { Member } from "../agents/member.ts";
import type { InTree } from "../agents/tree.ts";
import { isProjectContext } from "../harness/internals/context-messages.ts";
import { isFromPerson, noteMessage, tagOf } from "../harness/messages.ts";
import type { Agent, GenerateOptions, UserMessage } from "../harness/types.ts";

const TAG = "shared-prefix";
const MAX_WARMING_TOKENS = 64;

/** Orders the step that has the member's task: what DSH tells all siblings alike, the prefix, and then the rest. */
export function withPrefix(
  { tree, self: member }: InTree<Member>,
  agent: Agent,
  messages: UserMessage[],
): UserMessage[] {
  const { prefix } = member.shared;
  const hasTask = messages.some((message) => message.source.kind === "user" && !isFromPerson(agent, message));
  if (!prefix || !hasTask) return messages;
  return [
    ...messages.filter(isProjectContext),
    noteMessage(agent, { tag: TAG, text: prefix.text, summary: tree.host.say().rows.sharedPrefix }),
    ...messages.filter((message) => !isProjectContext(message)),
  ];
}

/**
 * DeepSeek's cache serves a prefix only if an answered request has ended with it. For a member's first request, this
 * gives that same request up to the end of its prefix. It belongs to no session.
 */
export function warmingRequest(request: GenerateOptions): GenerateOptions | undefined {
  const { sessionId: _, ...options } = request;
  const { messages } = options;
  if (messages.some(({ role }) => role === "assistant")) return undefined;
  const end = messages.findIndex((message) => tagOf(message as UserMessage) === TAG);
  return end < 0
    ? undefined
    : { ...options, messages: messages.slice(0, end + 1), maxTokens: MAX_WARMING_TOKENS };
}
