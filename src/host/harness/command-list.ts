/** Keeps our entries in DSH's list of commands current. DSH freezes an entry, so a new wording means a new entry. */
import type { Command } from "./commands.ts";
import type { Listening } from "./events.ts";
import { isTopLevel } from "./log.ts";
import { onCommandList } from "./page.ts";
import { type Agent, type Context, offers } from "./types.ts";

export interface Wording {
  readonly hint: string;
  readonly description: string;
}

interface Entry extends Wording {
  readonly remove: () => void;
}

const isSame = (a: Wording | undefined, b: Wording): boolean =>
  a?.hint === b.hint && a.description === b.description;

function enter(registry: Context["commands"], command: Command, wording: Wording): Entry {
  const { name, handler, takesAttachments } = command;
  const input = { hint: wording.hint, ...(takesAttachments && { images: true, attachments: true }) };
  return {
    ...wording,
    remove: registry.register({ name, input, description: wording.description, handler }),
  };
}

export class CommandList {
  readonly #ctx: Context;
  readonly #events: Listening;
  /** The entries that every session has, by name. */
  readonly #shared = new Map<string, { command: Command; scope: Context; entry: Entry }>();
  /** The entries that stand in for those in one session. DSH removes them with the agent. */
  readonly #own = new WeakMap<Agent, Map<string, Entry>>();

  constructor(ctx: Context, events: Listening) {
    this.#ctx = ctx;
    this.#events = events;
    events.onUnload(() => {
      for (const root of this.roots()) this.#own.get(root)?.forEach(({ remove }) => remove());
    });
  }

  /** The open sessions that a person talks to. */
  roots(): Agent[] {
    const agents = this.#ctx.get("agents");
    return offers<Context["agents"]>(agents, "list") ? agents.list().filter(isTopLevel) : [];
  }

  /** Calls `listener` whenever a page asks for the list. */
  onRead(listener: () => void): void {
    onCommandList(this.#events, listener);
  }

  /** Throws if another plugin has the name. */
  add(scope: Context, command: Command): void {
    const entry = enter(scope.commands, command, { hint: command.hint, description: command.describe() });
    this.#shared.set(command.name, { command, scope, entry });
  }

  /** Asks each command for its description again, which follows the person's language. */
  describeAgain(): void {
    for (const { command, scope, entry } of this.#shared.values()) {
      if (scope.fiber.uid === null || entry.description === command.describe()) continue;
      entry.remove();
      this.add(scope, command);
    }
  }

  /** Words a command differently in one session. What `change` leaves out is as in every other. */
  reword(root: Agent, name: string, change: Partial<Wording>): void {
    const shared = this.#shared.get(name);
    const registry = root.ctx.get("commands");
    if (!shared || !registry || shared.scope.fiber.uid === null || root.ctx.fiber.uid === null) return;
    // A preset may have put a command of its own under this name.
    if (registry.find(root, name)?.handler !== shared.command.handler) return;

    const { hint = shared.entry.hint, description = shared.entry.description } = change;
    const wording = { hint, description };
    const own = this.#own.get(root) ?? new Map<string, Entry>();
    this.#own.set(root, own);
    if (isSame(own.get(name), wording)) return;
    own.get(name)?.remove();
    own.delete(name);
    if (!isSame(shared.entry, wording)) own.set(name, enter(registry, shared.command, wording));
  }
}
