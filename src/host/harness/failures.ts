/** Reads a failure of the provider, and describes it in one line that holds no credential. */
import { HIDDEN, secretsInEnvironment } from "../text/credentials.ts";
import { oneLine } from "../text/format.ts";
import type { LlmFailure } from "./types.ts";

const MAX_CAUSE_CHARS = 300;
const MIN_SECRET_CHARS = 6;

/** Providers and gateways quote the key that they refuse. `secrets` are known values; the rest goes by shape. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
    .replaceAll(/(?<=:\/\/)[^\s/@]+(?=@)/g, HIDDEN)
    .replaceAll(/(?<=\b(?:Bearer|Basic) )[\w.+/=~-]{6,}/gi, HIDDEN)
    .replaceAll(/(?<=(?:key|token|secret|password)(?: provided)?["']? ?[:=] ?["']?)[^\s"',;&]{4,}/gi, HIDDEN)
    .replaceAll(/\bsk-[\w*-]{4,}|\b(?=[\w-]*\d)\w{24,}\b/g, HIDDEN);
}

/** DSH 0.2.1 fails the whole request if a tool call's arguments are no JSON. DSH 0.1.0 hands them to the tool as text. */
export const isMalformedReply = ({ code }: LlmFailure): boolean => code === "MALFORMED_RESPONSE";

export function describeFailure({ status, code, message }: LlmFailure): string {
  const safe = redact(message.slice(0, 10 * MAX_CAUSE_CHARS), secretsInEnvironment(MIN_SECRET_CHARS));
  return oneLine(`${status === undefined ? code : `HTTP ${status}`}: ${safe}`, MAX_CAUSE_CHARS);
}
