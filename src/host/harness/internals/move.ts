/**
 * Makes a folder the one that an agent works in, and the only one that it may write in.
 *
 * From 0.2.1 on, the documented `workingDirectory` service moves an agent, and from 0.2.3 on its sandbox follows.
 * Where it does not follow, or lets the agent write in further folders, `sandboxPolicy.resolve` is overridden. On
 * 0.1.0, whose tools read the folder from the session's header, so is that header during the agent's tool calls.
 * Both last for the agent's life, in memory: with a changed header on disk DSH could no longer list sessions.
 *
 * If the sandbox still gives another answer, `moveTo` throws and the member fails. The guard asks again before
 * each tool call.
 */
import { AsyncLocalStorage } from "node:async_hooks";
import { headerOf } from "../log.ts";
import { isConfinedTo, type Sandbox, sandboxOf } from "../sandbox.ts";
import { type Agent, type Context, offers, type Session } from "../types.ts";

interface WorkingDirectory {
  get(session: Session): string;
  /** Resolves to the folder's real path. If that is another than before, it also sends the agent a notice. */
  set(agent: Agent, path: string, signal?: AbortSignal): Promise<string>;
}

function workingDirectoryOf({ ctx }: Agent): WorkingDirectory | undefined {
  const service: unknown = ctx.get("workingDirectory");
  return offers<WorkingDirectory>(service, "get") ? service : undefined;
}

export function foldersOf(agent: Agent): { readonly workspace: string; readonly current: string } {
  const workspace = headerOf(agent.session).cwd ?? sandboxOf(agent)?.workspaceRoot ?? process.cwd();
  return { workspace, current: workingDirectoryOf(agent)?.get(agent.session) ?? workspace };
}

export class Mover {
  /** The live sessions for which DSH is overridden, each with its folder while it has one. */
  readonly #folders = new Map<Session, string | undefined>();
  /** The tool call under way, on a host whose tools read the header. */
  readonly #calls = new AsyncLocalStorage<{ session?: Session }>();
  #restoreSandbox: (() => void) | undefined;

  /** Moves the agent to `cwd`, or back with none. Returns whether that changed anything. */
  async moveTo(agent: Agent, cwd: string | undefined, signal?: AbortSignal): Promise<boolean> {
    const { session } = agent;
    const before = this.#folders.get(session);
    if (cwd === undefined) {
      // DSH itself leads an agent back when its working directory is gone.
      if (before) this.#folders.set(session, undefined);
      return before !== undefined;
    }
    const service = workingDirectoryOf(agent);
    const from = service?.get(session);
    const to = service && from !== cwd ? await service.set(agent, cwd, signal) : from;
    const needsOverride = !isConfinedTo(agent, cwd);
    if (needsOverride) this.#override(agent, cwd);
    if (!isConfinedTo(agent, cwd) || service?.get(session) !== to)
      throw new Error("this DSH cannot confine an agent to it");
    return needsOverride || to !== from;
  }

  /** Runs a tool call that works on files, in the folder that the agent has been moved to. */
  async inOwnFolder<T>(agent: Agent, run: () => Promise<T>): Promise<T> {
    if (!this.#folders.has(agent.session) || workingDirectoryOf(agent)) return run();
    const call: { session?: Session } = { session: agent.session };
    // Timers that the call starts inherit its store, and may outlive it.
    return this.#calls.run(call, run).finally(() => delete call.session);
  }

  #override(agent: Agent, cwd: string): void {
    const { ctx, session } = agent;
    const policy = ctx.get("sandboxPolicy");
    if (policy === undefined) throw new Error("this DSH has no sandbox");
    this.#restoreSandbox ??= this.#overrideSandbox(policy);
    if (!this.#folders.has(session)) {
      if (!workingDirectoryOf(agent)) this.#overrideHeader(session);
      ctx.effect(() => () => this.#release(session));
    }
    this.#folders.set(session, cwd);
  }

  #release(session: Session): void {
    this.#folders.delete(session);
    if (this.#folders.size > 0) return;
    this.#restoreSandbox?.();
    this.#restoreSandbox = undefined;
    this.#calls.disable();
  }

  #overrideSandbox(policy: Context["sandboxPolicy"]): () => void {
    const own = policy.resolve.bind(policy);
    const resolve: typeof own = (request) => {
      const workspaceRoot = request?.session && this.#folders.get(request.session);
      if (!workspaceRoot) return own(request);
      const { additionalWritableRoots: _, ...sandbox }: Sandbox = own(request);
      return { ...sandbox, workspaceRoot };
    };
    Object.defineProperty(policy, "resolve", { value: resolve, configurable: true, writable: true });
    return () => void Reflect.deleteProperty(policy, "resolve");
  }

  /** The session's own tool calls read the folder from its header. Everyone else reads the stored header. */
  #overrideHeader(session: Session): void {
    const { header } = session;
    const get = (): Session["header"] => {
      const cwd = this.#calls.getStore()?.session === session && this.#folders.get(session);
      return cwd ? { ...header, cwd } : header;
    };
    Object.defineProperty(session, "header", { get, configurable: true });
  }
}
