/** Edits an agent's inbox, and holds an agent idle. */
import { once } from "node:events";
import { isGoalRound } from "./messages.ts";
import { type Agent, offers, type UserMessage } from "./types.ts";

const editing = new WeakSet<Agent>();

/** For each agent, the ids of the messages that DSH has last claimed for a step. */
const claimed = new WeakMap<Agent, Set<string>>();
const MAX_CLAIMED = 100;

/** After 0.2.1, a cancel before the step puts the claimed messages back. They must not count as new, and lift a Stop. */
export function noteClaimed(agent: Agent, { id }: UserMessage): void {
  claimed.set(agent, new Set([...(claimed.get(agent) ?? []), id].slice(-MAX_CLAIMED)));
}

/** Forgets a claimed message that is back in the inbox, so that it is new if the person sends it again. */
export function noteInserted(agent: Agent, { id }: UserMessage): void {
  claimed.get(agent)?.delete(id);
}

/** Edits an inbox without `currentMessage` taking the result for a new message. */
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

/** Hands a new message to `stage` as it now stands, unless we inserted it, DSH put it back, or an earlier stage has taken it out. */
export function currentMessage(
  agent: Agent,
  { id }: UserMessage,
  stage: (message: UserMessage) => void,
): void {
  if (editing.has(agent) || claimed.get(agent)?.has(id) || !hasInbox(agent)) return;
  const current = pendingOf(agent).find((message) => message.id === id);
  if (current !== undefined) stage(current);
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
