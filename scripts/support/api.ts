/** What DSH's page does, through the HTTP API that the page uses. */
import { randomUUID } from "node:crypto";
import { until } from "./until.ts";

export interface SessionEvent {
  readonly seq: number;
  readonly type: string;
  readonly data: Readonly<Record<string, unknown>>;
}

export interface CommandResult {
  readonly kind: "success" | "error";
  readonly text?: string;
}

type Outcome<T> = { ok: true; value: T } | { ok: false; error: { code: string; message: string } };

export abstract class WebApi {
  /** Changes when DSH restarts. */
  abstract readonly url: string;
  abstract readonly workspace: string;

  async rpc<T = unknown>(method: string, payload: object = {}): Promise<T> {
    const response = await fetch(new URL(`/api/${method}`, this.url), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload }),
    });
    if (!response.ok) throw new Error(`${method} got HTTP ${response.status}: ${await response.text()}`);
    const { result }: { result: Outcome<T> } = await response.json();
    if (!result.ok) throw new Error(`${method} failed with ${result.error.code}: ${result.error.message}`);
    return result.value;
  }

  /** Adds the workspace to DSH's list if it is not there yet, and gives its id. */
  async openWorkspace(): Promise<string> {
    const { workspace } = await this.rpc<{ workspace: { workspaceId: string } }>("workspace.create", {
      path: this.workspace,
    });
    return workspace.workspaceId;
  }

  async newSession(options: { agentPreset?: string } = {}): Promise<string> {
    const payload = { workspaceId: await this.openWorkspace(), ...options };
    return (await this.rpc<{ sessionId: string }>("session.create", payload)).sessionId;
  }

  async prompt(sessionId: string, text: string, mode: "queue" | "steer" = "queue"): Promise<void> {
    await this.rpc("session.prompt", { sessionId, mode, content: [{ type: "text", text }] });
  }

  async command(sessionId: string, line: string): Promise<CommandResult> {
    const args = { agentId: sessionId, line, images: [] };
    const executed = await this.rpc<{ result: CommandResult } | undefined>("commands/execute", { args });
    if (!executed) throw new Error(`DSH knows no command for "${line}".`);
    return executed.result;
  }

  /** The Stop button. */
  async cancel(sessionId: string): Promise<void> {
    await this.rpc("session.cancel", { sessionId });
  }

  /** The session's projection under `key`, as the page gets it. */
  async view<T>(sessionId: string, key: string): Promise<T | undefined> {
    type History = { projections?: { values: Record<string, T> } };
    const { projections } = await this.rpc<History>("session.history", { sessionId, maxMessages: 1 });
    return projections?.values[key];
  }

  async isRunning(sessionId: string): Promise<boolean> {
    const { items } = await this.rpc<{ items: { sessionId: string; running: boolean }[] }>("session.list");
    return items.some((item) => item.sessionId === sessionId && item.running);
  }

  async events(sessionId: string): Promise<SessionEvent[]> {
    const payload = { sessionId, maxMessages: 100_000 };
    const { events } = await this.rpc<{ events: { event: SessionEvent }[] }>("session.history", payload);
    return events.map(({ event }) => event);
  }

  /** Waits until the session's log holds `count` ended turns. */
  async turnsEnded(sessionId: string, count: number, timeoutMs?: number): Promise<void> {
    const ended = async () => (await this.events(sessionId)).filter(({ type }) => type === "turn/end").length;
    await until(`the end of turn ${count}`, async () => (await ended()) >= count, timeoutMs);
  }
}
