/**
 * Stands between DSH and the provider for one trial. It alone has the key, and it sends a request only if the most
 * that the request can cost fits the trial's limit. So the limit holds for every agent, with or without the plugin.
 */
import { once } from "node:events";
import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { Prices } from "../../src/host/budget/prices.ts";
import { parseJson, type Tokens } from "../../src/host/protocol.ts";
import { protocolOf } from "../support/wire.ts";

export interface Provider {
  /** Without it, DeepSeek's own address for the request's protocol. */
  readonly url?: string;
  readonly key: string;
}

const DEEPSEEK = { chat: "https://api.deepseek.com", messages: "https://api.deepseek.com/anthropic" };
const PRICES = new Prices("USD");
/** DSH allows four times as many, which would leave room for very few requests at a time. */
const MAX_REPLY_TOKENS = 64_000;
/** What the provider may put around a prompt. */
const TEMPLATE_TOKENS = 1000;
const PASSED_ON = /^(content-type|accept|user-agent|anthropic-.*|x-deepseek-.*)$/;

/** The usage that a whole stream reports, in either protocol. */
function tokensIn(stream: string): Tokens | undefined {
  const usage: Record<string, number | undefined> = {};
  let hasEnded = false;
  for (const [, data] of stream.matchAll(/^data: ?(.*"usage".*)$/gm)) {
    // Both protocols' events are objects.
    const event = parseJson(data) as { usage?: object; message?: { usage?: object } } | undefined;
    const reported = Object.entries(event?.usage ?? event?.message?.usage ?? {});
    Object.assign(usage, Object.fromEntries(reported.filter(([, count]) => typeof count === "number")));
    hasEnded ||= Boolean(event?.usage);
  }
  const cached = usage.cache_read_input_tokens ?? usage.prompt_cache_hit_tokens ?? 0;
  const input = usage.prompt_tokens === undefined ? usage.input_tokens : usage.prompt_tokens - cached;
  const output = usage.output_tokens ?? usage.completion_tokens;
  if (!hasEnded || input === undefined || output === undefined) return undefined;
  return { cached, fresh: input + (usage.cache_creation_input_tokens ?? 0), output };
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
}

export class Meter implements AsyncDisposable {
  /** In dollars, with each open request at the most that it can cost. */
  spent = 0;
  /** The requests that the provider has answered. */
  requests = 0;
  /** A request did not fit the limit. */
  isCapped = false;
  readonly #provider: Provider;
  readonly #limit: number;
  readonly #onSpend: (dollars: number) => void;
  readonly #open = new Set<Promise<void>>();
  /** The provider's failures, by the sessions whose latest request they ended. */
  readonly #failures = new Map<string, { readonly status?: number; readonly text: string }>();
  /** Keeps other programs on this machine from spending the key. */
  readonly #prefix = `/${randomUUID()}`;
  readonly #server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    this.#serve(incoming, response).catch(() => response.destroy());
  });

  private constructor(provider: Provider, limit: number, onSpend: (dollars: number) => void) {
    this.#provider = provider;
    this.#limit = limit;
    this.#onSpend = onSpend;
  }

  /** `onSpend` gets the most that a request can cost before it is sent, and afterwards the correction. */
  static async start(provider: Provider, limit: number, onSpend: (dollars: number) => void): Promise<Meter> {
    const meter = new Meter(provider, limit, onSpend);
    await once(meter.#server.listen(0, "127.0.0.1"), "listening");
    return meter;
  }

  get url(): string {
    // A TCP server's address is always an object.
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${this.#prefix}`;
  }

  get left(): number {
    return this.#limit - this.spent;
  }

  /** Waits for the open requests, and throws if the provider has failed an agent, which is no fault of that agent. */
  async settle(): Promise<void> {
    while (this.#open.size > 0) await Promise.all(this.#open);
    // Among requests that were answered, one with status 400 is the agent's own doing, such as a full context.
    const failure = this.#failures.values().find(({ status }) => status !== 400 || this.requests === 0);
    if (failure) throw new Error(`The provider failed: ${failure.text}`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.close().closeAllConnections();
    await Promise.all(this.#open);
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.startsWith(this.#prefix) ? incoming.url.slice(this.#prefix.length) : "";
    const protocol = protocolOf(path.replace(/\?.*/, ""));
    if (protocol === undefined) return refuse(response, 404, "Only requests to a model are passed on.");
    const request: { model: string; max_tokens?: number } = JSON.parse(await readText(incoming));
    const output = Math.min(request.max_tokens ?? Infinity, MAX_REPLY_TOKENS);
    const body = JSON.stringify({ ...request, max_tokens: output });
    // No token is shorter than a byte.
    const fresh = Buffer.byteLength(body) + TEMPLATE_TOKENS;
    const most = PRICES.counted(request.model, { cached: 0, fresh, output });

    while (most > this.left && this.#open.size > 0) await Promise.race(this.#open);
    if (response.destroyed) return;
    if (most > this.left) {
      this.isCapped = true;
      return refuse(response, 402, "The evaluation's limit for this trial is spent.");
    }
    this.#spend(most);
    // DSH takes an address with or without /v1.
    const base = (this.#provider.url ?? DEEPSEEK[protocol]).replace(/\/+$/, "");
    const open = this.#forward((base + path).replace("/v1/v1/", "/v1/"), body, incoming, response)
      .then((tokens) => tokens && this.#spend(PRICES.counted(request.model, tokens) - most))
      .finally(() => this.#open.delete(open));
    this.#open.add(open);
  }

  /** Gives what the request is billed for, or nothing if that is not known. */
  async #forward(
    url: string,
    body: string,
    { headers: given }: IncomingMessage,
    response: ServerResponse,
  ): Promise<Tokens | undefined> {
    const { key } = this.#provider;
    const session = String(given["x-deepseek-harness-session-id"]);
    const free = { cached: 0, fresh: 0, output: 0 };
    const passed = Object.entries(given).filter(([name]) => PASSED_ON.test(name));
    const headers = {
      ...Object.fromEntries(passed.map(([name, value]) => [name, String(value)])),
      ...(given.authorization ? { authorization: `Bearer ${key}` } : { "x-api-key": key }),
    };
    try {
      const answer = await fetch(url, { method: "POST", headers, body, redirect: "error" });
      const { status } = answer;
      if (!answer.ok) {
        const text = `HTTP ${status} ${(await answer.text()).replaceAll(key, "[hidden]")}`;
        this.#failures.set(session, { status, text });
        const retryAfter = answer.headers.get("retry-after");
        if (retryAfter) response.setHeader("retry-after", retryAfter);
        refuse(response, status, text);
        return free;
      }
      response.writeHead(status, { "content-type": "text/event-stream" }).flushHeaders();
      // The stream is read to its end also if DSH hangs up, because the usage comes last.
      const chunks: Uint8Array[] = [];
      for await (const chunk of answer.body ?? []) {
        chunks.push(chunk);
        response.write(chunk);
      }
      const tokens = tokensIn(String(Buffer.concat(chunks)));
      if (tokens === undefined) throw new Error("The reply ended without its usage.");
      this.#failures.delete(session);
      this.requests += 1;
      response.end();
      return tokens;
    } catch (error) {
      // fetch gives the system's error as the cause of its own.
      const { message, syscall } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      this.#failures.set(session, { text: (message || String(error)).replaceAll(key, "[hidden]") });
      response.destroy();
      return syscall === "connect" || syscall === "getaddrinfo" ? free : undefined;
    }
  }

  #spend(dollars: number): void {
    this.#onSpend(dollars);
    this.spent += dollars;
  }
}
