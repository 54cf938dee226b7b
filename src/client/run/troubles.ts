/** Puts the account of an unfinished run into the person's words: why, what is kept, and what they can do. */
import {
  type Account,
  ADVICE,
  type NextStep,
  type RunView,
  shortName,
  type Trouble,
  type WorkflowRow,
} from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import { formatCause } from "./format.ts";
import { endedEarly } from "./model.ts";

export interface ToldTrouble {
  readonly tone: Trouble["tone"];
  readonly why: string;
  readonly advice?: string;
}

const MAX_NAMES = 3;

/** `count` is how many there are, if `names` are only the first. */
export function listNames(names: readonly string[], t: Translate, count = names.length): string {
  const shown = names
    .slice(0, MAX_NAMES)
    .map((name) => shortName(name) || t("member.unnamed"))
    .join(t("list.names"));
  return count > MAX_NAMES ? t("list.more", { names: shown, count: count - MAX_NAMES }) : shown;
}

function tell({ about, cause, names, count, tone, advice }: Trouble, t: Translate): ToldTrouble {
  const language = languageOf(t);
  const reason = cause.code === "person" ? t("why.person") : formatCause(cause, t);
  const listed = listNames(names, t, count);
  const who = {
    agents: listed,
    builtIn: listed,
    limit: count > 0 ? t("why.refused", { names: listed }) : t("why.limit"),
    answer: t("why.answer"),
  }[about];
  return { tone, why: t("why.cause", { who, reason }), advice: advice && ADVICE[advice][language] };
}

function scriptError(script: WorkflowRow, t: Translate): string | undefined {
  const { name, state, error = "", isRefused, swallowed } = script;
  if (isRefused) return error;
  if (state === "failed") return t("why.script.failed", { name, error });
  return swallowed && t("why.script.swallowed", { name, count: swallowed.count, error: swallowed.first });
}

/** The scripts' own errors come first. */
export function troublesOf({ brokenScripts, troubles }: Account, t: Translate): ToldTrouble[] {
  const ofScripts = brokenScripts.flatMap((script): ToldTrouble[] => {
    const { name, state } = script;
    const why = scriptError(script, t);
    if (why) return [{ tone: "error", why }];
    // A script can be cut short between two agents, when no member has a cause to show.
    const isUntold = troubles.length === 0 && (state === "stopped" || state === "interrupted");
    return isUntold ? [{ tone: "plain", why: t(`why.script.${state}`, { name }) }] : [];
  });
  return [...ofScripts, ...troubles.map((trouble) => tell(trouble, t))];
}

export function describeStep(next: NextStep, t: Translate): string {
  return next === "resume" || next === "answer" ? t(`next.${next}`) : ADVICE[next][languageOf(t)];
}

export function whatIsKept({ totals, members }: RunView, t: Translate): string {
  const partial = members.some(
    ({ state, file, patch }) => endedEarly(state) && (file ?? patch) !== undefined,
  );
  const count = totals.counts.done;
  const finished = t(count === 0 ? "kept.none" : count === 1 ? "kept.one" : "kept.many", { count });
  return partial ? t("sentences", { first: finished, second: t("kept.partial") }) : finished;
}
