/** DSH's two wire protocols: chat completions in 0.1.0, and Messages in 0.2. */
import { randomUUID } from "node:crypto";
import { parseJson } from "../../src/host/protocol.ts";

export type Protocol = "chat" | "messages";
/** Arguments that are a string are sent as they are, so they need not be JSON. */
export type Call = readonly [name: string, args: unknown];

export interface Message {
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly text: string;
  /** An assistant message's tool calls. Their results follow it in the same order. */
  readonly calls: readonly Call[];
  readonly images?: number;
  /** A tool that joins the prompt at this point, in mid-session. */
  readonly addsTool?: Tool;
}

export interface Tool {
  /** A deferred tool is no part of the cached prefix until a message adds it. */
  readonly deferred?: boolean;
  readonly name: string;
  readonly description: string;
  readonly parameters: { readonly properties?: Readonly<Record<string, unknown>> };
}

/** A request in the same shape whichever protocol carried it. */
export interface Prompt {
  readonly model: string;
  /** The reasoning effort, or `off`. */
  readonly effort?: string;
  /** The most tokens that the reply may have. */
  readonly maxTokens?: number;
  readonly system: string;
  readonly tools: readonly Tool[];
  readonly messages: readonly Message[];
}

export interface Answer {
  readonly reasoning?: string;
  readonly text?: string;
  readonly calls?: readonly Call[];
  /** The answer was cut at the model's output limit. */
  readonly finish?: "max-tokens";
}

export interface Usage {
  readonly fresh: number;
  readonly cached: number;
  /** Written to the cache, for a provider that bills that. Only the in-process transport reports it. */
  readonly written?: number;
  readonly output: number;
}

type Content = string | readonly Block[] | null | undefined;

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly content?: Content;
  readonly tool?: { readonly name: string };
}

interface ChatBody {
  readonly thinking?: { readonly type: string };
  readonly reasoning_effort?: string;
  readonly max_tokens?: number;
  readonly model: string;
  readonly tools?: readonly { readonly function: Tool }[];
  readonly messages: readonly {
    readonly role: Message["role"];
    readonly content: Content;
    readonly tool_calls?: readonly { readonly function: { name: string; arguments: string } }[];
  }[];
}

interface MessagesBody {
  readonly output_config?: { readonly effort: string };
  readonly max_tokens?: number;
  readonly model: string;
  readonly system?: Content;
  readonly tools?: readonly {
    name: string;
    description: string;
    input_schema: Tool["parameters"];
    defer_loading?: boolean;
  }[];
  readonly messages: readonly { readonly role: Message["role"]; readonly content: Content }[];
}

const blocksOf = (content: Content): readonly Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

const textOf = (content: Content): string =>
  blocksOf(content)
    .map((block) => block.text ?? "")
    .join("");

function imagesIn(content: Content): { images?: number } {
  const images = blocksOf(content).filter(({ type }) => type.startsWith("image")).length;
  return images > 0 ? { images } : {};
}

function readChat({ model, thinking, reasoning_effort, max_tokens, tools = [], messages }: ChatBody): Prompt {
  const all = messages.map(({ role, content, tool_calls = [] }): Message => {
    const calls = tool_calls.map(({ function: call }): Call => [
      call.name,
      parseJson(call.arguments) ?? call.arguments,
    ]);
    return { role, text: textOf(content), calls, ...imagesIn(content) };
  });
  const system = all[0]?.role === "system" ? all.shift() : undefined;
  const effort = thinking?.type === "disabled" ? "off" : reasoning_effort;
  return {
    model,
    effort,
    maxTokens: max_tokens,
    system: system?.text ?? "",
    tools: tools.map((tool) => tool.function),
    messages: all,
  };
}

function readMessages({
  model,
  output_config,
  max_tokens,
  system,
  tools = [],
  messages,
}: MessagesBody): Prompt {
  const declared = tools.map(({ name, description, input_schema, defer_loading }) => ({
    name,
    description,
    parameters: input_schema,
    ...(defer_loading && { deferred: true }),
  }));
  const readBlock = (role: Message["role"], block: Block): Message => {
    if (block.type === "tool_result") {
      return { role: "tool", text: textOf(block.content), calls: [], ...imagesIn(block.content) };
    }
    const addsTool = block.type === "tool_addition" && declared.find(({ name }) => name === block.tool?.name);
    return { role, text: textOf([block]), calls: [], ...imagesIn([block]), ...(addsTool && { addsTool }) };
  };
  return {
    model,
    effort: output_config?.effort ?? "off",
    maxTokens: max_tokens,
    system: textOf(system),
    tools: declared,
    messages: messages.flatMap(({ role, content }): Message[] => {
      const blocks = blocksOf(content);
      if (role === "assistant") {
        const uses = blocks.filter((block) => block.type === "tool_use");
        return [{ role, text: textOf(blocks), calls: uses.map(({ name = "", input }) => [name, input]) }];
      }
      // This protocol packs tool results and consecutive user messages into one message.
      return blocks.map((block) => readBlock(role, block));
    }),
  };
}

const argumentsText = (args: unknown): string => (typeof args === "string" ? args : JSON.stringify(args));

const callId = (): string => `call_${randomUUID().replaceAll("-", "")}`;

function writeChat(
  { reasoning, text, calls = [], finish }: Answer,
  { fresh, cached, output }: Usage,
): string {
  const tool_calls = calls.map(([name, args], index) => ({
    index,
    id: callId(),
    type: "function",
    function: { name, arguments: argumentsText(args) },
  }));
  const delta = {
    role: "assistant",
    reasoning_content: reasoning,
    content: text,
    ...(calls.length > 0 && { tool_calls }),
  };
  const chunks = [
    JSON.stringify({ choices: [{ index: 0, delta }] }),
    JSON.stringify({
      choices: [
        { index: 0, delta: {}, finish_reason: finish ? "length" : calls.length > 0 ? "tool_calls" : "stop" },
      ],
      usage: { prompt_tokens: fresh + cached, prompt_cache_hit_tokens: cached, completion_tokens: output },
    }),
    "[DONE]",
  ];
  return chunks.map((chunk) => `data: ${chunk}\n\n`).join("");
}

function writeMessages(
  { reasoning, text, calls = [], finish }: Answer,
  { fresh, cached, output }: Usage,
  model: string,
): string {
  const prose = (type: string, content: string | undefined) =>
    content === undefined
      ? []
      : [
          [
            { type, [type]: "" },
            { type: `${type}_delta`, [type]: content },
          ],
        ];
  const blocks = [
    ...prose("thinking", reasoning),
    ...prose("text", text),
    ...calls.map(([name, args]) => [
      { type: "tool_use", id: callId(), name, input: {} },
      { type: "input_json_delta", partial_json: argumentsText(args) },
    ]),
  ];
  const usage = { input_tokens: fresh, cache_read_input_tokens: cached, output_tokens: 0 };
  const events = [
    {
      type: "message_start",
      message: { id: randomUUID(), type: "message", role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: {
        stop_reason: finish ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
        stop_sequence: null,
      },
      usage: { output_tokens: output },
    },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

export function protocolOf(path: string): Protocol | undefined {
  if (path.endsWith("/chat/completions")) return "chat";
  return path.endsWith("/messages") ? "messages" : undefined;
}

export function readPrompt(protocol: Protocol, body: string): Prompt {
  return protocol === "chat" ? readChat(JSON.parse(body)) : readMessages(JSON.parse(body));
}

/** The whole event stream of one answer. */
export function writeAnswer(protocol: Protocol, answer: Answer, usage: Usage, model: string): string {
  return protocol === "chat" ? writeChat(answer, usage) : writeMessages(answer, usage, model);
}
