/** What an agent is told when its wait ends. */
import { roomFor } from "../harness/context-room.ts";
import { findTool } from "../harness/tools.ts";
import type { WaitReason } from "../protocol.ts";
import { quoteResults } from "../run/fit.ts";
import { storedResult } from "../run/results.ts";
import type { Member } from "../agents/member.ts";
import { describeMember } from "../run/receipt.ts";
import { listOf } from "../text/receipt.ts";
import { takeReceipt } from "../turn/notes.ts";
import { MAX_BODY_CHARS, type MirroredEvent } from "./event-mirror.ts";
import { ADVICE, stallAdvice, TRUNCATED } from "./prompt.ts";
import type { InUltra } from "./session.ts";

const MAX_LISTED = 50;
const OVERHEAD_BYTES = 700;

export interface WaitSummary {
  readonly revision: number;
  readonly truncated: boolean;
  readonly events: readonly MirroredEvent[];
  /** The text for the model. It leaves out the results that arrive as messages. */
  readonly lines: readonly string[];
}

function stallLine({ tree, self, session }: InUltra): string {
  const silent = tree.unsettledBelow(self).filter(({ task }) => task?.phase === "running" && !task.atGate);
  const names = silent.map(({ name }) => name);
  const advice = stallAdvice(findTool(tree.root.agent, "interrupt_agent") !== undefined);
  return `${advice} Silent: ${listOf(names, MAX_LISTED) || "all of them"}. That is stall ${session.stallsOf(self)} of ${tree.config.maxBarrierSteps}; after the last, they are ended.`;
}

/** Returns what has happened since `cursor`, or since the agent was last told. It counts as told from now on. */
export function takeWaitSummary(
  caller: InUltra,
  reason: WaitReason,
  listed: readonly Member[],
  cursor?: number,
): WaitSummary {
  const { tree, self, session } = caller;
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
      ...storedResult(tree.runs, at, at ? undefined : body),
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
    reason === "stalled" ? stallLine(caller) : "",
    listOf(agents, MAX_LISTED, "en", "; "),
    ...takeReceipt(caller),
    ...(unseen.length > 0
      ? quoteResults("Results that reach you only here:", unseen, room(), tree.runs.at(-1)?.reportPath)
      : []),
    truncated ? TRUNCATED : "",
  ];
  return { revision, truncated, events, lines: lines.filter(Boolean) };
}
