/** DSH's two wire protocols: chat completions up to 0.1.5, and Messages from 0.1.7. */
import { randomUUID } from "node:crypto";

export type Protocol = "chat" | "messages";
export type Call = readonly [name: string, args: unknown];

export interface Message {
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly text: string;
  /** An assistant message's tool calls. Their results follow it in the same order. */
  readonly calls: readonly Call[];
}

interface Tool {
  readonly name: string;
  readonly description: string;
  readonly parameters: { readonly properties?: Readonly<Record<string, unknown>> };
}

/** A request in the same shape whichever protocol carried it. */
export interface Prompt {
  readonly model: string;
  readonly system: string;
  readonly tools: readonly Tool[];
  readonly messages: readonly Message[];
}

export interface Answer {
  readonly text?: string;
  readonly calls?: readonly Call[];
}

export interface Usage {
  readonly fresh: number;
  readonly cached: number;
  readonly output: number;
}

type Content = string | readonly Block[] | null | undefined;

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly content?: Content;
}

interface ChatBody {
  readonly model: string;
  readonly tools?: readonly { readonly function: Tool }[];
  readonly messages: readonly {
    readonly role: Message["role"];
    readonly content: Content;
    readonly tool_calls?: readonly { readonly function: { name: string; arguments: string } }[];
  }[];
}

interface MessagesBody {
  readonly model: string;
  readonly system?: Content;
  readonly tools?: readonly { name: string; description: string; input_schema: Tool["parameters"] }[];
  readonly messages: readonly { readonly role: Message["role"]; readonly content: Content }[];
}

const blocksOf = (content: Content): readonly Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

const textOf = (content: Content): string =>
  blocksOf(content)
    .map((block) => block.text ?? "")
    .join("");

function readChat({ model, tools = [], messages }: ChatBody): Prompt {
  const all = messages.map(({ role, content, tool_calls = [] }): Message => {
    const calls = tool_calls.map(({ function: call }): Call => [call.name, JSON.parse(call.arguments)]);
    return { role, text: textOf(content), calls };
  });
  const system = all[0]?.role === "system" ? all.shift() : undefined;
  return { model, system: system?.text ?? "", tools: tools.map((tool) => tool.function), messages: all };
}

function readMessages({ model, system, tools = [], messages }: MessagesBody): Prompt {
  return {
    model,
    system: textOf(system),
    tools: tools.map(({ name, description, input_schema }) => ({
      name,
      description,
      parameters: input_schema,
    })),
    messages: messages.flatMap(({ role, content }): Message[] => {
      const blocks = blocksOf(content);
      if (role === "assistant") {
        const uses = blocks.filter((block) => block.type === "tool_use");
        return [{ role, text: textOf(blocks), calls: uses.map(({ name = "", input }) => [name, input]) }];
      }
      // This protocol packs tool results and consecutive user messages into one message.
      return blocks.map((block) =>
        block.type === "tool_result"
          ? { role: "tool", text: textOf(block.content), calls: [] }
          : { role, text: textOf([block]), calls: [] },
      );
    }),
  };
}

const callId = (): string => `call_${randomUUID().replaceAll("-", "")}`;

function writeChat({ text, calls = [] }: Answer, { fresh, cached, output }: Usage): string {
  const tool_calls = calls.map(([name, args], index) => ({
    index,
    id: callId(),
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const delta = { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls }) };
  const chunks = [
    JSON.stringify({ choices: [{ index: 0, delta }] }),
    JSON.stringify({
      choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: fresh + cached, prompt_cache_hit_tokens: cached, completion_tokens: output },
    }),
    "[DONE]",
  ];
  return chunks.map((chunk) => `data: ${chunk}\n\n`).join("");
}

function writeMessages(
  { text, calls = [] }: Answer,
  { fresh, cached, output }: Usage,
  model: string,
): string {
  const blocks = [
    ...(text === undefined
      ? []
      : [
          [
            { type: "text", text: "" },
            { type: "text_delta", text },
          ],
        ]),
    ...calls.map(([name, args]) => [
      { type: "tool_use", id: callId(), name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(args) },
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
      delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null },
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
