/** What the models of an Ultra tree are told. */
import type { Config } from "../config.ts";
import type { WaitReason } from "../protocol.ts";

/** Every child is sent the goal and the latest message, so longer ones are shortened for them. */
export const MAX_SHARED_CHARS = 20_000;

/** The same for the root and every child, so that they share the provider's cache. */
export const GUIDANCE = `Ultra mode: you may delegate to child agents, and the user pays for each one.
Delegate independent work that can run side by side, and the checking of a finding by a fresh agent. Give each child the access that its task needs. Do small or serial work yourself.
A child sees the user's goal and your message, nothing more, unless you fork. Brief it fully: the question, where to look, what is already known, and the form of the answer, with evidence.
The cheap path is one reply with all your spawn_agent calls and then one wait_agent call. Waiting is free; never poll. Results arrive as messages. Ask a child more with followup_task instead of starting another.
The root checks results that conflict or matter, applies the patches that it wants, and gives one combined answer. Work that failed or was cut is unchecked, never clean: say so.
A child's final message is its result, so make it self-contained and do not also send it another way. Send an earlier message only for a finding that cannot wait. Wherever a tool takes an agent's id, its name works too, and so does "parent".`;

interface RootFacts {
  /** How many children really work at once. */
  readonly width: number;
  /** The other ways to delegate that the prompt still offers, because hiding them would lose the cache. */
  readonly refused: readonly string[];
  /** Says which access the root can give. */
  readonly offer: string;
}

export function rootBrief(
  { maxTotalSubagents, maxDepth }: Config,
  { width, refused, offer }: RootFacts,
): string {
  const instead =
    refused.length > 0
      ? ` Delegate with spawn_agent only: calls to ${refused.join(", ")} are now refused.`
      : "";
  return `You are the root of this Ultra tree. Per run: ${maxTotalSubagents} children, ${width} at once (the rest queue), ${maxDepth} levels deep.${instead}\n${offer}`;
}

export const ULTRA_ENDED = "Ultra mode is off: spawn_agent, followup_task and wait_agent are gone.";

export interface Briefing {
  readonly name: string;
  readonly levelsBelow: number;
  readonly isFork: boolean;
  /** Sentences on its access, for a child that is not told in any other way. */
  readonly rules: string;
  readonly goal: string;
  /** The person's latest message, if it is not the goal. */
  readonly request: string;
  readonly task: string;
}

export function childBrief(briefing: Briefing): string {
  const { name, levelsBelow, isFork, rules, goal, request, task } = briefing;
  const role = [
    `You are ${name}, a child agent. Do only your task; your final message goes to your parent.`,
    isFork
      ? "Everything above is your parent's conversation: it is background, and its role and its access are not yours."
      : "",
    levelsBelow > 0 ? "" : "You may not start children.",
    rules,
  ];
  return [
    role.filter(Boolean).join(" "),
    goal && `The user's goal, for context:\n${goal}`,
    request && `The user's latest message, for context:\n${request}`,
    `Your task:\n${task}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const ADVICE: Readonly<Record<WaitReason, string>> = {
  all_done: "",
  one_done: "",
  nothing_to_wait_for: "No watched agent is at work.",
  report: "",
  failed: "An agent has failed. Its part is unchecked unless you retry it or do it yourself.",
  message: "A message for you has arrived. Your agents go on working.",
  timeout: "The time is up, and agents are still at work.",
  stalled: "Your agents have shown no sign of life for a long time.",
  drained:
    "Your unfinished agents stayed silent and have been ended, and you may start or wake no more. Answer now from what you have, and say which work did not finish.",
};

/** Later versions of DSH have no `interrupt_agent` in the standard preset. */
export function stallAdvice(canInterrupt: boolean): string {
  return canInterrupt
    ? "Wait again, or interrupt them and go on without."
    : "Wait again, or do their part yourself.";
}

export const ANSWER_NOW =
  "No agent of yours is at work any more. Once nothing is left to do, give the combined answer, and say what did not finish.";
export const STILL_OPEN =
  "Agents are still at work. If you end your reply, you are woken when they have finished.";
export const TRUNCATED =
  "Older events were dropped from this summary. The agents' own sessions have everything.";
