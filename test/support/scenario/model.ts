import { LlmAdapter } from "@deepseek-ai/dsh-llm";

const flatten = (blocks) =>
  blocks
    .map((block) =>
      block.type === "tool-result" ? flatten(block.content) : (block.text ?? block.arguments ?? ""),
    )
    .join("\n");

export const spawn = (name, extra = {}) => [
  "spawn_agent",
  { task_name: name, message: `look at ${name}`, ...extra },
];
export const followup = (name, message = "go on") => ["followup_task", { agent_id: name, message }];
export const wait = (args = {}) => ["wait_agent", args];
export const read = () => ["read", {}];
export const workflow = (script, args = {}) => [
  "workflow",
  { script, args, meta: { name: "test", description: "test" } },
];
export const program = (code) => ["run_code", { code, description: "test" }];
export const names = (count, prefix = "c") =>
  Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);
export const failure = (status, message = "scripted failure", extra = {}) => ({
  failure: { status, message, code: status === 429 ? "RATE_LIMIT" : `HTTP_${status}`, ...extra },
});
/** A reply that never comes. */
export const silence = () => new Promise(() => {});
export const count = (text, part) => text.split(part).length - 1;

/** A reply that comes when the test opens it. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers();
  return { open: resolve, after: (reply) => promise.then(() => reply) };
}

/**
 * A scripted model. `script(request)` gives text, a list of tool calls, or `{ text | calls | failure, usage }`.
 * `request.who` is `root`, a child's path below the root, or `workflow`.
 */
export class Model extends LlmAdapter {
  requests = [];
  inFlight = new Set();
  peak = 0;
  faults = [];
  #calls = 0;

  constructor(script, isRoot) {
    super();
    this.script = script;
    this.isRoot = isRoot;
  }

  of(who) {
    return this.requests.filter((request) => request.who === who);
  }

  get members() {
    return this.requests.filter(({ who }) => who !== "root");
  }

  async resolveModel(provider, id) {
    const efforts = (id === "simple" ? ["low"] : ["low", "max"]).map((effort) => ({
      id: effort,
      name: effort,
    }));
    return { provider, id, name: id, context: { contextWindow: 1_000_000 }, reasoning: { efforts } };
  }

  async *stream(options) {
    const reply = options.purpose ? { text: "Summary." } : await this.#answer(options);
    if (reply.failure) return yield { type: "finish", reason: { kind: "error", failure: reply.failure } };
    const blocks = reply.calls?.map(([name, args]) => ({
      type: "tool-call",
      id: `call-${Date.now()}-${(this.#calls += 1)}`,
      name,
      arguments: JSON.stringify(args),
    })) ?? [{ type: "text", text: reply.text }];
    for (const [index, block] of blocks.entries()) {
      yield { type: "block-start", index, blockType: block.type };
      yield { type: "block-end", index, block };
    }
    yield {
      type: "usage",
      usage: reply.usage ?? { inputTokens: 100, outputTokens: 10, cacheReadTokens: 50 },
    };
    yield { type: "finish", reason: { kind: reply.finish ?? (reply.calls ? "tool-calls" : "stop") } };
  }

  async #answer(options) {
    const { sessionId, messages, signal } = options;
    // As with fetch, a request that is cancelled already never leaves.
    signal.throwIfAborted();
    const texts = messages.map(({ content }) => flatten(content));
    const text = texts.join("\n");
    const child = [...text.matchAll(/You are \/root\/(\S+), a child agent/g)].at(-1)?.[1];
    const who = this.isRoot(sessionId) ? "root" : (child ?? "workflow");
    const news = texts.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    const step = this.requests.filter((request) => request.sessionId === sessionId).length;
    const tools = (options.tools ?? []).map(({ name }) => name);
    const request = { who, step, sessionId, text, texts, news, last: news.join("\n"), tools, options };
    this.requests.push(request);
    this.inFlight.add(request);
    this.peak = Math.max(this.peak, [...this.inFlight].filter((other) => other.who !== "root").length);
    const aborted = new Promise((_, reject) =>
      signal.addEventListener("abort", () => {
        this.inFlight.delete(request);
        reject(new Error("aborted"));
      }),
    );
    const scripted = (async () => this.script(request))().catch((error) => {
      this.faults.push(error);
      throw error;
    });
    try {
      const reply = await Promise.race([scripted, aborted]);
      if (typeof reply === "string") return { text: reply };
      return Array.isArray(reply) ? { calls: reply } : reply;
    } finally {
      this.inFlight.delete(request);
    }
  }
}

/** The root follows `replies` and then answers; each member is played by `member`. */
export const play =
  (replies, member = ({ who }) => `result of ${who}.`) =>
  (request) => {
    if (request.who !== "root") return member(request);
    const reply = replies[request.step] ?? "final answer";
    return typeof reply === "function" ? reply(request) : reply;
  };
