/** What DSH's page does, through the API that the page uses. DSH 0.1 and 0.2 spell that API differently. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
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

export interface Image {
  readonly mediaType: string;
  /** The file's bytes in Base64. */
  readonly data: string;
}

/** What a page that shows one session has been sent over its socket. */
export interface Traffic extends Disposable {
  readonly frames: readonly string[];
  readonly bytes: number;
}

type Outcome<T> = { ok: true; value: T } | { ok: false; error: { code: string; message: string } };
type Records = { event: SessionEvent }[];

const WHOLE_LOG = 100_000;

/** DSH 0.2 takes the payload as an argument named `request`, except in these cases. */
function currentArguments(method: string, payload: object): object {
  if (method === "session.list") return { _request: payload };
  return method.startsWith("settings.") ? payload : { request: payload };
}

export abstract class WebApi {
  abstract readonly workspace: string;
  /** The address that DSH printed, for a browser to open. It changes when DSH restarts. */
  link = "";
  /** DSH 0.2 and later trade the token in their link for a cookie. DSH 0.1 has neither. */
  #cookie: string | undefined;

  /** The server's origin. */
  get url(): string {
    return new URL(this.link).origin;
  }

  protected async connect(link: string): Promise<void> {
    this.link = link;
    if (!new URL(link).searchParams.has("token")) return;
    const { headers } = await fetch(link, { redirect: "manual" });
    this.#cookie = headers.get("set-cookie")?.replace(/;.*/, "");
  }

  /** An HTTP request to DSH, signed in as the page is. */
  fetch(path: string, init: Omit<RequestInit, "headers"> = {}): Promise<Response> {
    // A kept connection can be closed by DSH just as it is used again, if this process has been busy.
    const headers = { "content-type": "application/json", connection: "close", ...this.#credentials };
    return fetch(new URL(path, this.url), { ...init, headers });
  }

  /** A method with a dot, such as `session.fork`, is translated for DSH 0.2. One with a slash is sent as it is. */
  async rpc<T = unknown>(method: string, payload: object = {}): Promise<T> {
    if (this.#cookie && method.includes(".")) {
      return this.rpc(method.replace(".", "/"), { args: currentArguments(method, payload) });
    }
    const response = await this.fetch(`/api/${method}`, {
      method: "POST",
      body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload }),
    });
    if (!response.ok) throw new Error(`${method} got HTTP ${response.status}: ${await response.text()}`);
    const { result }: { result: Outcome<T> } = await response.json();
    if (!result.ok) throw new Error(`${method} failed with ${result.error.code}: ${result.error.message}`);
    return result.value;
  }

  /** Adds a folder to DSH's list of workspaces if it is not there yet, and gives its id. */
  async openWorkspace(path = this.workspace): Promise<string> {
    type Created = { workspace: { workspaceId: string } };
    return (await this.rpc<Created>("workspace.create", { path })).workspace.workspaceId;
  }

  /** The preset `code` stands for `ptc` too, which is its name from DSH 0.2 on. */
  async newSession(options: { agentPreset?: string; workspace?: string } = {}): Promise<string> {
    const agentPreset = this.#cookie && options.agentPreset === "code" ? "ptc" : options.agentPreset;
    const payload = { workspaceId: await this.openWorkspace(options.workspace), agentPreset };
    return (await this.rpc<{ sessionId: string }>("session.create", payload)).sessionId;
  }

  async prompt(sessionId: string, text: string, mode: "queue" | "steer" = "queue"): Promise<void> {
    const id = this.#cookie && { requestId: randomUUID() };
    await this.rpc("session.prompt", { ...id, sessionId, mode, content: [{ type: "text", text }] });
  }

  /** A message that the person types in a child's own view. */
  async promptChild(parentSessionId: string, childSessionId: string, text: string): Promise<void> {
    const content = [{ type: "text", text }];
    const payload = { parentSessionId, childSessionId, mode: "continuable", content };
    await (this.#cookie
      ? this.rpc("subagents.prompt", { ...payload, requestId: randomUUID(), delivery: "queue" })
      : this.rpc("subagent.prompt", payload));
  }

  async command(sessionId: string, line: string, images: readonly Image[] = []): Promise<CommandResult> {
    const attached = this.#cookie
      ? { submittedAttachments: images.map((image) => ({ type: "image", ...image })) }
      : { images };
    const args = { agentId: sessionId, line, ...attached };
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
    type Projections = { values: Record<string, T> } | undefined;
    const projections = this.#cookie
      ? await this.rpc<Projections>("session.projections", { sessionId })
      : (await this.rpc<{ projections: Projections }>("session.history", { sessionId, maxMessages: 1 }))
          .projections;
    return projections?.values[key];
  }

  async isRunning(sessionId: string): Promise<boolean> {
    const { items } = await this.rpc<{ items: { sessionId: string; running: boolean }[] }>("session.list");
    return items.some((item) => item.sessionId === sessionId && item.running);
  }

  async events(sessionId: string): Promise<SessionEvent[]> {
    const records = this.#cookie
      ? await this.#followOnce(sessionId)
      : (await this.rpc<{ events: Records }>("session.history", { sessionId, maxMessages: WHOLE_LOG }))
          .events;
    return records.map(({ event }) => event);
  }

  /** Waits until the session's log holds `count` ended turns. */
  async turnsEnded(sessionId: string, count: number, timeoutMs?: number): Promise<void> {
    const ended = async () => (await this.events(sessionId)).filter(({ type }) => type === "turn/end").length;
    await until(`the end of turn ${count}`, async () => (await ended()) >= count, timeoutMs);
  }

  /** Listens as a page that shows this session does. Both versions also send a page news of other sessions. */
  async listen(sessionId: string): Promise<Traffic> {
    const socket = await this.#openSocket({
      "session/control": {},
      "session/follow": { request: { address: { kind: "session", sessionId }, assistantStream: true } },
    });
    const traffic = { frames: Array<string>(), bytes: 0, [Symbol.dispose]: () => socket.close() };
    socket.addEventListener("message", ({ data }: MessageEvent<string>) => {
      traffic.frames.push(data);
      traffic.bytes += Buffer.byteLength(data);
    });
    return traffic;
  }

  get #credentials(): { cookie?: string } {
    return this.#cookie ? { cookie: this.#cookie } : {};
  }

  /** DSH 0.2 gives a session's log as the first frame of a stream. */
  async #followOnce(sessionId: string): Promise<Records> {
    const request = { address: { kind: "session", sessionId }, maxMessages: WHOLE_LOG };
    const socket = await this.#openSocket({ "session/follow": { request } });
    const [{ data }] = await once(socket, "message", { signal: AbortSignal.timeout(60_000) });
    socket.close();
    const frame: { value?: { records: Records } } = JSON.parse(data);
    if (!frame.value) throw new Error(`DSH did not open the session ${sessionId}: ${data}`);
    return frame.value.records;
  }

  /** DSH 0.2 sends only the streams that are asked for. DSH 0.1 sends everything. */
  async #openSocket(streams: Record<string, object>): Promise<WebSocket> {
    const address = new URL(this.#cookie ? "/api/remote.mux" : "/api/events.mux", this.url);
    // Node's WebSocket takes headers, which the browser's type for it does not know.
    const socket: WebSocket = Reflect.construct(WebSocket, [address, { headers: this.#credentials }]);
    await once(socket, "open");
    for (const [endpoint, args] of this.#cookie ? Object.entries(streams) : []) {
      socket.send(JSON.stringify({ type: "open", streamId: randomUUID(), endpoint, payload: { args } }));
    }
    return socket;
  }
}
