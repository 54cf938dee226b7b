/** What an agent is told when its wait ends. */
import { roomFor } from "../harness/context-room.ts";
import { findTool } from "../harness/tools.ts";
import type { WaitReason } from "../protocol.ts";
import { quoteResults } from "../run/fit.ts";
import { storedResult } from "../agents/member-files.ts";
import type { Member } from "../agents/member.ts";
import { describeMember } from "../agents/outcomes.ts";
import { listOf, takeReceipt } from "../run/receipt.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import { MAX_BODY_CHARS, type MirroredEvent } from "./event-mirror.ts";
import { ADVICE, stallAdvice, TRUNCATED } from "./prompt.ts";
import { ultraOf } from "./session.ts";

const MAX_LISTED = 50;
const OVERHEAD_BYTES = 700;

export interface WaitSummary {
  readonly revision: number;
  readonly truncated: boolean;
  readonly events: readonly MirroredEvent[];
  /** The text for the model. It leaves out the results that arrive as messages. */
  readonly lines: readonly string[];
}

function stallLine(self: TreeAgent): string {
  const { tree } = self;
  const silent = tree.busyBelow(self).filter(({ task }) => task?.phase === "running" && !task.held);
  const names = silent.map(({ name }) => name);
  const advice = stallAdvice(findTool(tree.root.agent, "interrupt_agent") !== undefined);
  return `${advice} Silent: ${listOf(names, MAX_LISTED) || "all of them"}. That is stall ${ultraOf(tree).stallsOf(self)} of ${tree.config.maxBarrierSteps}; after the last, they are ended.`;
}

/** Returns what has happened since `cursor`, or since the agent was last told. It counts as told from now on. */
export function takeWaitSummary(
  self: TreeAgent,
  reason: WaitReason,
  listed: readonly Member[],
  cursor?: number,
): WaitSummary {
  const session = ultraOf(self.tree);
  const reader = session.readerOf(self);
  const { revision } = session.mirror;
  const { events, truncated } = session.mirror.after(cursor ?? reader.cursor);
  reader.cursor = reader.seen = revision;

  const unseen = events
    .filter(
      ({ member, body, deliveredTo }) =>
        body && member.isBelow(self) && member.parent !== self && deliveredTo !== self.id,
    )
    .map(({ member, kind, status, body, at }) => ({
      name: `${member.name} (${kind === "end" ? status : kind})`,
      ...storedResult(self.tree, at, at ? undefined : body),
    }));
  // Their parents have had these whole, so this reader gets no more than the opening of a long one.
  const room = (): number =>
    Math.min(
      unseen.length * (MAX_BODY_CHARS + OVERHEAD_BYTES),
      self.agent ? roomFor(self.agent, "tool") / 2 : 0,
    );
  const agents = listed.map(({ row }) => describeMember({ ...row, cause: undefined }));
  const lines = [
    ADVICE[reason],
    reason === "stalled" ? stallLine(self) : "",
    listOf(agents, MAX_LISTED, "en", "; "),
    ...takeReceipt(self),
    ...(unseen.length > 0
      ? quoteResults("Results that reach you only here:", unseen, room(), self.tree.run?.reportPath)
      : []),
    truncated ? TRUNCATED : "",
  ];
  return { revision, truncated, events, lines: lines.filter(Boolean) };
}
