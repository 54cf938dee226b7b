/**
 * Starts a fork with all that its parent has read. DSH's own fork stops at the end of the last whole turn, and no
 * version has a call that goes further. So a provider of ours seeds the fork with the open turn, and closes that
 * turn with events that the parent's log does not have.
 *
 * That takes a store which saves the seed as it is given. With any other, or on a host that lacks a call that this
 * needs, DSH's own fork is used, and the child has only the finished turns.
 */
import { isRecord, PLUGIN } from "../../protocol.ts";
import { textBlock } from "../messages.ts";
import {
  type Agent,
  type ContentBlock,
  type Context,
  offers,
  type Session,
  type SessionEvent,
} from "../types.ts";

const STOCK_PROVIDER = "fork";

export const NO_IMAGES =
  "[There were images here, which your model cannot read. Say so if your task depends on them.]";

function replaceImages(content: readonly ContentBlock[]): ContentBlock[] {
  return content.map((block) => (block.type === "image" ? textBlock(NO_IMAGES) : block));
}

function withoutImages(event: SessionEvent): SessionEvent {
  if (event.type === "user/message")
    return { ...event, data: { ...event.data, content: replaceImages(event.data.content) } };
  if (event.type !== "tool/result") return event;
  const { message } = event.data;
  const [result] = message.content;
  return {
    ...event,
    data: {
      ...event.data,
      message: { ...message, content: [{ ...result, content: replaceImages(result.content) }] },
    },
  };
}

/** The parent's log up to the reply that it is acting on, with that step and its turn closed. */
function seedOf(session: Session, log: readonly SessionEvent[]): SessionEvent[] {
  const last = log.findLast(
    ({ type }) => type === "step/start" || type === "step/end" || type === "turn/end",
  );
  if (last?.type !== "step/start" && last?.type !== "step/end") return log.slice(0, (last?.seq ?? -1) + 1);

  const { turn, step } = last.data;
  const isOpen = last.type === "step/start";
  const reply = isOpen
    ? log.slice(last.seq).find(({ type }) => type.startsWith("assistant/"))
    : log[last.seq + 1];
  const seed = log.slice(0, reply?.seq);
  // Format 4 brought a reason for this, and refuses a seed that ends with any other.
  const reason = { kind: session.header.version >= 4 ? "forked" : "interrupted" };
  const closers = [
    ...(isOpen ? [{ type: "step/end", data: { turn, step } }] : []),
    { type: "turn/end", data: { turn, reason } },
  ];
  const { time } = seed.at(-1) ?? last;
  // The types of the oldest host lack that reason.
  return [
    ...seed,
    ...closers.map((event, index) => ({ ...event, time, seq: seed.length + index }) as SessionEvent),
  ];
}

/** The SQLite store of 0.2.3 saves a seed as a reference to the parent's events, and so would lose the closing ones. */
function storesSeed({ ctx, session }: Agent): boolean {
  const store: unknown = ctx.get("sessionPersistence");
  return session.header.version < 4 || !isRecord(store) || store.name === "session-persistence-jsonl";
}

/**
 * The provider that serves `name`: ours in the place of DSH's fork, and else `name` itself. Ours is registered
 * when it is first needed. DSH does not use it to resume a child, so a fork outlives the plugin.
 */
export async function providerFor(
  subagents: Context["subagents"],
  name: string,
  parent: Agent,
  takesImages: () => Promise<boolean>,
): Promise<string> {
  if (name !== STOCK_PROVIDER || !offers<Context["subagents"]>(subagents, "registerProvider")) return name;
  const stock = subagents.getProvider(name);
  if (stock === undefined || !storesSeed(parent)) return name;
  // Hosts from format 4 on leave the images out of a request themselves.
  const isTextOnly = parent.session.header.version < 4 && !(await takesImages());
  const own = `${PLUGIN}-fork${isTextOnly ? "-text" : ""}`;
  if (subagents.getProvider(own)) return own;
  subagents.registerProvider({
    name: own,
    capabilities: stock.capabilities,
    inheritsParentContext: true,
    start: (request) => stock.start(request),
    async prepareContinuable(request) {
      const { session } = request.parent;
      const log = offers<{ snapshotEvents(): SessionEvent[] }>(session, "snapshotEvents")
        ? session.snapshotEvents()
        : session.events;
      if (!Array.isArray(log)) return (await stock.prepareContinuable?.(request)) ?? {};
      const seed = seedOf(session, isTextOnly ? log.map(withoutImages) : log);
      return seed.length > 0 ? { seed } : {};
    },
  });
  return own;
}
