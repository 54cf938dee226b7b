/** The one way to start a member, and to give a further task to one that exists. */
import { posix } from "node:path";
import { watching } from "../harness/abort.ts";
import { type Delivery, setTitle } from "../harness/children.ts";
import { describeFailure } from "../harness/failures.ts";
import type { Agent } from "../harness/types.ts";
import { messageOf } from "../text/format.ts";
import type { AgentTree } from "./tree.ts";
import { memberReleased } from "../turn/lifecycle.ts";
import { confineMember, withAccess } from "./member-access.ts";
import { afterCopy } from "./member-copy.ts";
import { saveText } from "./member-files.ts";
import type { Details } from "./member-state.ts";
import type { Member, MemberSpec } from "./member.ts";
import type { TreeAgent } from "./tree-agent.ts";

export interface Task {
  readonly text: string;
  /** Cancels the delivery until the call returns. It does not end a member that has started. */
  readonly signal: AbortSignal;
}

/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
export function depthLimit({ config, host }: AgentTree): number {
  return Math.min(config.maxDepth, host.harness.children.poolSize());
}

/** Returns when DSH has the task, or when its pool is full and the delivery goes on in the background. */
async function deliver(
  member: Member,
  task: Task,
  send: (delivery: Delivery) => Promise<void>,
): Promise<void> {
  const { tree, parent } = member;
  // Nobody waits for a workflow agent's start, and it starts no children that the pool would need room for.
  const isChild = member.spec.resultTo === "inbox";
  const queued = Promise.withResolvers<void>();
  const sent = member.send((signal) =>
    send({
      root: tree.root.agent,
      // The parent is the agent whose tool call this is.
      parent: parent.agent!,
      text: task.text,
      levelsBelow: isChild ? Math.max(0, depthLimit(tree) - member.depth) : 0,
      signal,
      onQueued(id) {
        if (!isChild && member.state.session === "absent") return;
        tree.beginTask(member);
        member.apply({ type: "described", details: { id } });
        queued.resolve();
      },
    }),
  );
  await watching(task.signal, () => member.abortSending(), Promise.race([sent, queued.promise]));
}

/** DSH takes back a child whose delivery fails, and does not always announce its end. */
function fail(member: Member, error: unknown): void {
  const detail = describeFailure({ code: "Not started", message: messageOf(error) });
  memberReleased(member, { state: "failed", cause: { code: "error", detail } });
}

interface Start extends Task {
  /** DSH's subagent provider, which decides what the member inherits. */
  readonly provider: string;
  /** What DSH's own list of agents shows for it. Left out, that is the opening of `text`. */
  readonly title?: string;
  /** Further fields for the member's row. */
  readonly details?: Partial<Details>;
  /** Runs before `launch` first waits, and so before the member can end. */
  readonly onReserved?: (member: Member) => void;
  /** Runs when DSH has created the member's session, before its first step. A throw fails the start. */
  readonly onCreated?: (member: Member, agent: Agent) => void;
}

async function start(member: Member, task: Start): Promise<void> {
  const { tree, spec } = member;
  const { provider } = task;
  const onCreated = (agent: Agent): void => {
    member.attach(agent);
    confineMember(member);
    if (task.title) setTitle(agent, task.title);
    task.onCreated?.(member, agent);
  };
  const { resultTo } = spec;
  const label = resultTo === "inbox" ? posix.basename(spec.name) : spec.name;
  const { goal, latest } = tree.host.stored.images(tree.root.agent);
  // A fork has the images in the history that it inherits.
  const images = resultTo === "inbox" && provider !== tree.config.forkProvider ? [...goal, ...latest] : [];
  const options = { provider, label, route: spec, resultTo, images, onCreated };
  await deliver(member, task, (delivery) =>
    afterCopy(member, delivery, () =>
      tree.host.harness.children.start({ ...delivery, ...options, id: member.id || undefined }),
    ).catch((error: unknown) => {
      if (member.id === "") tree.rollBack(member);
      else fail(member, error);
      member.apply({ type: "startUndone" });
      throw error;
    }),
  );
  if (member.state.session !== "absent" || spec.resultTo !== "inbox") return;
  // The child waits for room in DSH's pool, so no session has its brief yet.
  const file = saveText(member, task.text, "briefs");
  if (file) member.apply({ type: "described", details: { brief: { file, provider } } });
  member.run.changed(member, "now");
}

/** Reserves the member before its first `await`, so that parallel calls cannot pass a limit together. */
export async function launch(parent: TreeAgent, spec: MemberSpec, task: Start): Promise<Member> {
  const member = parent.tree.reserve(parent, withAccess(parent, spec), task.details);
  task.onReserved?.(member);
  if (spec.resultTo === "caller") {
    // A workflow may ask for thousands of agents, so each waits for its slot before it gets a session.
    await member.claimSlot()?.wait(undefined);
    const { spent } = member.run.budget;
    if (spent) member.end({ state: "cut", cause: spent });
    if (!member.atWork) return member;
  }
  await start(member, task);
  return member;
}

/** Starts a child that was ended before it got a session, with the brief that it was given then. */
export function relaunch(member: Member, brief: string, task: Start): Promise<void> {
  member.tree.beginTask(member);
  return start(member, { ...task, text: `${brief}\n\nYour parent adds:\n${task.text}` });
}

/** Sends a task to a member that has, or once had, a session. */
export function wake(member: Member, task: Task): Promise<void> {
  return deliver(member, task, (delivery) =>
    afterCopy(member, delivery, () => member.tree.host.harness.children.send(member.id, delivery)).catch(
      (error: unknown) => {
        // A child that is live goes on with its present task.
        if (!member.agent) fail(member, error);
        throw error;
      },
    ),
  );
}
