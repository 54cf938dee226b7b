/** Draws from a summary what a person has to know of an incomplete run, and what they can do about it. */
import {
  type Advice,
  type Cause,
  charged,
  type MemberRow,
  type NextStep,
  type Trouble,
} from "../protocol.ts";
import type { Summary } from "./summary.ts";

const MAX_NAMES = 3;
/** A limit that is reached with less than this share of it spent needs an explanation. */
const MOSTLY_SPENT = 0.8;

/** Causes that only follow from another one, or that the person knows of. They are told last. */
const SECONDARY: ReadonlySet<Cause["code"]> = new Set(["person", "caller", "rootError"]);

const ADVICE_BY_CAUSE: Readonly<Partial<Record<Cause["code"], Advice>>> = {
  childModel: "childModel",
  blocked: "blocked",
  outputLimit: "smaller",
  maxWaitMs: "silence",
  maxBarrierSteps: "silence",
  maxAgentSteps: "limit",
  maxWorkflowAgents: "limit",
  maxTotalSubagents: "limit",
  maxDepth: "limit",
};

/** The cause `provider` gets none, since the request that made the provider refuse has its own cause and status. */
function adviceOn({ code, status = 0 }: Cause, { resume, tokens, members }: Summary): Advice | undefined {
  if (status === 401 || status === 403) return "key";
  if (status === 402) return "balance";
  if (code === "maxRunCost" || code === "maxRunTokens") {
    if (!resume) return "limit";
    return charged(tokens) === 0 && members.some(({ state }) => state === "cut") ? "tooSmall" : "allowance";
  }
  const byStatus =
    status === 429 || status >= 500 ? "wait" : status === 400 || status === 413 ? "smaller" : undefined;
  return ADVICE_BY_CAUSE[code] ?? byStatus;
}

/** A spending limit was reached by its forecast, well before its figure shows it. */
export function isHeldBack({
  run: { limits = [], cost, maxRunCost, maxRunTokens },
  tokens,
}: Summary): boolean {
  const shares: Partial<Record<Cause["code"], number>> = {
    maxRunCost: cost && maxRunCost && cost.counted / maxRunCost.amount,
    maxRunTokens: charged(tokens) / maxRunTokens,
  };
  return limits.some(({ code }) => (shares[code] ?? 1) < MOSTLY_SPENT);
}

/** One entry for each distinct cause, with the real ones first. While a run is at work, its rows tell of members. */
export function troublesOf(summary: Summary): Trouble[] {
  const { run, shortfalls, otherLimits, undone, unanswered } = summary;
  const trouble = (
    about: Trouble["about"],
    cause: Cause,
    names: readonly string[],
    isError: boolean,
  ): Trouble => ({
    about,
    cause,
    names: names.slice(0, MAX_NAMES),
    count: names.length,
    tone: isError ? "error" : SECONDARY.has(cause.code) ? "plain" : "warn",
  });
  const ofLimit = (cause: Cause): Trouble =>
    trouble(
      "limit",
      cause,
      run.refused?.flatMap(({ name, code }) => (code === cause.code ? name : [])) ?? [],
      false,
    );
  if (run.endedAt === undefined) return (run.limits ?? []).map(ofLimit);
  const namesIn = (rows: readonly MemberRow[]): string[] => rows.map(({ name }) => name);
  // What has ended the agents along with the root's turn is told once.
  const isTold = shortfalls.some(({ cause }) => cause?.code === unanswered?.code && !cause?.detail);
  const all = [
    ...shortfalls.flatMap(({ state, cause, members }) =>
      cause ? trouble("agents", cause, namesIn(members), state === "failed") : [],
    ),
    ...otherLimits.map(ofLimit),
    ...undone.map(({ name, cause }) => trouble("builtIn", cause, [name], false)),
    ...(unanswered && !isTold ? [trouble("answer", unanswered, [], unanswered.code === "error")] : []),
  ].toSorted((a, b) => Number(a.tone === "plain") - Number(b.tone === "plain"));
  const advices = all.map(({ cause }) => adviceOn(cause, summary));
  return all.map((one, index) => {
    const advice = advices[index];
    // The same advice is given once.
    return advice && advices.indexOf(advice) === index ? { ...one, advice } : one;
  });
}

export function nextStepOf({
  run,
  resume,
  isComplete,
  brokenScripts,
  members,
  undone,
}: Summary): NextStep | undefined {
  if (resume) return resume.script || resume.children.length > 0 ? "resume" : "answer";
  if (isComplete || run.endedAt === undefined) return undefined;
  // A refusal names the step that mends it.
  if (brokenScripts.at(-1)?.isRefused) return undefined;
  const leftAgents = members.some(({ kind, cause }) => kind === "workflow" && cause?.code === "caller");
  if (brokenScripts.length > 0 || leftAgents) return "correctScript";
  return undone.some(({ cause }) => cause.code === "notFixed") ? "fixAgain" : "askAgain";
}
