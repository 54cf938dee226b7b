import { cancellerOf } from "../harness/abort.ts";
import type { LlmFailure, TurnEndReason } from "../harness/types.ts";
import { describeCause, type Language, type MemberRow, shortName } from "../protocol.ts";
import { NOTICES } from "../notices.ts";
import { oneLine } from "../text.ts";
import type { Member, Verdict } from "./member.ts";

const MAX_CAUSE_CHARS = 300;
const HIDDEN = "[hidden]";

/** Providers and gateways quote the key that they refuse. `secrets` are known values; the rest goes by shape. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
    .replaceAll(/(?<=:\/\/)[^\s/@]+(?=@)/g, HIDDEN)
    .replaceAll(/(?<=\b(?:Bearer|Basic) )[\w.+/=~-]{6,}/gi, HIDDEN)
    .replaceAll(/(?<=(?:key|token|secret|password)(?: provided)?["']? ?[:=] ?["']?)[^\s"',;&]{4,}/gi, HIDDEN)
    .replaceAll(/\bsk-[\w*-]{4,}|\b(?=[\w-]*\d)\w{24,}\b/g, HIDDEN);
}

export function describeFailure({ status, code, message }: LlmFailure): string {
  const secrets = Object.entries(process.env).flatMap(([name, value = ""]) =>
    /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 6 ? [value] : [],
  );
  const safe = redact(message.slice(0, 10 * MAX_CAUSE_CHARS), secrets);
  return oneLine(`${status === undefined ? code : `HTTP ${status}`}: ${safe}`, MAX_CAUSE_CHARS);
}

export function verdictOfAbort(member: Member, reason: unknown): Verdict {
  const canceller = cancellerOf(reason);
  if (canceller === "user") return { state: "stopped", cause: { code: "person" } };
  if (canceller === "disposed") return { state: "stopped", cause: { code: "unload" } };
  return { state: member.row.kind === "child" ? "interrupted" : "stopped", cause: { code: "caller" } };
}

/** `overSteps` is whether the member has had the last step that the limit grants. */
export function verdictOfTurn(member: Member, reason: TurnEndReason, overSteps: boolean): Verdict {
  if (reason.kind === "aborted") return verdictOfAbort(member, reason.reason);
  if (reason.kind === "error") {
    return { state: "failed", cause: { code: "error", detail: describeFailure(reason.error) } };
  }
  if (overSteps) return { state: "cut", cause: { code: "maxAgentSteps" } };
  // DSH marks the whole turn if any reply in it hit the output limit. Only the last one is the result.
  if (reason.kind === "completed" || reason.kind === "max-tokens") {
    return member.truncated ? { state: "failed", cause: { code: "outputLimit" } } : { state: "done" };
  }
  return { state: "failed", cause: { code: reason.kind === "blocked" ? "blocked" : "noResult" } };
}

/** For the model, `/root/auth: failed (HTTP 500: …)`. For a person the name is short. */
export function describeMember({ name, state, cause }: MemberRow, language?: Language): string {
  const why = cause ? ` (${describeCause(cause, language ?? "en")})` : "";
  return `${language ? shortName(name) : name}: ${NOTICES[language ?? "en"].states[state]}${why}`;
}
