/**
 * The scripted model that the tests, the benchmark and the demo share. It has two transports: model.ts serves it
 * over HTTP to an installed `dsh`, and adapter.ts plugs it into DSH's agent loop in this process.
 */
import { setTimeout as delay } from "node:timers/promises";
import { PrefixCache } from "./prefix-cache.ts";
import { ModelRequest, RequestLog } from "./request.ts";
import type { Answer, Call, Message, Prompt, Usage } from "./wire.ts";

export interface Reply extends Answer {
  /** Fail with this HTTP status instead of answering. `text` is then the error's message. */
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly delayMs?: number;
  /** The reply is held until this settles. */
  readonly after?: Promise<unknown>;
  /** Over HTTP, send no response headers while the reply is held. A script that returns a promise does the same. */
  readonly holdHeaders?: boolean;
  readonly usage?: Partial<Usage>;
}

/** Text and a list of calls are short for `{ text }` and `{ calls }`. */
export type Line = string | readonly Call[] | Reply;
export type Script = (request: ModelRequest) => Line | Promise<Line>;

export interface ModelOptions {
  /** The context window in tokens. A larger request is refused as DeepSeek refuses it, before the script sees it. */
  readonly window?: number;
  /** What each reply reports. Without it, a token is four characters and the provider's cache rules apply. */
  readonly usage?: Usage;
  /** With `best`, the cache serves any prefix that an answered request had. Otherwise DeepSeek's stated rules apply. */
  readonly cache?: "strict" | "best";
}

export const tokensIn = (characters: number): number => Math.round(characters / 4);

export function replyOf(line: Line): Reply {
  if (typeof line === "string") return { text: line };
  return Symbol.iterator in line ? { calls: line } : line;
}

export class ScriptedModel extends RequestLog {
  /** What the script threw. DSH sees only a failed request. */
  readonly faults: unknown[] = [];
  script: Script;
  readonly options: ModelOptions;
  readonly #steps = new Map<string, number>();
  readonly #caches = new Map<string, PrefixCache>();

  constructor(script: Script, options: ModelOptions = {}) {
    super();
    this.script = script;
    this.options = options;
  }

  /** Records an agent's request. Session titles and compactions are answered by the transports. */
  receive(prompt: Prompt, sessionId: string, signal: AbortSignal): ModelRequest {
    const request = new ModelRequest(prompt, sessionId, this.#steps.get(sessionId) ?? 0, signal);
    this.#steps.set(sessionId, request.step + 1);
    this.requests.push(request);
    return request;
  }

  /** Gives the reply when it is due, or nothing if DSH hangs up first. `onHeld` is told of it before the wait. */
  async answer(request: ModelRequest, onHeld?: (reply: Reply) => void): Promise<Reply | undefined> {
    const hungUp = Promise.withResolvers<undefined>();
    const close = (): void => {
      request.closedAt ??= performance.now();
      hungUp.resolve(undefined);
    };
    request.signal.addEventListener("abort", close);
    if (!this.options.usage) request.cached = tokensIn(this.#cachedLength(request));
    const reply = await Promise.race([this.#play(request, onHeld), hungUp.promise]);
    request.signal.removeEventListener("abort", close);
    close();
    if (reply === undefined) return undefined;
    request.status = reply.status ?? 200;
    if (reply.status === undefined) request.usage = { ...this.#bill(request, reply), ...reply.usage };
    return reply;
  }

  async #play(request: ModelRequest, onHeld?: (reply: Reply) => void): Promise<Reply> {
    const { window } = this.options;
    if (window !== undefined && tokensIn(request.wire.length) > window) {
      return { status: 400, text: `This model's maximum context length is ${window} tokens.` };
    }
    try {
      const reply = replyOf(await this.script(request));
      onHeld?.(reply);
      await reply.after;
      if (reply.delayMs) await delay(reply.delayMs, undefined, { ref: false });
      return reply;
    } catch (error) {
      this.faults.push(error);
      return { status: 400, text: `The script threw: ${String(error)}` };
    }
  }

  #bill(request: ModelRequest, { reasoning = "", text = "", calls = [] }: Reply): Usage {
    if (this.options.usage) return this.options.usage;
    const said: Message = { role: "assistant", text, calls };
    this.#cacheOf(request).store(request.wire, JSON.stringify(said));
    const output = tokensIn(reasoning.length + JSON.stringify([text, calls]).length);
    const { cached } = request;
    return { fresh: tokensIn(request.wire.length) - cached, cached, output };
  }

  #cachedLength(request: ModelRequest): number {
    const cache = this.#cacheOf(request);
    return this.options.cache === "best" ? cache.longestShared(request.wire) : cache.hit(request.wire);
  }

  #cacheOf({ model }: ModelRequest): PrefixCache {
    const cache = this.#caches.get(model) ?? new PrefixCache();
    this.#caches.set(model, cache);
    return cache;
  }
}
