import { watching } from "../harness/abort.ts";
import type { Delivery } from "../harness/children.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import type { AgentHandle } from "../protocol.ts";
import type { Crews } from "../run/crews.ts";
import { whySpent } from "../run/guard.ts";
import type { Member } from "../run/member.ts";
import { describeFailure } from "../run/outcomes.ts";
import { refusalText } from "../run/prompt.ts";
import { messageOf } from "../text.ts";
import type { Caller } from "./tree.ts";

export interface Delegation {
  readonly host: Host;
  readonly crews: Crews;
  /** Prepares a child that DSH has just created. */
  readonly join: (caller: Caller, member: Member, child: Agent) => void;
}

export const handleOf = ({ row }: Member): AgentHandle => ({
  agent_id: row.id,
  agent_name: row.name,
  status: row.state,
});

/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
export function depthLimit(host: Host, { crew }: Caller): number {
  return Math.min(crew.config.maxDepth, host.harness.children.poolSize());
}

/** Why the caller may neither start nor wake anyone. */
export function whyClosed(caller: Caller): string | undefined {
  const { tree, crew, node } = caller;
  const drained = tree.readerOf(node).stalls > crew.config.maxBarrierSteps;
  return whySpent(caller, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : undefined);
}

/** Returns when DSH has the message, or when its pool is full and the delivery goes on in the background. */
export async function deliver(
  host: Host,
  caller: Caller,
  member: Member,
  call: { text: string; signal: AbortSignal; onFailure(error: unknown): void },
  send: (delivery: Delivery) => Promise<void>,
): Promise<void> {
  const { crew, agent } = caller;
  const delivery = (member.delivery = new AbortController());
  const queued = Promise.withResolvers<void>();

  const sent = send({
    root: crew.agent,
    parent: agent,
    text: call.text,
    levelsBelow: Math.max(0, depthLimit(host, caller) - member.depth),
    signal: delivery.signal,
    onQueued(id) {
      if (!member.atWork) crew.begin(member);
      crew.reserve(member, id);
      queued.resolve();
    },
  })
    .catch((error: unknown) => {
      call.onFailure(error);
      throw error;
    })
    .finally(() => member.delivery === delivery && delete member.delivery);
  await watching(call.signal, () => delivery.abort(), Promise.race([sent, queued.promise]));
}

/** DSH takes back a child whose delivery fails, and does not always announce its end. */
export function fail(crews: Crews, { crew }: Caller, member: Member, error: unknown): void {
  const detail = describeFailure({ code: "Not started", message: messageOf(error) });
  crews.detach(member.row.id);
  crew.released(member, { state: "failed", cause: { code: "error", detail } });
}
