import { once } from "node:events";
import type { Listening } from "./events.ts";
import { readOwnLog } from "./log.ts";
import { isGoalRound } from "./messages.ts";
import { type Agent, offers, type UserMessage } from "./types.ts";

const editing = new WeakSet<Agent>();

/** Edits an inbox without `onMessage` taking the result for new mail. */
export function editInbox(agent: Agent, edit: (inbox: Agent["inbox"]) => void): void {
  editing.add(agent);
  try {
    edit(agent.inbox);
  } finally {
    editing.delete(agent);
  }
}

export function hasInbox({ inbox }: Agent): boolean {
  return (["append", "prepend", "replace", "remove"] as const).every((name) =>
    offers<Agent["inbox"]>(inbox, name),
  );
}

export function pendingOf({ inbox }: Agent): readonly UserMessage[] {
  return [...inbox.nextStep, ...inbox.nextTurn];
}

/** Hears each new message, unless an earlier listener has taken it out again. */
export function onMessage(
  events: Listening,
  listener: (agent: Agent, message: UserMessage) => void,
  options?: { prepend: true },
): void {
  events.on(
    "agent/inbox/inserted",
    ({ agent, message }) => {
      if (editing.has(agent) || !hasInbox(agent)) return;
      const current = pendingOf(agent).find(({ id }) => id === message.id);
      if (current !== undefined) listener(agent, current);
    },
    options,
  );
}

/** Returns claimed messages to the head of the inbox. Nothing is woken. */
export function putBack(agent: Agent, messages: readonly UserMessage[], to: "next-step" | "next-turn"): void {
  editInbox(agent, (inbox) => {
    for (const message of messages.toReversed()) inbox.prepend(to, message);
  });
}

/** Takes what has arrived for the next step since DSH claimed its batch. */
export function takeNextStep({ inbox }: Agent): UserMessage[] {
  return [...inbox.nextStep].filter(({ id }) => inbox.remove(id));
}

/** A queued message costs a turn of its own. Moved to the next step, any number share one request. */
export function unqueue(agent: Agent, matches: (message: UserMessage) => boolean): void {
  editInbox(agent, (inbox) => {
    for (const message of inbox.nextTurn.filter(matches)) {
      inbox.remove(message.id);
      inbox.append("next-step", message);
    }
  });
}

/** Messages that reached the inbox and never the model, because a cancel or a shutdown dropped them. */
export function droppedMessages(agent: Agent, claimed: readonly UserMessage[]): UserMessage[] {
  const dropped = new Map<string, UserMessage>();
  for (const event of readOwnLog(agent.session)) {
    if (event.type === "user/message") dropped.delete(event.data.id);
    if (event.type !== "agent/inbox/spliced") continue;
    for (const message of event.data.inserted) dropped.set(message.id, message);
  }
  for (const { id } of [...claimed, ...pendingOf(agent)]) dropped.delete(id);
  return [...dropped.values()];
}

/**
 * Keeps an idle agent from waking until `over` settles. Each notice would otherwise open an empty turn,
 * which the page shows. If `forget` then holds, the messages stay in the inbox and their wake is dropped.
 */
export async function holdAsleep(agent: Agent, over: Promise<unknown>, forget: () => boolean): Promise<void> {
  if (!offers<Agent>(agent, "runMaintenance")) return;
  await agent.runMaintenance(async (signal) => {
    await Promise.race([over, once(signal, "abort")]);
    if (signal.aborted || !forget()) return;
    const [step, turn] = [
      [...agent.inbox.nextStep],
      agent.inbox.nextTurn.filter((message) => !isGoalRound(message)),
    ];
    // Only a cancel that empties the inbox drops a wake.
    agent.cancel({ kind: "user" });
    putBack(agent, step, "next-step");
    putBack(agent, turn, "next-turn");
  });
}
