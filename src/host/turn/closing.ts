/** Ends work at a limit: each member gets a last step, and at `maxRunCost` the root gets its closing steps. */
import { watching } from "../harness/abort.ts";
import { isFromPerson, noteMessage } from "../harness/messages.ts";
import type { Agent, UserMessage } from "../harness/types.ts";
import { type Cause, describeCause } from "../protocol.ts";
import type { AgentTree } from "../agents/tree.ts";
import type { Member } from "../agents/member.ts";
import { sourceOf } from "../agents/messages.ts";
import { excusedUntil } from "../agents/silence.ts";
import type { Step } from "./steps.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";

const MAX_RUN_COST: Cause = { code: "maxRunCost" };

function lastStepText({ code }: Cause): string {
  const limit = code === "maxAgentSteps" ? "the step limit for this task" : "the end of this run's allowance";
  return `You have reached ${limit}, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked. If a further task is sent to you after this note, you may use your tools again.`;
}

function closingText(stepsLeft: number): string {
  const steps =
    stepsLeft === 1 ? "This is your last step" : `You have ${stepsLeft} steps left, this one included`;
  return `Limit reached: ${describeCause(MAX_RUN_COST, "en")}. ${steps}, and then you are held until the user writes. Start no further work. Answer from the results that you have, and tell the user this and what is left undone.`;
}

async function limitOfStep(member: Member, signal: AbortSignal): Promise<Cause | undefined> {
  const { task, run } = member;
  const { maxAgentSteps } = run.config;
  if (task === undefined || task.steps === 0) return undefined;
  if (maxAgentSteps > 0 && task.steps >= maxAgentSteps) return { code: "maxAgentSteps" };
  member.apply({ type: "stepHeld" });
  const limit = await run.budget.planStep(task.ticket, task.phase === "running", signal);
  member.apply({ type: "requestLeftGate" });
  return limit;
}

/** Call this when a member's step is certain. If that is its last, the result is the note that says so. */
export async function takeLastStepNote(member: Member, { agent, signal }: Step): Promise<UserMessage[]> {
  const cause = await limitOfStep(member, signal);
  if (cause === undefined) return [];
  member.apply({ type: "lastStepGranted", cause });
  const summary = member.tree.host.say().rows.lastStep;
  return [noteMessage(agent, { tag: "last-step", text: lastStepText(cause), summary })];
}

/** Call this when a step of the root is certain. If that is a closing step, the result is the note that says so. */
export function takeClosingNote({ current, host }: AgentTree, agent: Agent): UserMessage[] {
  const stepsLeft = current?.budget.rootStepsLeft;
  if (stepsLeft === undefined) return [];
  current?.budget.countClosingStep();
  const summary = `${host.say().rows.limit}: ${describeCause(MAX_RUN_COST, host.language())}`;
  return [noteMessage(agent, { tag: "limit", text: closingText(stepsLeft), summary })];
}

/** Resolves when no member is busy, when they have all been silent for `maxWaitMs`, or on abort. */
async function membersEnded(tree: AgentTree, signal: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  let timer: NodeJS.Timeout | undefined;
  const check = (): void => {
    const leftMs = Math.max(tree.root.heardAt, excusedUntil(tree.busy)) + tree.config.maxWaitMs - Date.now();
    clearTimeout(timer);
    if (tree.busy.size === 0 || leftMs <= 0) resolve();
    else timer = setTimeout(check, leftMs);
  };
  tree.listeners.add(check);
  check();
  await watching(signal, resolve, promise);
  tree.listeners.delete(check);
  clearTimeout(timer);
}

/**
 * The root's closing steps are for reading what the members hand back, so it waits for that. Only a person's
 * message is answered at once, and not with the last step. Returns the members' messages that came meanwhile.
 */
export async function awaitHandBack(
  self: TreeAgent,
  { agent, messages, signal }: Step,
): Promise<UserMessage[]> {
  const { tree } = self;
  const stepsLeft = self === tree.root ? tree.current?.budget.rootStepsLeft : undefined;
  if (stepsLeft === undefined || tree.busy.size === 0) return [];
  if (stepsLeft > 1 && messages.some((message) => isFromPerson(agent, message))) return [];
  await membersEnded(tree, signal);
  if (signal.aborted) return [];
  return self.pending.filter((message) => sourceOf(self, message) && agent.inbox.remove(message.id));
}
