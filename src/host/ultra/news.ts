import type { WaitReason } from "../protocol.ts";
import type { Member } from "../run/member.ts";
import { describeMember } from "../run/outcomes.ts";
import { listOf, quoteResults, tell } from "../run/receipt.ts";
import type { TreeEvent } from "./event-mirror.ts";
import { ADVICE, TRUNCATED } from "./prompt.ts";
import type { Caller } from "./tree.ts";

const MAX_LISTED = 50;

export interface News {
  readonly revision: number;
  readonly truncated: boolean;
  readonly events: readonly TreeEvent[];
  /** For the model. It leaves out the results that DSH delivers itself. */
  readonly lines: readonly string[];
}

/** What has happened since `cursor`. The caller counts as told. */
export function takeNews(
  caller: Caller,
  reason: WaitReason,
  cursor: number,
  listed: readonly Member[],
): News {
  const { tree, crew, node } = caller;
  const reader = tree.readerOf(node);
  const { revision } = tree.mirror;
  const { events, truncated } = tree.mirror.after(cursor);
  reader.cursor = reader.seen = revision;

  const unseen = events
    .filter(
      ({ member, body, handedTo }) =>
        body && member.isBelow(node) && member.parent !== node && handedTo !== node,
    )
    .map(({ member, kind, status, body }) => ({
      name: `${member.row.name} (${kind === "end" ? status : kind})`,
      text: body,
    }));
  const silent = crew.busyBelow(node).filter(({ row, held }) => row.state === "running" && !held);
  const stall = `Silent: ${
    listOf(
      silent.map(({ row }) => row.name),
      MAX_LISTED,
    ) || "all of them"
  }. That is stall ${reader.stalls} of ${crew.config.maxBarrierSteps}; after the last, they are ended.`;
  const agents = listed.map(({ row }) => describeMember({ ...row, cause: undefined }));
  const lines = [
    ADVICE[reason],
    reason === "stalled" ? stall : "",
    listOf(agents, MAX_LISTED, "en", "; "),
    ...tell(crew, node),
    ...quoteResults("Results that reach you only here:", unseen),
    truncated ? TRUNCATED : "",
  ];
  return { revision, truncated, events, lines: lines.filter(Boolean) };
}
