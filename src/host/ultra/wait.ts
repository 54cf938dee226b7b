/** The `wait_agent` tool. */
import type { ToolRunContext } from "../harness/types.ts";
import { type AgentHandle, describeCause, type WaitHead } from "../protocol.ts";
import type { Member } from "../agents/member.ts";
import { findChild } from "./find-child.ts";
import { type ArgumentsOf, choice, count, names } from "./parameters.ts";
import type { InUltra } from "./session.ts";
import { takeWaitSummary } from "./wait-summary.ts";
import { isOnlyQueued, supervised, watch } from "./watch.ts";

/** Each return costs a request, and a model that asks for less has often meant seconds. */
const MIN_TIMEOUT_MS = 10_000;

export const WAIT_PARAMETERS = {
  agent_ids: names("Names or ids. Default: all of yours."),
  until: choice("any: return at the first result or report. Default all.", ["all", "any"]),
  after_revision: count("Event cursor. Default: what you last saw."),
  timeout_ms: count("Rarely needed: each return costs a request."),
};

export interface WaitResult extends WaitHead {
  /** What the model reads when it has called the tool directly. */
  readonly summary: string;
  readonly agents: readonly object[];
  readonly events: readonly object[];
}

export function handleOf({ id, name, row }: Member): AgentHandle {
  return { agent_id: id, agent_name: name, status: row.state };
}

export async function wait(
  caller: InUltra,
  args: ArgumentsOf<typeof WAIT_PARAMETERS>,
  exec: ToolRunContext,
): Promise<WaitResult> {
  const { until = "all", after_revision } = args;
  const { self, session } = caller;
  const found = args.agent_ids.map((reference) => findChild(caller, reference, exec.signal));
  const named = [...new Set(await Promise.all(found))];
  const targets = named.length > 0 ? named : undefined;
  // A cursor from before a restart lies ahead of the events that there are now.
  const outdated = after_revision !== undefined && after_revision > session.mirror.revision;
  const cursor = outdated ? undefined : after_revision;
  const { maxWaitMs } = caller.tree.config;
  const inProgram = exec.parent !== undefined;
  // A `run_code` program has a time limit of its own.
  const asked = args.timeout_ms ?? (inProgram ? maxWaitMs : undefined);
  const timeoutMs = asked === undefined ? undefined : Math.min(Math.max(asked, MIN_TIMEOUT_MS), maxWaitMs);

  const reader = session.readerOf(self);
  const reason = await watch(
    caller,
    { targets, until, timeoutMs, after: cursor ?? reader.seen },
    exec.signal,
  );
  // The receipt says which patches are in the checkout.
  await caller.tree.patches.refresh();
  // These are DSH's own words for a cancelled call. The caller has been told nothing, so its news stays due.
  if (!reason || exec.signal.aborted) throw new Error("tool call aborted");
  if (reason === "message" && inProgram) {
    // The message stays unread until the program ends, so a loop around this call would spin.
    if (reader.calledAwayIn === exec.rootCallId)
      throw new Error("A message is waiting for you. End the program to read it.");
    reader.calledAwayIn = exec.rootCallId;
  }
  if (reason === "message" && isOnlyQueued(caller)) {
    exec.concludeTurn();
    self.turnIs("answered");
  }
  const agents = targets ?? supervised(caller);
  const { revision, truncated, events, lines } = takeWaitSummary(caller, reason, agents, cursor);
  // A program need not pass its value on, so the model still gets the receipt along with the notices.
  if (inProgram && events.length > 0) self.isReceiptDue = true;
  return {
    reason,
    revision,
    truncated: truncated || outdated,
    summary: lines.join("\n"),
    agents: agents.map((member) => {
      const { cause } = member.row;
      return { ...handleOf(member), ...(cause && { cause: describeCause(cause, "en") }) };
    }),
    events: events.map(({ revision: at, kind, member, status, body }) => ({
      revision: at,
      kind,
      agent_name: member.name,
      status,
      ...(body && { body }),
    })),
  };
}
