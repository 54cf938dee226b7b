/** The scripted model as an adapter for DSH's agent loop in this process. */
import { randomUUID } from "node:crypto";
import {
  CallId,
  type ContentBlock,
  type GenerateOptions,
  LlmAdapter,
  ReasoningEffortId,
  type StreamChunk,
} from "@deepseek-ai/dsh-llm";
import type { Reply, ScriptedModel } from "./script.ts";
import type { Call, Message, Prompt, Usage } from "./wire.ts";

const SUMMARY_USAGE: Usage = { fresh: 100, cached: 50, output: 10 };

const textOf = (blocks: readonly ContentBlock[]): string =>
  blocks
    .flatMap((block) =>
      block.type === "tool-result" ? [textOf(block.content)] : block.type === "text" ? [block.text] : [],
    )
    .join("\n");

function promptOf(options: GenerateOptions): Prompt {
  const { model, reasoningEffort, maxTokens, system = "", tools = [], messages } = options;
  const read = messages.map(({ role, content }): Message => {
    const images = content.filter(({ type }) => type === "image").length;
    return {
      role: content.some(({ type }) => type === "tool-result") ? "tool" : role,
      text: textOf(content),
      calls: content.flatMap((block): Call[] =>
        block.type === "tool-call" ? [[block.name, JSON.parse(block.arguments)]] : [],
      ),
      ...(images > 0 && { images }),
    };
  });
  return { model, effort: reasoningEffort, maxTokens, system, tools, messages: read };
}

function* answerChunks({ reasoning, text, calls = [], finish }: Reply, usage: Usage): Iterable<StreamChunk> {
  const blocks = calls.map(([name, args]): ContentBlock => ({
    type: "tool-call",
    id: CallId(randomUUID()),
    name,
    arguments: JSON.stringify(args),
  }));
  if (text !== undefined) blocks.unshift({ type: "text", text });
  if (reasoning !== undefined) blocks.unshift({ type: "reasoning", text: reasoning });
  for (const [index, block] of blocks.entries()) {
    yield { type: "block-start", index, blockType: block.type };
    // Text beside tool calls comes word by word, and DSH logs each piece as an event.
    if (block.type === "text" && calls.length > 0) {
      for (const word of block.text.split(/(?<= )/)) yield { type: "text-delta", index, text: word };
    }
    yield { type: "block-end", index, block };
  }
  const { fresh, cached, written, output } = usage;
  const counts = { inputTokens: fresh, outputTokens: output, cacheReadTokens: cached };
  yield { type: "usage", usage: written === undefined ? counts : { ...counts, cacheWriteTokens: written } };
  yield { type: "finish", reason: { kind: finish ?? (calls.length > 0 ? "tool-calls" : "stop") } };
}

function failureChunk({ status = 500, text = "scripted failure", retryAfterMs }: Reply): StreamChunk {
  const tooLong = text.includes("maximum context length");
  const code = status === 429 ? "RATE_LIMIT" : tooLong ? "CONTEXT_WINDOW_EXCEEDED" : `HTTP_${status}`;
  const retry = retryAfterMs !== undefined && { providerRetryAfterMs: retryAfterMs };
  return { type: "finish", reason: { kind: "error", failure: { status, message: text, code, ...retry } } };
}

export class ScriptedAdapter extends LlmAdapter {
  readonly #model: ScriptedModel;

  constructor(model: ScriptedModel) {
    super();
    this.#model = model;
  }

  /** Every name is a model. The one called `simple` lacks the effort `max`. */
  override async resolveModel(provider: string, id: string) {
    const names = id === "simple" ? ["low"] : ["low", "max"];
    const efforts = names.map((name) => ({ id: ReasoningEffortId(name), name }));
    const contextWindow = this.#model.options.window ?? 1_000_000;
    return { provider, id, name: id, context: { contextWindow }, reasoning: { efforts } };
  }

  override async *stream(options: GenerateOptions): AsyncIterable<StreamChunk> {
    if (options.purpose) return yield* answerChunks({ text: "Summary." }, SUMMARY_USAGE);
    const { sessionId = "", signal = new AbortController().signal } = options;
    // As with fetch, a request that is cancelled already never leaves.
    signal.throwIfAborted();
    const request = this.#model.receive(promptOf(options), sessionId, signal);
    request.options = options;
    const reply = await this.#model.answer(request);
    if (reply === undefined) throw new Error("aborted");
    yield* request.usage ? answerChunks(reply, request.usage) : [failureChunk(reply)];
  }
}
