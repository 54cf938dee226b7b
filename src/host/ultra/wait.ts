import { isTask } from "../run/mail.ts";
import type { ToolRunContext } from "../harness/types.ts";
import { describeCause, type WaitHead } from "../protocol.ts";
import { Arguments, findChild } from "./arguments.ts";
import { takeNews } from "./news.ts";
import type { Caller } from "./tree.ts";
import { supervised, watch } from "./watch.ts";

export interface WaitResult extends WaitHead {
  /** What the model reads when it has called the tool directly. */
  readonly summary: string;
  readonly agents: readonly object[];
  readonly events: readonly object[];
}

const CANCELLED: WaitResult = {
  reason: "message",
  revision: 0,
  truncated: false,
  summary: "",
  agents: [],
  events: [],
};

/** A queued message can only be read in a new turn. The children go on, and that turn inherits them. */
export function isOnlyQueued(caller: Caller): boolean {
  return !caller.agent.inbox.nextStep.some((message) => isTask(caller, message));
}

export async function wait(caller: Caller, input: unknown, exec: ToolRunContext): Promise<WaitResult> {
  const { tree, crew, node } = caller;
  const args = new Arguments(input, ["agent_ids", "until", "after_revision", "timeout_ms"]);
  const named = [...new Set(args.texts("agent_ids").map((reference) => findChild(caller, reference)))];
  const targets = named.length > 0 ? named : undefined;
  const until = args.choice("until", ["all", "any"]);
  const cursor = args.count("after_revision", tree.mirror.revision);
  const { maxWaitMs } = crew.config;
  // A `run_code` program has a time limit of its own.
  const asked = args.count("timeout_ms") ?? (exec.parent === undefined ? undefined : maxWaitMs);
  const timeoutMs = asked === undefined ? undefined : Math.min(asked, maxWaitMs);

  const reader = tree.readerOf(node);
  const reason = await watch(
    caller,
    { targets, until, timeoutMs, after: cursor ?? reader.seen },
    exec.signal,
  );
  // DSH replaces the value of a cancelled call with an error of its own, so the news stays untold.
  if (!reason || exec.signal.aborted) return CANCELLED;
  if (reason === "message" && exec.parent !== undefined) {
    // The message stays unread until the program ends, so a loop around this call would spin.
    if (reader.calledAwayIn === exec.rootCallId)
      throw new Error("A message is waiting for you. End the program to read it.");
    reader.calledAwayIn = exec.rootCallId;
  }
  if (reason === "message" && isOnlyQueued(caller)) {
    exec.concludeTurn();
    node.answered = true;
  }
  const agents = targets ?? supervised(caller);
  const { revision, truncated, events, lines } = takeNews(caller, reason, cursor ?? reader.cursor, agents);
  // A program need not pass its value on, so the model still gets the receipt along with the notices.
  node.untold ||= exec.parent !== undefined && events.length > 0;
  return {
    reason,
    revision,
    truncated,
    summary: lines.join("\n"),
    agents: agents.map(({ row: { id, name, state, cause } }) => ({
      agent_id: id,
      agent_name: name,
      status: state,
      ...(cause && { cause: describeCause(cause, "en") }),
    })),
    events: events.map(({ revision: at, kind, member, status, body }) => ({
      revision: at,
      kind,
      agent_name: member.row.name,
      status,
      ...(body && { body }),
    })),
  };
}
