/**
 * Runs a plain message that starts with one of our commands as that command, at no request. The headless profile
 * has no commands, and the composer sends `/Ultra` as chat.
 */
import { isTopLevel } from "../harness/log.ts";
import { textBlock, textOf } from "../harness/messages.ts";
import type { Agent, ContentBlock, PreStepDecision, UserMessage } from "../harness/types.ts";
import { parseLevelRequest } from "./level-request.ts";
import { type AtRoot, atRoot, type Plugin } from "./plugin.ts";
import { LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import type { Step } from "../turn/steps.ts";
import { expectAnswer, printAnswer } from "./headless.ts";
import { whyNotSet } from "./level.ts";
import { parseTypedCommand, type TypedCommand } from "./parse.ts";
import { runLine } from "./start.ts";
import { isGoal } from "./ultra.ts";

const attachmentsOf = ({ content }: UserMessage): ContentBlock[] =>
  content.filter(({ type }) => type !== "text");

function commandIn({ host }: Plugin, agent: Agent, message: UserMessage): TypedCommand | undefined {
  if (message.source.kind !== "user" || !isTopLevel(agent)) return undefined;
  const typed = parseTypedCommand(textOf(message.content));
  if (typed === undefined || host.harness.commands.isTaken(typed.name)) return undefined;
  const isOffered = typed.name === ULTRA_COMMAND ? host.config().slashCommand : host.harness.commands.exist();
  return isOffered ? typed : undefined;
}

/**
 * A message with a task keeps its place in the inbox, untouched. If it were taken out or replaced, the page would
 * count it as not sent, and put its attachments back in the composer. Any other leaves the inbox.
 */
export function runChatCommand(plugin: Plugin, agent: Agent, message: UserMessage): void {
  const typed = plugin.pendingCommands.isOwnLine(message) ? undefined : commandIn(plugin, agent, message);
  if (typed === undefined) return;
  const { name, args } = typed;
  const at = atRoot(plugin, agent);
  const { commands } = plugin.host.harness;
  const run = async (words: string, attachments: readonly ContentBlock[] = []): Promise<void> => {
    expectAnswer(plugin);
    printAnswer(plugin, { name, args: words }, await commands.run(agent, `/${name} ${words}`, attachments));
  };

  if (name === ULTRA_COMMAND && isGoal(at, args) && plugin.ultra.turnOn(agent, args) === undefined) return;
  if (name === LEVEL_COMMAND) {
    const request = parseLevelRequest(args, plugin.levelOf(agent).view.level);
    if (request.kind === "set" && request.task !== "" && whyNotSet(at, request) === undefined)
      return plugin.pendingCommands.holdRootFor(agent, run(request.level), true);
  }
  if (!commands.exist()) return;
  plugin.host.inboxes.edit(agent, (inbox) => inbox.remove(message.id));
  plugin.pendingCommands.holdRootFor(agent, run(args, attachmentsOf(message)));
}

/** What the model reads in place of a message that starts with a command. Nothing, if the turn is over. */
async function expand(at: AtRoot, step: Step, message: UserMessage): Promise<UserMessage[] | undefined> {
  const withText = (text: string): UserMessage => ({
    ...message,
    content: [...attachmentsOf(message), textBlock(text)],
  });
  const typed = commandIn(at, at.root, message);
  switch (typed?.name) {
    case undefined:
      return [message];
    case ULTRA_COMMAND:
      return [at.ultra.isOn(at.root) && isGoal(at, typed.args) ? withText(typed.args) : message];
    case LEVEL_COMMAND: {
      const request = parseLevelRequest(typed.args, "off");
      return [request.kind === "set" && request.task !== "" ? withText(request.task) : message];
    }
    case RUN_COMMAND: {
      if (!at.pendingCommands.takeLine(message)) return [message];
      const note = await runLine(at, step, typed.args, at.pendingCommands.takePrepared(at.root, message));
      return note && [message, note];
    }
  }
}

/** Takes the command off a task, and runs a line of `/ultracode-run`, as the message enters its step. */
export async function withCommandsExpanded(
  plugin: Plugin,
  step: Step,
  decision: PreStepDecision,
): Promise<PreStepDecision> {
  if (decision.kind === "reject" || !decision.messages.some((one) => commandIn(plugin, step.agent, one)))
    return decision;
  const at = atRoot(plugin, step.agent);
  const messages: UserMessage[] = [];
  for (const message of decision.messages) {
    const expanded = await expand(at, step, message);
    if (expanded === undefined) return plugin.host.harness.emptySteps.skip(step.signal);
    messages.push(...expanded);
  }
  return { ...decision, messages };
}
