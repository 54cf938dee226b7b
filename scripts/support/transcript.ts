/** Reading a request, for scripts and assertions. */
import type { Message, Prompt } from "./wire.ts";

type Transcript = Pick<Prompt, "messages">;

export function textsOf({ messages }: Transcript, role: Message["role"]): string[] {
  return messages.filter((message) => message.role === role).map(({ text }) => text);
}
