/** Decides a member's outcome from how its turn ended. */
import { cancellerOf } from "../harness/abort.ts";
import { describeFailure } from "../harness/failures.ts";
import type { LlmFailure, TurnEndReason } from "../harness/types.ts";
import type { Ending } from "./member-state.ts";
import type { Member } from "./member.ts";

export function endingOfAbort(member: Member, reason: unknown): Ending {
  const canceller = cancellerOf(reason);
  if (canceller === "user") return { state: "stopped", cause: { code: "person" } };
  if (canceller === "disposed") return { state: "stopped", cause: { code: "unload" } };
  return { state: member.traits.resultTo === "inbox" ? "interrupted" : "stopped", cause: { code: "caller" } };
}

/** A provider refuses a model that it lacks as a bad request, before the member has had any answer. */
function mayBeWrongModel({ spec, run, row }: Member, { status, code }: LlmFailure): boolean {
  const isRefusal = status === 400 || status === 404 || code === "UNKNOWN_MODEL";
  return isRefusal && spec.model === run.config.childModel && row.tokens.output === 0;
}

export function endingOfTurn(member: Member, reason: TurnEndReason): Ending {
  if (reason.kind === "aborted") return endingOfAbort(member, reason.reason);
  if (reason.kind === "error") {
    const code = mayBeWrongModel(member, reason.error) ? "childModel" : "error";
    return {
      state: "failed",
      cause: { code, detail: describeFailure(reason.error), status: reason.error.status },
    };
  }
  if (member.overSteps) return { state: "cut", cause: member.task?.lastStep?.cause };
  // DSH marks the whole turn if any reply in it hit the output limit. Only the last one is the result.
  if (reason.kind === "completed" || reason.kind === "max-tokens") {
    if (member.task?.truncated) return { state: "failed", cause: { code: "outputLimit" } };
    return member.task?.blank ? { state: "failed", cause: { code: "noAnswer" } } : { state: "done" };
  }
  return { state: "failed", cause: { code: reason.kind === "blocked" ? "blocked" : "noResult" } };
}
