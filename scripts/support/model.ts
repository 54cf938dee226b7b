/** A model provider on loopback whose replies come from a script. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { PrefixCache } from "./prefix-cache.ts";
import { type Answer, type Prompt, protocolOf, readPrompt, type Usage, writeAnswer } from "./wire.ts";

export interface ModelRequest extends Prompt {
  readonly sessionId: string;
  /** How many requests this session made before, failed ones included. */
  readonly step: number;
  /** The HTTP body as it arrived. */
  readonly body: string;
  /** System text, tools and messages, in the order in which a provider caches them. */
  readonly wire: string;
  /** Requests that were open when this one arrived, itself included. */
  readonly concurrent: number;
  /** Aborts when DSH hangs up before the reply is complete. */
  readonly signal: AbortSignal;
  /** On the clock of `performance.now()`. */
  readonly startedAt: number;
  closedAt?: number;
  /** The HTTP status, once the reply is complete. */
  status?: number;
  /** What was reported to DSH, at four characters a token. Absent unless the request was answered. */
  usage?: Usage;
}

export interface Reply extends Answer {
  /** Fail with this HTTP status instead of answering. `text` is then the error's message. */
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly delayMs?: number;
  /** The reply is held until this settles. */
  readonly after?: Promise<unknown>;
  /** Send no response headers while the reply is held. A script that returns a promise does the same. */
  readonly holdHeaders?: boolean;
  readonly usage?: Partial<Usage>;
}

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface Model extends AsyncDisposable {
  readonly url: string;
  /** The agents' requests in order of arrival. Session titles and compactions never reach the script. */
  readonly requests: readonly ModelRequest[];
}

/** The most of these requests that were open at one time. */
export function peak(requests: readonly ModelRequest[]): number {
  const openAt = (time: number): number =>
    requests.filter(({ startedAt, closedAt = Infinity }) => startedAt <= time && time < closedAt).length;
  return Math.max(...requests.map(({ startedAt }) => openAt(startedAt)));
}

const tokens = (characters: number): number => Math.round(characters / 4);

export interface ModelOptions {
  /** The context window in tokens. A larger request is refused as DeepSeek refuses it, before the script sees it. */
  readonly window?: number;
}

export async function startModel(script: Script, { window = Infinity }: ModelOptions = {}): Promise<Model> {
  const tooLong = { status: 400, text: `This model's maximum context length is ${window} tokens.` };
  const requests: ModelRequest[] = [];
  const steps = new Map<string, number>();
  const caches = new Map<string, PrefixCache>();
  const open = new Set<ModelRequest>();

  function record(prompt: Prompt, body: string, sessionId: string, response: ServerResponse): ModelRequest {
    const hangUp = new AbortController();
    const request: ModelRequest = {
      ...prompt,
      sessionId,
      step: steps.get(sessionId) ?? 0,
      body,
      wire: [prompt.system, prompt.tools.filter(({ deferred }) => !deferred), ...prompt.messages]
        .map((part) => JSON.stringify(part))
        .join(""),
      concurrent: open.size + 1,
      signal: hangUp.signal,
      startedAt: performance.now(),
    };
    requests.push(request);
    steps.set(sessionId, request.step + 1);
    open.add(request);
    response.once("close", () => {
      if (!open.delete(request)) return;
      request.closedAt = performance.now();
      hangUp.abort();
    });
    return request;
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const protocol = protocolOf(new URL(incoming.url ?? "", "http://model").pathname);
    if (protocol === undefined) return void response.writeHead(404).end();
    const body = await readText(incoming);
    const prompt = readPrompt(protocol, body);
    const stream = () => response.writeHead(200, { "content-type": "text/event-stream" });

    const aside = asideOf(incoming, prompt);
    if (aside !== undefined) {
      const usage = { fresh: tokens(body.length), cached: 0, output: tokens(aside.length) };
      return void stream().end(writeAnswer(protocol, { text: aside }, usage, prompt.model));
    }

    const request = record(prompt, body, String(incoming.headers["x-deepseek-harness-session-id"]), response);
    const cache = caches.get(prompt.model) ?? new PrefixCache();
    caches.set(prompt.model, cache);
    const cached = tokens(cache.hit(request.wire));

    const reply: Reply = tokens(request.wire.length) > window ? tooLong : await script(request);
    if (reply.status === undefined && !reply.holdHeaders) stream().flushHeaders();
    await reply.after;
    if (reply.delayMs) await delay(reply.delayMs, undefined, { ref: false });
    if (request.signal.aborted) return;

    // Closed before the last byte goes out, so that the next request never seems to overlap this one.
    open.delete(request);
    request.closedAt = performance.now();
    request.status = reply.status ?? 200;
    if (reply.status !== undefined) return fail(response, reply.status, reply.text, reply.headers);
    cache.add(request.wire);
    request.usage = {
      fresh: tokens(request.wire.length) - cached,
      cached,
      output: tokens(JSON.stringify([reply.text, reply.calls]).length + (reply.reasoning?.length ?? 0)),
      ...reply.usage,
    };
    if (!response.headersSent) stream();
    response.end(writeAnswer(protocol, reply, request.usage, prompt.model));
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (incoming.readableAborted) return;
      console.error("The scripted model failed:", error);
      if (response.headersSent) response.destroy();
      else fail(response, 400, `the script threw: ${String(error)}`);
    });
  });
  // Idle connections stay open: one closed just as DSH reuses it would look like a provider fault.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    // A TCP server's address is always an object.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      const closed = server[Symbol.asyncDispose]();
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The answer to a request that DSH makes for itself. */
function asideOf({ headers }: IncomingMessage, { tools }: Prompt): string | undefined {
  if (headers["x-deepseek-harness-compact"] !== undefined) return "The earlier conversation, summarised.";
  return tools.length === 0 ? "Scripted session" : undefined;
}

function fail(response: ServerResponse, status: number, message = "scripted failure", headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
}
