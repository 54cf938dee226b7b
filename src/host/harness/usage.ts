/** Reads what a request used, and how large one is before it is sent. */
import type { Tokens } from "../protocol.ts";
import type { GenerateOptions, TokenUsage } from "./types.ts";

/** By bytes and not characters, this comes close for Chinese text too. */
const BYTES_PER_TOKEN = 4;

/** DSH's counts do not overlap. */
export function tokensOf(usage: TokenUsage): Tokens {
  const { inputTokens, cacheWriteTokens = 0, cacheReadTokens = 0, outputTokens } = usage;
  return { fresh: inputTokens + cacheWriteTokens, cached: cacheReadTokens, output: outputTokens };
}

export function roughTokensOf({ system, tools, messages }: GenerateOptions): number {
  const parts = [system, tools, messages.map(({ content }) => content)];
  return Buffer.byteLength(JSON.stringify(parts)) / BYTES_PER_TOKEN;
}
