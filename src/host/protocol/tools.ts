/** What the three Ultra tools return, as far as the page reads it. */
import type { MemberState } from "./run.ts";

/** The text of a `spawn_agent` or `followup_task` result is this object as JSON. */
export interface AgentHandle {
  readonly agent_id: string;
  readonly agent_name: string;
  readonly status: MemberState;
}

export const WAIT_REASONS = [
  "all_done",
  "one_done",
  "nothing_to_wait_for",
  "report",
  "failed",
  "message",
  "timeout",
  "stalled",
  "drained",
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

/** The first line of a `wait_agent` result is this object as JSON. */
export interface WaitHead {
  readonly reason: WaitReason;
  readonly revision: number;
  readonly truncated: boolean;
}
