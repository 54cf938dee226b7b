/** Why a run is unfinished, what is kept, and what the person can do, in their words. */
import {
  type Cause,
  describeCause,
  type MemberRow,
  type RunRow,
  type RunView,
  shortName,
} from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import { endedEarly } from "./model.ts";

export interface Trouble {
  readonly tone: "error" | "warn" | "plain";
  readonly why: string;
  readonly advice?: string;
}

const MAX_NAMES = 3;

/** Causes that only follow from another one, or that the person knows of. They are told last. */
const SECONDARY: ReadonlySet<Cause["code"]> = new Set(["person", "caller", "rootError"]);

const ADVICE_BY_CAUSE: Readonly<Record<string, Parameters<Translate>[0]>> = {
  childModel: "next.childModel",
  provider: "next.wait",
  blocked: "next.blocked",
  outputLimit: "next.smaller",
  maxRunCost: "next.allowance",
  maxRunTokens: "next.allowance",
  maxWaitMs: "next.silence",
  maxBarrierSteps: "next.silence",
  maxAgentSteps: "next.limit",
  maxWorkflowAgents: "next.limit",
  maxTotalSubagents: "next.limit",
  maxDepth: "next.limit",
};

function adviceOn(cause: Cause, t: Translate): string | undefined {
  const { status = 0 } = cause;
  if (status === 401 || status === 403) return t("next.key");
  if (status === 402) return t("next.balance");
  const advice = ADVICE_BY_CAUSE[cause.code];
  if (advice !== undefined) return t(advice);
  if (status === 429 || status >= 500) return t("next.wait");
  return status === 400 || status === 413 ? t("next.smaller") : undefined;
}

export function namesOf(members: readonly MemberRow[], t: Translate): string {
  const names = members
    .slice(0, MAX_NAMES)
    .map(({ name }) => shortName(name) || t("member.unnamed"))
    .join(t("list.names"));
  return members.length > MAX_NAMES ? t("list.more", { names, count: members.length - MAX_NAMES }) : names;
}

function troubleOf(cause: Cause, members: readonly MemberRow[], t: Translate): Trouble {
  const reason = cause.code === "person" ? t("why.person") : describeCause(cause, languageOf(t));
  const failed = members.some(({ state }) => state === "failed");
  return {
    tone: failed ? "error" : SECONDARY.has(cause.code) ? "plain" : "warn",
    why: t("why.cause", { who: members.length > 0 ? namesOf(members, t) : t("why.limit"), reason }),
    advice: adviceOn(cause, t),
  };
}

/** One entry for each distinct cause, the script's own error first. While the run is live, its rows tell of members. */
export function troublesOf({ members }: RunView, run: RunRow, t: Translate): Trouble[] {
  const early = run.endedAt === undefined ? [] : members.filter(({ state }) => endedEarly(state));
  const cases = [
    ...early.flatMap((member) => (member.cause ? [{ cause: member.cause, members: [member] }] : [])),
    ...(run.limits ?? []).map((cause) => ({ cause, members: [] })),
  ];
  const causes = [...Map.groupBy(cases, ({ cause }) => `${cause.code} ${cause.status}`).values()]
    .flatMap(([first, ...rest]) =>
      first ? [{ cause: first.cause, members: [first, ...rest].flatMap((one) => one.members) }] : [],
    )
    .toSorted((a, b) => Number(SECONDARY.has(a.cause.code)) - Number(SECONDARY.has(b.cause.code)))
    .map((group) => troubleOf(group.cause, group.members, t));

  const script = run.workflows?.at(-1);
  if (script?.state === "failed") {
    const why = t("why.script.failed", { name: script.name, error: script.error ?? "" });
    return [{ tone: "error", why }, ...causes];
  }
  // A script can be cut short between two agents, when no member has a cause to show.
  if (causes.length === 0 && (script?.state === "stopped" || script?.state === "interrupted")) {
    return [{ tone: "plain", why: t(`why.script.${script.state}`, { name: script.name }) }];
  }
  return causes;
}

export function whatIsKept({ totals, members }: RunView, t: Translate): string {
  const partial = members.some(
    ({ state, file, patch }) => endedEarly(state) && (file ?? patch) !== undefined,
  );
  const count = totals.counts.done;
  const finished = t(count === 0 ? "kept.none" : count === 1 ? "kept.one" : "kept.many", { count });
  return partial ? t("sentences", { first: finished, second: t("kept.partial") }) : finished;
}
