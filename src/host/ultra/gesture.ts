import { editInbox } from "../harness/inbox.ts";
import { textBlock } from "../harness/messages.ts";
import type { Host } from "../host.ts";
import { ULTRA_COMMAND } from "../protocol.ts";
import { onTypedCommand } from "../run/typed.ts";
import { controlWordOf } from "./command.ts";
import type { Mode } from "./mode.ts";

/** A goal keeps its place in the inbox, and its attachments. Anything else is the command's to answer. */
export function acceptGesture(host: Host, mode: Mode): void {
  onTypedCommand(host, ULTRA_COMMAND, (agent, message, args) => {
    const goal = args.trim();
    if (controlWordOf(args) !== undefined || mode.turnOn(agent, goal)) return false;
    const content = [...message.content.filter(({ type }) => type !== "text"), textBlock(goal)];
    editInbox(agent, (inbox) => inbox.replace(message.id, { ...message, content }));
    return true;
  });
}
