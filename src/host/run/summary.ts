/** The one account of a run. The receipt, the panel, both reports and the exit code are all made from it. */
import {
  type Cause,
  isAtWork,
  isLimit,
  type MemberRow,
  type Money,
  type RunRow,
  type Standing,
  type Totals,
  totalsOf,
  type WorkflowRow,
} from "../protocol.ts";
import { lastAttempts, ranCleanly, shortfallsOf } from "./attempts.ts";

/** Members that did not finish, all with the same outcome and cause. */
interface Shortfall extends Pick<MemberRow, "state" | "cause"> {
  readonly members: readonly MemberRow[];
}

/** What `/ultracode-run resume` has to do. At least one of the three is there. */
interface Resume {
  /** The root's workflow that gets further if it is run again. */
  readonly script: WorkflowRow | undefined;
  /** The unfinished children, those of earlier runs included. */
  readonly children: readonly MemberRow[];
  /** The root has yet to answer. If nothing else is left, that is all that a resume asks of it. */
  readonly answer: boolean;
}

export interface Summary extends Totals {
  readonly run: RunRow;
  /** The last attempt at each task. The counts are of these, and the tokens of all attempts. */
  readonly members: readonly MemberRow[];
  readonly attempts: readonly MemberRow[];
  /** The unfinished children of earlier runs. */
  readonly leftOver: readonly MemberRow[];
  readonly standing: Standing;
  /** The run has ended with every task done, every script clean, no limit reached, and the root's answer given. */
  readonly isComplete: boolean;
  readonly shortfalls: readonly Shortfall[];
  /** The limits that were reached, and that refused a start or cut no member. */
  readonly otherLimits: readonly Cause[];
  /** The scripts that failed, swallowed an error or were broken off, and that no later one has made good. */
  readonly brokenScripts: readonly WorkflowRow[];
  /** What built-in workflows have left undone. A limit that shortened one is among the limits. */
  readonly undone: readonly { readonly name: string; readonly cause: Cause }[];
  /** The members whose results came from earlier workflows. */
  readonly reused: readonly MemberRow[];
  /** What fell back to a default, and why results were not reused. */
  readonly notes: readonly string[];
  /** Why the root's answer did not come. */
  readonly unanswered: Cause | undefined;
  /** Present exactly when the run has ended and a resume can get further. */
  readonly resume: Resume | undefined;
  /** The cost of this run and of those that it resumes, if it resumes any. */
  readonly taskCost: Money | undefined;
}

/** A script that runs again ends the same way, unless it was broken off or one of its agents can do better. */
function resumableScript(
  scripts: readonly WorkflowRow[],
  members: readonly MemberRow[],
): WorkflowRow | undefined {
  const ids = new Set(members.map(({ id }) => id));
  return scripts.findLast((script) => {
    const { number, state } = script;
    const own = members.filter(({ workflow }) => workflow === number);
    // A workflow that a member called is that member's to run again.
    if (own.some(({ parent }) => ids.has(parent))) return false;
    if (state === "stopped" || state === "interrupted") return true;
    if (shortfallsOf(script).some(({ canResume }) => canResume)) return true;
    return own.some((row) => row.state !== "done" && row.cause?.code !== "caller");
  });
}

function standingOfIncomplete({
  run,
  members,
  brokenScripts,
}: Pick<Summary, "run" | "members" | "brokenScripts">): Standing {
  const { answer, endedAt } = run;
  if (endedAt === undefined) return "atWork";
  const script = brokenScripts.at(-1)?.state;
  if (script === "failed" || (members.length > 0 && members.every(({ state }) => state === "failed")))
    return "failed";
  // Where no answer is recorded, only the members tell of a Stop.
  const causes =
    answer === undefined ? members.map(({ cause }) => cause) : answer === "given" ? [] : [answer];
  return script === "stopped" || causes.some((cause) => cause?.code === "person") ? "stopped" : "unfinished";
}

/** A limit on one task has cut nothing in the end if a later workflow finished that task. A child's next task is another. */
function stillHolds({ code }: Cause, members: readonly MemberRow[]): boolean {
  const isPerTask = code === "maxAgentSteps" || code === "maxWaitMs";
  return !isPerTask || members.some(({ kind, cause }) => kind !== "workflow" || cause?.code === code);
}

function taskCostOf({ cost, resumes = [] }: RunRow): Money | undefined {
  // Amounts in another currency, from before a change of the settings, cannot be added.
  if (!cost || resumes.length === 0 || resumes.some((one) => one.cost?.currency !== cost.currency))
    return undefined;
  const amount = resumes.reduce((sum, one) => sum + (one.cost?.amount ?? 0), cost.amount);
  return { amount, currency: cost.currency };
}

export function summarize(
  { run, members: attempts }: Pick<Summary, "run" | "members">,
  leftOver: readonly MemberRow[] = [],
): Summary {
  const { workflows = [], answer } = run;
  const hasEnded = run.endedAt !== undefined;
  const { members, scripts } = lastAttempts(workflows, attempts);
  const limits = (run.limits ?? []).filter((limit) => stillHolds(limit, members));
  const unfinished = members.filter(({ state }) => state !== "done" && !isAtWork(state));
  const groups = Map.groupBy(unfinished, ({ state, cause }) => `${state} ${cause?.code} ${cause?.detail}`);
  const brokenScripts = scripts.filter((script) => script.state !== "running" && !ranCleanly(script));
  const unanswered = hasEnded && answer !== "given" ? answer : undefined;
  const allDone = members.every(({ state }) => state === "done") && scripts.every(ranCleanly);
  const undone = scripts.flatMap(shortfallsOf);
  const isComplete = hasEnded && allDone && undone.length === 0 && limits.length === 0 && !unanswered;
  const script = resumableScript(scripts, members);
  const children = [...leftOver, ...unfinished.filter(({ kind }) => kind === "child")];
  const getsFurther = hasEnded && (script || children.length > 0 || unanswered);
  return {
    counts: totalsOf(members).counts,
    tokens: totalsOf(attempts).tokens,
    run,
    members,
    attempts,
    leftOver,
    standing: isComplete ? "finished" : standingOfIncomplete({ run, members, brokenScripts }),
    isComplete,
    shortfalls: [...groups.values()].map((group) => ({
      state: group[0]!.state,
      cause: group[0]!.cause,
      members: group,
    })),
    otherLimits: limits.filter(
      ({ code }) =>
        run.refused?.some((one) => one.code === code) || !members.some(({ cause }) => cause?.code === code),
    ),
    reused: members.filter(({ reused }) => reused),
    notes: [...new Set(workflows.flatMap(({ notes = [] }) => notes))],
    brokenScripts,
    undone: undone.filter(({ cause }) => !isLimit(cause)),
    unanswered,
    resume: getsFurther ? { script, children, answer: unanswered !== undefined } : undefined,
    taskCost: taskCostOf(run),
  };
}
