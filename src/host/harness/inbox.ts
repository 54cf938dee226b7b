/** Edits an agent's inbox, tells new messages from those that were put back, and holds an agent idle. */
import { once } from "node:events";
import { isGoalRound } from "./messages.ts";
import { type Agent, offers, type UserMessage } from "./types.ts";

const MAX_CLAIMED = 100;

export function hasInbox({ inbox }: Agent): boolean {
  return (["append", "prepend", "replace", "remove"] as const).every((name) =>
    offers<Agent["inbox"]>(inbox, name),
  );
}

export function pendingOf({ inbox }: Agent): readonly UserMessage[] {
  return [...inbox.nextStep, ...inbox.nextTurn];
}

/** The message with this id, if it still waits. On DSH 0.2.1 each reading of an inbox's list takes a while. */
export function findPending({ inbox }: Agent, id: UserMessage["id"]): UserMessage | undefined {
  const matches = (message: UserMessage): boolean => message.id === id;
  return inbox.nextStep.find(matches) ?? inbox.nextTurn.find(matches);
}

export class Inboxes {
  readonly #editing = new WeakSet<Agent>();
  /** For each agent, the ids of the messages that DSH has last claimed for a step. */
  readonly #claimed = new WeakMap<Agent, Set<string>>();

  /** After 0.2.1, a cancel before the step puts the claimed messages back. They must not count as new, and lift a Stop. */
  noteClaimed(agent: Agent, { id }: UserMessage): void {
    this.#claimed.set(agent, new Set([...(this.#claimed.get(agent) ?? []), id].slice(-MAX_CLAIMED)));
  }

  /** Whether a message that has just been inserted is new: we did not insert it, and DSH did not put it back. */
  isNew(agent: Agent, { id }: UserMessage): boolean {
    const wasClaimed = this.#claimed.get(agent)?.delete(id);
    return !wasClaimed && !this.#editing.has(agent) && hasInbox(agent);
  }

  /** Edits an inbox without `isNew` taking the result for a new message. */
  edit(agent: Agent, edit: (inbox: Agent["inbox"]) => void): void {
    this.#editing.add(agent);
    try {
      edit(agent.inbox);
    } finally {
      this.#editing.delete(agent);
    }
  }

  /** Returns claimed messages to the head of the inbox. Nothing is woken. */
  putBack(agent: Agent, messages: readonly UserMessage[], to: "next-step" | "next-turn"): void {
    this.edit(agent, (inbox) => {
      for (const message of messages.toReversed()) inbox.prepend(to, message);
    });
  }

  /** A queued message costs a turn of its own. Moved to the next step, any number share one request. */
  unqueue(agent: Agent, matches: (message: UserMessage) => boolean): void {
    this.edit(agent, (inbox) => {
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
  async holdAsleep(agent: Agent, over: Promise<unknown>, forget: () => boolean): Promise<void> {
    if (!offers<Agent>(agent, "runMaintenance")) return;
    await agent.runMaintenance(async (signal) => {
      await Promise.race([over, once(signal, "abort")]);
      if (signal.aborted || !forget()) return;
      const step = [...agent.inbox.nextStep];
      const turn = agent.inbox.nextTurn.filter((message) => !isGoalRound(message));
      // Only a cancel that empties the inbox drops a wake.
      agent.cancel({ kind: "user" });
      this.putBack(agent, step, "next-step");
      this.putBack(agent, turn, "next-turn");
    });
  }
}
