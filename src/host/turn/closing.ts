/** Ends work at a limit: each member gets a last step, and at `maxRunCost` the root gets its closing steps. */
import { Member } from "../agents/member.ts";
import { sourceOf } from "../agents/messages.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";
import { isFromPerson, type Note } from "../harness/messages.ts";
import type { UserMessage } from "../harness/types.ts";
import { type Cause, describeCause } from "../protocol.ts";
import { limitNote } from "./notes.ts";
import type { Step } from "./steps.ts";

const MAX_RUN_COST: Cause = { code: "maxRunCost" };

async function limitOfStep(member: Member, signal: AbortSignal): Promise<Cause | undefined> {
  const { task, run, state, spec } = member;
  const { maxAgentSteps } = run.config;
  if (task === undefined || task.steps === 0) return undefined;
  if (maxAgentSteps > 0 && task.steps >= maxAgentSteps) return { code: "maxAgentSteps" };
  if (task.steps >= (spec.maxTurns ?? Infinity)) return { code: "maxTurns" };
  member.observe({ type: "stepHeld" });
  const limit = await run.budget.planStep(state.ticket, task.phase === "running", signal);
  member.observe({ type: "requestLeftGate" });
  return limit;
}

async function lastStepNote({ host }: AgentTree, member: Member, signal: AbortSignal): Promise<Note[]> {
  const cause = await limitOfStep(member, signal);
  if (cause === undefined) return [];
  member.observe({ type: "lastStepGranted", cause });
  const isOutOfSteps = cause.code === "maxAgentSteps" || cause.code === "maxTurns";
  const limit = isOutOfSteps ? "the step limit for this task" : "the end of this run's allowance";
  const text = `You have reached ${limit}, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked. If a further task is sent to you after this note, you may use your tools again.`;
  return [{ tag: "last-step", text, summary: host.say().rows.lastStep }];
}

function closingStepNote(tree: AgentTree): Note[] {
  const stepsLeft = tree.current?.budget.rootStepsLeft;
  if (stepsLeft === undefined) return [];
  tree.current?.budget.countClosingStep();
  tree.reachLimit(MAX_RUN_COST, true);
  const steps =
    stepsLeft === 1 ? "This is your last step" : `You have ${stepsLeft} steps left, this one included`;
  const text = `Limit reached: ${describeCause(MAX_RUN_COST, "en")}. ${steps}, and then you are held until the user writes. Start no further work. Answer from the results that you have, and tell the user this and what is left undone.`;
  return [limitNote(tree, MAX_RUN_COST, text)];
}

/** Call this when a step is certain. If it is a member's last, or a closing step of the root, a note says so. */
export async function countStep({ tree, self }: InTree, signal: AbortSignal): Promise<Note[]> {
  return self instanceof Member ? lastStepNote(tree, self, signal) : closingStepNote(tree);
}

/**
 * The root's closing steps are for reading what the members hand back, so it waits for that, unless they all fall
 * silent. Only a person's message is answered at once, and not with the last step. Returns the members' messages
 * that came meanwhile.
 */
export async function awaitHandBack(at: InTree, { agent, messages, signal }: Step): Promise<UserMessage[]> {
  const { tree, self } = at;
  const stepsLeft = self === tree.root ? tree.current?.budget.rootStepsLeft : undefined;
  const isSettled = (): boolean => tree.unsettledBelow().length === 0;
  if (stepsLeft === undefined || isSettled()) return [];
  if (stepsLeft > 1 && messages.some((message) => isFromPerson(agent, message))) return [];
  const deadline = (): number => tree.silentSince(self) + tree.config.maxWaitMs;
  await tree.changes.until(isSettled, { signal, deadline });
  if (signal.aborted) return [];
  return self.pending.filter((message) => sourceOf(at, message) && agent.inbox.remove(message.id));
}
