/** Starts and messages DSH's subagents, by whichever calls this host has. */
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { TOOLS } from "../protocol.ts";
import type { Listening } from "./events.ts";
import { NO_IMAGES, providerFor } from "./internals/fork.ts";
import { MutedNotices } from "./internals/muted-notices.ts";
import { headerOf } from "./log.ts";
import { textBlock } from "./messages.ts";
import { isPoolFull, Pool } from "./pool.ts";
import { agentOptionsFor, keepEffort, type Route, takesImages } from "./routes.ts";
import { findTool } from "./tools.ts";
import { limitTools } from "./toolset.ts";
import {
  type Agent,
  type ContentBlock,
  type Context,
  offers,
  type SessionId,
  type ToolDefinition,
} from "./types.ts";

/** What the subagents service has from DSH 0.2.1 on. `resolveName` and the getter for the limit came later. */
interface Later {
  startActivation(spec: object): Promise<{ childId: SessionId }>;
  sendMessage(from: Agent, to: string, content: ContentBlock[], options: object): Promise<unknown>;
  resolveMaxDepth(): unknown;
  resolveName(caller: Agent, name: string, signal: AbortSignal): Promise<string>;
  readonly maxActiveSubagents?: number;
  readonly config?: { readonly maxActiveSubagents?: { get(): number } };
}

/** Reads a stored session from DSH 0.2.1 on. */
interface SessionQuery {
  observeSession(id: string, options: object): Promise<Disposable>;
}

const DEFAULT_POOL = 8;
const MAX_NAME_CHARS = 32;

/**
 * After 0.2.1 DSH shows a child under a name of a-z, digits and hyphens, which starts with a letter and is not
 * `lead`. It must be unique among all siblings that the parent ever had, hence the random ending.
 */
function hostNameOf(label: string): string {
  const ending = randomUUID().slice(0, 6);
  const words = label.toLowerCase().match(/[a-z][a-z\d]*(?:[^a-z\d]+[a-z\d]+)*/)?.[0] ?? "agent";
  return `${words.replaceAll(/[^a-z\d]+/g, "-").slice(0, MAX_NAME_CHARS - ending.length - 1)}-${ending}`;
}

const objectWithText = (name: string): ToolDefinition["output"]["schema"] & ToolDefinition["parameters"] => ({
  type: "object",
  properties: { [name]: { type: "string" } },
  required: [name],
  additionalProperties: false,
});

const REPORT_STAND_IN: ToolDefinition = {
  name: "report",
  description: "Children only: send your parent an early finding that cannot wait for your final message.",
  parameters: objectWithText("output"),
  output: { schema: objectWithText("messageId"), render: () => [] },
  execute: () =>
    Promise.reject(new Error("You are the root and have no parent. Tell the user in your answer.")),
};

export interface Delivery {
  readonly root: Agent;
  readonly parent: Agent;
  readonly text: string;
  /** How many more levels of children may start below this one. */
  readonly levelsBelow: number;
  /** It may have to wait for a slot, and so must not overtake the deliveries before it. */
  readonly keepsOrder: boolean;
  readonly signal: AbortSignal;
  /** The host's pool is full. The delivery goes on when there is room. */
  onQueued(id: string): void;
}

interface Start extends Delivery {
  readonly provider: string;
  readonly label: string;
  /** The id that was reserved for it by an earlier start, which never got its turn. */
  readonly id?: string;
  /** The session with that id is stored, and goes on with `text` as its next message. */
  readonly goesOn?: boolean;
  readonly route: Route;
  readonly images: readonly ContentBlock[];
  /** The folder that it starts in, if that is not its parent's. DSH 0.1.0 ignores this. */
  readonly cwd?: string;
  /** With `caller`, DSH neither tells the child to report to its parent, nor sends the parent a notice of its end. */
  readonly resultTo: "inbox" | "caller";
  /** Runs before the child's first step. A throw fails the start. */
  onCreated(child: Agent): void;
}

/** DSH would make a child's title from the opening of its brief, which is the same for all. */
export function setTitle({ ctx, session }: Agent, title: string): void {
  const titles: unknown = ctx.get("sessionTitle");
  if (!offers<{ rename(of: typeof session, title: string): unknown }>(titles, "rename")) return;
  try {
    titles.rename(session, title);
  } catch {
    // DSH refuses a title with no visible character, and then makes its own.
  }
}

/**
 * Ends a child's turn and empties its inbox, whereupon every version of DSH releases it. The drain calls
 * would do no more, and they are gone from later versions.
 */
export function cancelChild(child: Agent): void {
  child.cancel({ kind: "parent" });
}

/** DSH tells a new child of its folder twice. The notice comes before the task, and would keep siblings from sharing the cache. */
function dropMoveNotice({ inbox }: Agent): void {
  const notices = inbox.nextStep.filter(({ source }) => String(source.kind) === "working-directory");
  for (const { id } of notices) inbox.remove(id);
}

export function children(ctx: Context, events: Listening) {
  const service = () => ctx.get("subagents");
  const required = () => {
    const subagents = service();
    if (subagents === undefined) throw new Error("DSH's subagents service is gone");
    return subagents;
  };
  const isResident = (id: string): boolean => ctx.get("agents")?.get(id as SessionId) !== undefined;
  const activates = (): boolean => offers<Later>(service(), "startActivation");
  /** How many children the host keeps alive for one root. */
  const poolSize = (): number => {
    const subagents: unknown = service();
    if (!offers<Later>(subagents, "resolveMaxDepth")) return Infinity;
    return subagents.maxActiveSubagents ?? subagents.config?.maxActiveSubagents?.get() ?? DEFAULT_POOL;
  };

  const pools = new Map<Agent, Pool>();
  // DSH takes a varying time to set up a child, and the first to have its task takes the first free slot. So where
  // slots are short, one parent's deliveries go to DSH in turn. Side by side they share some of DSH's work.
  const earlierDeliveries = new WeakMap<Agent, Promise<void>>();
  const admit = async (
    delivery: Delivery,
    onQueued: () => void,
    deliver: () => Promise<string>,
  ): Promise<unknown> => {
    const enter = (): Promise<string> => {
      const earlier = earlierDeliveries.get(delivery.parent);
      const entered = Promise.resolve(delivery.keepsOrder && earlier).then(deliver);
      earlierDeliveries.set(
        delivery.parent,
        Promise.allSettled([earlier, entered]).then(() => {}),
      );
      return entered;
    };
    if (poolSize() === Infinity) return enter();
    const pool = pools.get(delivery.root) ?? new Pool(poolSize, () => ctx.get("agents")?.list() ?? []);
    pools.set(delivery.root, pool);
    return pool.admit({ reserve: delivery.levelsBelow, signal: delivery.signal, onQueued }, enter);
  };

  // A child is created, and assembles its first request, before its id is returned. Reserving the id
  // instead would make DSH list every stored session at each spawn.
  const starting = new AsyncLocalStorage<{ start?: Start }>();
  events.onUnload(() => starting.disable());

  const notices = new MutedNotices();

  const message = async (id: string, { parent, text, signal }: Delivery): Promise<string> => {
    const subagents = required();
    const content = [textBlock(text)];
    const source = { kind: "coordinator", form: "relay", senderSessionId: parent.id } as const;
    await (offers<Later>(subagents, "sendMessage")
      ? subagents.sendMessage(parent, id, content, { signal })
      : subagents.followup(parent, id as SessionId, content, { source, signal }));
    return id;
  };

  const create = async (start: Start, childId: SessionId | undefined): Promise<string> => {
    const { label, parent, signal, cwd } = start;
    const agentOptions = await agentOptionsFor(parent, start.route);
    const subagents = required();
    const seesImages = (): Promise<boolean> => takesImages(parent, agentOptions);
    const images = start.images.length === 0 || (await seesImages()) ? start.images : [textBlock(NO_IMAGES)];
    const prompt = [textBlock(start.text), ...images];
    const request = { parent, prompt, agentOptions, ...(cwd && { cwd }) };
    const provider = await providerFor(subagents, start.provider, parent, seesImages);
    const spec = { provider, label, signal, request, ...(childId && { childId }) };
    const forCaller = start.resultTo === "caller";
    const onCreated = (child: Agent): void => {
      if (forCaller && (start.goesOn || !activates())) notices.muteNext(parent, child.id);
      if (forCaller && !activates()) {
        keepEffort(child, request.agentOptions);
        limitTools(child, (name) => name !== REPORT_STAND_IN.name);
      }
      if (cwd) dropMoveNotice(child);
      start.onCreated(child);
    };
    const ticket = { start: { ...start, onCreated } };
    const id = await starting.run(ticket, async () => {
      if (start.goesOn && childId) return message(childId, start);
      if (offers<Later>(subagents, "startActivation")) {
        // The task is under `request` in 0.2.1 and flat in later versions.
        const activation = {
          ...spec,
          ...request,
          name: hostNameOf(label),
          delivery: forCaller ? "caller" : "parent",
        };
        return (await subagents.startActivation(activation)).childId;
      }
      // Nobody has been told the id of a child for a caller, and reserving one is slow here.
      return (await subagents.startContinuable(forCaller ? { ...spec, childId: undefined } : spec)).childId;
    });
    if (ticket.start === undefined) return id;
    const unguarded = ctx.get("agents")?.get(id as SessionId);
    if (unguarded) cancelChild(unguarded);
    throw new Error("this DSH did not announce the child before its first step, so it cannot be guarded");
  };

  return {
    poolSize,
    /** The tools that only children get from DSH. The root lists these stand-ins, so that all send the same list. */
    standInsFor: (root: Agent): ToolDefinition[] =>
      offers<{ reportFrom(): unknown }>(service(), "reportFrom") && !findTool(root, "report")
        ? [REPORT_STAND_IN]
        : [],
    /** The first of these tool names that another plugin has. A `wait_agent` of the host's own can be shadowed. */
    takenName: (root: Agent, names: readonly string[]): string | undefined =>
      names.find((name) => !(name === TOOLS.wait && activates()) && findTool(root, name)),
    /** The id of the agent that DSH shows to `caller` under this name. Any other text comes back as it is. */
    async resolveName(caller: Agent, name: string, signal: AbortSignal): Promise<string> {
      const subagents: unknown = service();
      if (!offers<Later>(subagents, "resolveName")) return name;
      // DSH rejects a path that names nobody.
      return subagents.resolveName(caller, name, signal).catch(() => name);
    },
    /** A child has ended, so the pool may have room. */
    admitWaiting: (): void => pools.forEach((pool) => pool.advance()),
    forget: (root: Agent): void => void pools.delete(root),
    /** Binds an agent that DSH has just created to the `start` that asked for it. A throw fails that start. */
    bindStarted(agent: Agent): void {
      const ticket = starting.getStore();
      const start = ticket?.start;
      if (!ticket || !start || headerOf(agent.session).parentSession !== start.parent.id) return;
      // The child's own work inherits the ticket.
      delete ticket.start;
      start.onCreated(agent);
    },
    /** The name of the first thing that this host lacks for running children. */
    lacks(provider: string): string | undefined {
      const subagents = service();
      if (subagents === undefined) return "subagents";
      const has = (method: string): boolean => offers<Record<string, unknown>>(subagents, method);
      if (!activates() && !has("startContinuable")) return "subagents.startActivation";
      if (!has("sendMessage") && !has("followup")) return "subagents.sendMessage";
      if (has("getProvider") && !subagents.getProvider(provider)) return `subagent provider "${provider}"`;
      return undefined;
    },
    /** Whether DSH can still read this session. It is asked in the way in which it reads one to continue it. */
    async isStored(id: string): Promise<boolean> {
      const query: unknown = ctx.get("sessionQuery");
      try {
        if (offers<SessionQuery>(query, "observeSession"))
          (await query.observeSession(id, {}))[Symbol.dispose]();
        else await ctx.get("sessionPersistence")!.inspect(id as SessionId);
        return true;
      } catch {
        // The session has been deleted, or its log is damaged.
        return false;
      }
    },
    async start(start: Start): Promise<void> {
      let reserved = start.id as SessionId | undefined;
      const onQueued = (): void => start.onQueued((reserved ??= randomUUID() as SessionId));
      await admit(start, onQueued, () => create(start, reserved));
    },
    async send(id: string, delivery: Delivery): Promise<void> {
      const send = (): Promise<string> => message(id, delivery);
      const resume = (): Promise<unknown> => admit(delivery, () => delivery.onQueued(id), send);
      // A resident child has its place already, unless DSH is just releasing it.
      await (isResident(id)
        ? send().catch((error) => (isPoolFull(error) ? resume() : Promise.reject(error)))
        : resume());
    },
  };
}
