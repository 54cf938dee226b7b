/** Reading a request, for scripts and assertions. */
import type { Message, Prompt } from "./wire.ts";

type Transcript = Pick<Prompt, "messages">;

export function textsOf({ messages }: Transcript, role: Message["role"]): string[] {
  return messages.filter((message) => message.role === role).map(({ text }) => text);
}

/** What has come in since the model last spoke. */
export function news({ messages }: Transcript): Transcript {
  return { messages: messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1) };
}

/** The script outline in the latest block that states a level. */
export function outlineIn(request: Transcript): string | undefined {
  return textsOf(request, "user")
    .map((text) => /Effort: (?:HIGH|ULTRA)[^]*?```js\n([^]*?)```/.exec(text)?.[1])
    .findLast((outline) => outline !== undefined);
}
