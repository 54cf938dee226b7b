/**
 * Runs a plain message that starts with one of our commands as that command, at no request. The headless profile
 * has no commands, and the composer sends `/Ultra` as chat.
 */
import { editInbox, putBack } from "../harness/inbox.ts";
import { isTopLevel } from "../harness/log.ts";
import { isGoalRound, textBlock, textOf } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import type { Plugin } from "../plugin.ts";
import { LEVEL_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { plain } from "../text.ts";
import { controlWordOf } from "./ultra.ts";

/** The roots for which DSH is opening a turn only because of a message that we have taken out again. */
const woken = new WeakSet<Agent>();

/** The arguments of a line that starts with `/name`, in any letter case or width. Chinese may follow with no space. */
function argumentsOf(line: string, name: string): string | undefined {
  const text = line.trimStart();
  const rest = text.slice(name.length + 1);
  if (plain(text.slice(0, name.length + 1)) !== `/${name}`) return undefined;
  return /^($|\s|\p{Script=Han})/u.test(rest) ? rest.trim() : undefined;
}

export function runChatCommand({ host, ultra }: Plugin, agent: Agent, message: UserMessage): void {
  if (message.source.kind !== "user" || !isTopLevel(agent)) return;
  const { commands } = host.harness;
  for (const name of host.config().slashCommand ? [LEVEL_COMMAND, ULTRA_COMMAND] : [LEVEL_COMMAND]) {
    const args = commands.isTaken(name) ? undefined : argumentsOf(textOf(message.content), name);
    if (args === undefined) continue;
    // A goal keeps its place in the inbox, and its attachments.
    if (name === ULTRA_COMMAND && controlWordOf(args) === undefined && !ultra.turnOn(agent, args)) {
      const content = [...message.content.filter(({ type }) => type !== "text"), textBlock(args)];
      editInbox(agent, (inbox) => inbox.replace(message.id, { ...message, content }));
    } else if (commands.exist()) {
      editInbox(agent, (inbox) => inbox.remove(message.id));
      if (agent.status === "idle") woken.add(agent);
      commands.run(agent, `/${name} ${args}`);
    }
  }
}

/** Forgets that a command woke the agent, which is idle again. */
export function forgetCommandWake(agent: Agent): void {
  woken.delete(agent);
}

/**
 * DSH opens a turn even for a message that is gone, and would fill it with context of its own. If this step is
 * that turn's, the messages that it claimed go back to the inbox, and the result is true.
 */
export function skipCommandTurn(agent: Agent, claimed: readonly UserMessage[]): boolean {
  const asked = claimed.some((message) => message.source.kind === "user" || isGoalRound(message));
  if (!woken.delete(agent) || asked) return false;
  putBack(agent, claimed, "next-step");
  return true;
}
