import { addAbortListener } from "node:events";
import type { Delivery } from "../harness/children.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { type AgentHandle, TOOLS } from "../protocol.ts";
import type { Crews } from "../run/crews.ts";
import { whySpent } from "../run/guard.ts";
import type { Member } from "../run/member.ts";
import { describeFailure } from "../run/outcomes.ts";
import { refusalText } from "../run/prompt.ts";

import { messageOf, plain } from "../text.ts";
import { Arguments, findChild, pathOf } from "./arguments.ts";
import { childBrief } from "./prompt.ts";
import type { Caller } from "./tree.ts";

export interface Delegation {
  readonly host: Host;
  readonly crews: Crews;
  /** Prepares a child that DSH has just created. */
  readonly join: (caller: Caller, member: Member, child: Agent) => void;
}

const handleOf = ({ row }: Member): AgentHandle => ({
  agent_id: row.id,
  agent_name: row.name,
  status: row.state,
});

/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
function depthLimit(host: Host, { crew }: Caller): number {
  return Math.min(crew.config.maxDepth, host.harness.children.poolSize());
}

/** Why the caller may neither start nor wake anyone. */
export function whyClosed(caller: Caller): string | undefined {
  const { tree, crew, node } = caller;
  const drained = tree.readerOf(node).stalls > crew.config.maxBarrierSteps;
  return whySpent(caller, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : undefined);
}

/** Returns when DSH has the message, or when its pool is full and the delivery goes on in the background. */
async function deliver(
  host: Host,
  caller: Caller,
  member: Member,
  call: { text: string; signal: AbortSignal; onFailure(error: unknown): void },
  send: (delivery: Delivery) => Promise<void>,
): Promise<void> {
  const { crew, agent } = caller;
  const delivery = (member.delivery = new AbortController());
  const queued = Promise.withResolvers<void>();
  using _ = addAbortListener(call.signal, () => delivery.abort());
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
  await Promise.race([sent, queued.promise]);
}

/** DSH takes back a child whose delivery fails, and does not always announce its end. */
function fail(crews: Crews, { crew }: Caller, member: Member, error: unknown): void {
  const detail = describeFailure({ code: "Not started", message: messageOf(error) });
  crews.detach(member.row.id);
  crew.released(member, { state: "failed", cause: { code: "error", detail } });
}

function whyNoSpawn(host: Host, caller: Caller, name: string, provider: string): string | undefined {
  const { crew, node } = caller;
  const { maxTotalSubagents } = crew.config;
  const namesake = crew.named.get(plain(name));
  if (namesake && (namesake.atWork || !namesake.row.absent)) {
    return `${namesake.row.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
  }
  if (node.depth >= depthLimit(host, caller)) {
    return `The tree may be ${depthLimit(host, caller)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
  }
  if ((crew.current?.started.child ?? 0) >= maxTotalSubagents) {
    return `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
  }
  const lacking = host.harness.children.lacks(provider);
  return (
    whyClosed(caller) ??
    (lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`)
  );
}

export async function spawn(
  { host, crews, join }: Delegation,
  caller: Caller,
  input: unknown,
  signal: AbortSignal,
): Promise<AgentHandle> {
  const { tree, crew, node } = caller;
  const { config } = crew;
  const args = new Arguments(input, ["task_name", "message", "fork_turns"]);
  const label = args.name("task_name");
  const task = args.text("message");
  const provider =
    args.choice("fork_turns", ["none", "all"]) === "all" ? config.forkProvider : config.spawnProvider;
  const name = `${pathOf(node)}/${label}`;
  const refusal = whyNoSpawn(host, caller, name, provider);
  if (refusal) throw new Error(refusal);

  // Counted before the first await, so that parallel calls cannot pass a limit together.
  const member = crew.enlist(node, "child", name, true);
  const { goal } = crews.stateOf(crew.agent);
  const text = childBrief(
    {
      name,
      task,
      goal,
      request: tree.request === goal ? "" : tree.request,
      levelsBelow: depthLimit(host, caller) - member.depth,
      readOnly: config.singleWriter || host.harness.isPlanning(crew.agent),
    },
    config,
  );
  const onFailure = (error: unknown): void => {
    if (member.row.id === "") return crew.strike(member);
    fail(crews, caller, member, error);
    crew.update(member, { absent: true });
  };
  const onCreated = (child: Agent): void => join(caller, member, child);
  await deliver(host, caller, member, { text, signal, onFailure }, (delivery) =>
    host.harness.children.start({ ...delivery, provider, label, onCreated, model: config.childModel }),
  ).catch((error: unknown) => {
    throw new Error(
      `${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`,
    );
  });
  return handleOf(member);
}

function whyNoFollowup(caller: Caller, member: Member): string | undefined {
  const { name, absent } = member.row;
  if (member.parent !== caller.node) {
    return `Only its parent can continue ${name}. Ask ${pathOf(member.parent)} with ${TOOLS.followup}.`;
  }
  if (member.atWork && (absent || (member.delivery && !member.live))) {
    return `${name} is still queued. Call ${TOOLS.wait} first.`;
  }
  if (absent) return `${name} never started. Start it again with ${TOOLS.spawn}.`;
  if (member.stuck) return `DSH is still ending ${name}. Give the task to another agent, or do it yourself.`;
  return whyClosed(caller);
}

export async function followup(
  { host, crews }: Delegation,
  caller: Caller,
  input: unknown,
  signal: AbortSignal,
): Promise<AgentHandle> {
  const args = new Arguments(input, ["agent_id", "message"]);
  const member = findChild(caller, args.text("agent_id"));
  const text = args.text("message");
  const refusal = whyNoFollowup(caller, member);
  if (refusal) throw new Error(refusal);

  // A child that is live goes on with its present task.
  const onFailure = (error: unknown): void => {
    if (!member.agent) fail(crews, caller, member, error);
  };
  await deliver(host, caller, member, { text, signal, onFailure }, (delivery) =>
    host.harness.children.send(member.row.id, delivery),
  ).catch((error: unknown) => {
    throw new Error(
      `${member.row.name} did not get the message: ${messageOf(error)}. Start another agent, or do this part yourself.`,
    );
  });
  return handleOf(member);
}
