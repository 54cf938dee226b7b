/**
 * Makes a folder the one that an agent works in and may write in. DSH has no call for that: its sandbox takes
 * the folder from the session's header. The header has to stay as it was stored, or DSH can no longer list
 * or search sessions. So what is changed is the sandbox's answer, in memory and for this agent's life.
 */
import { AsyncLocalStorage } from "node:async_hooks";
import { sandboxOf } from "../sandbox.ts";
import { type Agent, type Context, offers, type Session } from "../types.ts";

/** From 0.2.1 on, tools take their folder from this service. Before, they take it from the header too. */
interface WorkingDirectory {
  get(session: Session): string;
}

const folders = new WeakMap<Session, string>();
/** The number of live agents that have been moved, and the way to give DSH its own sandbox policy back. */
const override = { agents: 0, undo: (): void => {} };
const moved = new WeakSet<Agent>();
/** The tool call under way, on a host whose tools read the header. */
const calls = new AsyncLocalStorage<{ session?: Session }>();

function workingDirectoryOf({ ctx, session }: Agent): string | undefined {
  const service: unknown = ctx.get("workingDirectory");
  return offers<WorkingDirectory>(service, "get") ? service.get(session) : undefined;
}

export function foldersOf(agent: Agent): { readonly workspace: string; readonly current: string } {
  const workspace = agent.session.header.cwd ?? sandboxOf(agent)?.workspaceRoot ?? process.cwd();
  return { workspace, current: workingDirectoryOf(agent) ?? workspace };
}

function overrideSandbox(policy: Context["sandboxPolicy"]): () => void {
  const own = policy.resolve.bind(policy);
  const resolve: typeof own = (request) => {
    const workspaceRoot = request?.session && folders.get(request.session);
    return { ...own(request), ...(workspaceRoot && { workspaceRoot }) };
  };
  Object.defineProperty(policy, "resolve", { value: resolve, configurable: true, writable: true });
  return () => void Reflect.deleteProperty(policy, "resolve");
}

/** The session's own tool calls read the folder from its header. Everyone else reads the stored header. */
function overrideHeader(session: Session): void {
  const { header } = session;
  const get = (): Session["header"] => {
    const cwd = calls.getStore()?.session === session && folders.get(session);
    return cwd ? { ...header, cwd } : header;
  };
  Object.defineProperty(session, "header", { get, configurable: true });
}

function beginOverride(agent: Agent): void {
  const policy = agent.ctx.get("sandboxPolicy");
  if (policy === undefined) throw new Error("this DSH has no sandbox");
  if (workingDirectoryOf(agent) === undefined) overrideHeader(agent.session);
  moved.add(agent);
  agent.ctx.effect(() => {
    if (override.agents++ === 0) override.undo = overrideSandbox(policy);
    return () => {
      if (--override.agents > 0) return;
      override.undo();
      calls.disable();
    };
  });
}

/** Moves the agent to `cwd`, or back with none. Returns whether that changed anything. */
export function moveTo(agent: Agent, cwd: string | undefined): boolean {
  const { session } = agent;
  // DSH itself leads an agent back when its working directory is gone.
  if (cwd === undefined) return folders.delete(session);
  const isElsewhere = (workingDirectoryOf(agent) ?? cwd) !== cwd;
  if (moved.has(agent) && folders.get(session) === cwd && !isElsewhere) return false;
  if (!moved.has(agent)) beginOverride(agent);
  folders.set(session, cwd);
  // The types of the oldest host lack this event.
  if (isElsewhere)
    (session as { append(type: string, data: object): unknown }).append("working-directory/change", { cwd });
  return true;
}

/** Runs a tool call that works on files, in the folder that the agent has been moved to. */
export async function inOwnFolder<T>(agent: Agent, run: () => Promise<T>): Promise<T> {
  if (!moved.has(agent) || workingDirectoryOf(agent) !== undefined) return run();
  const call: { session?: Session } = { session: agent.session };
  // Timers that the call starts inherit its store, and may outlive it.
  return calls.run(call, run).finally(() => delete call.session);
}
