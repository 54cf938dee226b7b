/** The one way to start a member, and to give a further task to one that exists. */
import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { watching } from "../harness/abort.ts";
import { type Delivery, setTitle } from "../harness/children.ts";
import { describeFailure } from "../harness/failures.ts";
import type { Agent } from "../harness/types.ts";
import { messageOf } from "../text/format.ts";
import type { AgentTree, InTree } from "./tree.ts";
import { attachMember, placeOf, withAccess } from "./member-access.ts";
import type { Details, Ending } from "./member-state.ts";
import type { Member, MemberSpec } from "./member.ts";

export interface Task {
  readonly text: string;
  /** Cancels the delivery until the call returns. It does not end a member that has started. */
  readonly signal: AbortSignal;
}

/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
export function depthLimit({ config, host }: AgentTree): number {
  return Math.min(config.maxDepth, host.harness.children.poolSize());
}

/** Opens the cause of a member whose task DSH did not take. */
export const NOT_STARTED = "Not started";

/** DSH takes back a child whose delivery fails, and does not always announce its end. */
function notStarted(error: unknown): Ending {
  const detail = describeFailure({ code: NOT_STARTED, message: messageOf(error) });
  return { state: "failed", cause: { code: "error", detail } };
}

/** Returns when DSH has the task, or when the member has to wait and the delivery goes on in the background. */
async function deliver(
  { tree, self: member }: InTree<Member>,
  task: Task,
  send: (delivery: Delivery) => Promise<void>,
  onFailure: (ending: Ending) => void,
): Promise<void> {
  // Nobody waits for the start of a workflow agent, and it starts no children that the pool would need room for.
  const isAwaited = member.traits.startsWith === "session";
  const queued = Promise.withResolvers<void>();
  const onQueued = (id: string): void => {
    if (!isAwaited && member.state.session === "absent") return;
    tree.beginTask(member);
    member.observe({ type: "identified", id });
    queued.resolve();
  };
  const sent = member.send(async (signal) => {
    const copy = tree.copyOf(member);
    const levelsBelow = isAwaited ? Math.max(0, depthLimit(tree) - member.depth) : 0;
    // The parent is the agent whose tool call this is.
    const agents = { root: tree.root.agent, parent: member.parent.agent! };
    try {
      // While it waits for its copy it takes no place in DSH's pool, which the children of those with a copy may need.
      if (copy && !copy.present) {
        onQueued(member.id || randomUUID());
        await copy.open(signal);
      }
      // A member that is being woken does not count as at work yet.
      const keepsOrder = !member.task || (member.task.phase !== "running" && member.run.isShortOfSlots);
      await send({ ...agents, text: task.text, levelsBelow, keepsOrder, signal, onQueued });
    } catch (error) {
      onFailure(notStarted(error));
      throw error;
    }
  });
  await watching(task.signal, () => member.abortSending(), Promise.race([sent, queued.promise]));
}

interface Start extends Task {
  /** DSH's subagent provider, which decides what the member inherits. */
  readonly provider: string;
  /** What DSH's own list of agents shows for it. Left out, that is the opening of `text`. */
  readonly title?: string;
  /** Further fields for the member's row. */
  readonly details?: Partial<Details>;
  /** The member that goes on with its context, in the place of a new one. `text` is then its next message. */
  readonly continues?: Member;
  /** Runs before `launch` first waits, and so before the member can end. */
  readonly onReserved?: (member: Member) => void;
  /** Runs when DSH has created the member's session, before its first step. A throw fails the start. */
  readonly onCreated?: (member: Member, agent: Agent) => void;
}

async function start(at: InTree<Member>, task: Start): Promise<void> {
  const { tree, self: member } = at;
  const { spec } = member;
  const { provider } = task;
  const onCreated = (agent: Agent): void => {
    attachMember(at, agent);
    if (task.title) setTitle(agent, task.title);
    task.onCreated?.(member, agent);
  };
  const isChild = spec.kind === "child";
  const label = isChild ? posix.basename(spec.name) : spec.name;
  const { goal, latest } = tree.host.stored.images(tree.root.agent);
  // A fork has the images in the history that it inherits.
  const images = isChild && provider !== tree.config.forkProvider ? [...goal, ...latest] : [];
  const options = { provider, label, route: spec, resultTo: member.traits.resultTo, images, onCreated };
  await deliver(
    at,
    task,
    (delivery) =>
      tree.host.harness.children.start({
        ...delivery,
        ...options,
        id: member.id || undefined,
        goesOn: task.continues !== undefined,
        cwd: placeOf(tree, member)?.cwd,
      }),
    (ending) => (task.continues ? member.release(ending) : member.undoStart(ending)),
  );
  // A child that waits for room in DSH's pool has no session yet that holds its brief.
  const file = isChild && member.state.session === "absent" && member.saveText(task.text, "briefs");
  if (file) member.observe({ type: "briefSaved", brief: { file, provider } });
}

/** Reserves the member before its first `await`, so that parallel calls cannot pass a limit together. */
export async function launch(parent: InTree, spec: MemberSpec, task: Start): Promise<Member> {
  const { tree } = parent;
  const member = task.continues
    ? tree.reserveAgain(task.continues, withAccess(parent, spec), task.details)
    : tree.reserve(parent.self, withAccess(parent, spec), task.details);
  task.onReserved?.(member);
  if (member.traits.startsWith === "slot") {
    await member.claimSlot()?.wait(undefined);
    const verdict = member.run.budget.mayStart("task");
    if (verdict !== true) member.end({ state: "cut", cause: verdict });
    if (!member.atWork) return member;
  }
  await start({ tree, self: member }, task);
  return member;
}

/** Starts a child that was ended before it got a session, with the brief that it was given then. */
export function relaunch(at: InTree<Member>, brief: string, task: Start): Promise<void> {
  at.tree.beginTask(at.self);
  return start(at, { ...task, text: `${brief}\n\nYour parent adds:\n${task.text}` });
}

/** Sends a task to a member that has, or once had, a session. If that fails, a live one goes on with its present task. */
export function wake(at: InTree<Member>, task: Task): Promise<void> {
  const { tree, self: member } = at;
  const send = (delivery: Delivery): Promise<void> => tree.host.harness.children.send(member.id, delivery);
  return deliver(at, task, send, (ending) => member.agent ?? member.release(ending));
}
