import { editInbox, onMessage, putBack } from "../harness/inbox.ts";
import { isTopLevel } from "../harness/log.ts";
import { isGoalRound, textOf } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { plain } from "../text.ts";

/** The arguments of a line that starts with `/name`, in any letter case or width. Chinese may follow with no space. */
function argumentsOf(line: string, name: string): string | undefined {
  const text = line.trimStart();
  const rest = text.slice(name.length + 1);
  if (plain(text.slice(0, name.length + 1)) !== `/${name}`) return undefined;
  return /^($|\s|\p{Script=Han})/u.test(rest) ? rest : undefined;
}

/**
 * The headless profile has no commands, and the composer sends `/Ultra` as chat. Such a message from the
 * person is run as the command and costs no request, unless `handle` says that it has dealt with it.
 */
export function onTypedCommand(
  { harness }: Host,
  name: string,
  handle?: (root: Agent, message: UserMessage, args: string) => boolean,
): void {
  // DSH opens a turn even for a message that is gone, and would fill it with context of its own.
  const woken = new WeakSet<Agent>();
  harness.intercept("agent/pre-step", async ({ agent, messages }, next) => {
    const asked = messages.some((message) => message.source.kind === "user" || isGoalRound(message));
    if (!woken.delete(agent) || asked) return next();
    putBack(agent, messages, "next-step");
    return { kind: "enter", messages: [] };
  });

  harness.on("agent/status", ({ agent, status }) => status === "idle" && woken.delete(agent));

  const listener = (agent: Agent, message: UserMessage): void => {
    if (message.source.kind !== "user" || !isTopLevel(agent) || harness.commands.isTaken(name)) return;
    const args = argumentsOf(textOf(message.content), name);
    if (args === undefined || handle?.(agent, message, args) || !harness.commands.exist()) return;
    editInbox(agent, (inbox) => inbox.remove(message.id));
    if (agent.status === "idle") woken.add(agent);
    harness.commands.run(agent, `/${name} ${args.trim()}`);
  };
  // Ahead of the run's own listener, to which `/ultra status` would be a message that renews the allowance.
  onMessage(harness, listener, { prepend: true });
}
