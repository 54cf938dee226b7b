/** Says, before anything starts, whether resuming a session's script would pay for results or make edits again. */
import { Prices } from "../budget/prices.ts";
import type { Config } from "../config.ts";
import type { Money } from "../protocol.ts";
import { ChangeLog } from "./changes.ts";
import type { Workspace } from "./fingerprint.ts";
import {
  isFinished,
  type KeptResult,
  lastAttemptAt,
  lastIncomplete,
  type PastWorkflow,
  workOf,
} from "./history.ts";
import { hasLostPatch, lastBaseIn } from "./resume.ts";
import { type NotReused, Validity } from "./validity.ts";

export interface StaleResults {
  /** How many finished results no longer hold. */
  readonly count: number;
  /** How many unfinished agents would start over, although they have changed files. */
  readonly writers: number;
  /** What the results cost. Undefined if that is not known, as for the results of version 0.2. */
  readonly cost: Money | undefined;
  /** What all finished results cost, which is what `fresh` pays again. */
  readonly costOfAll: Money | undefined;
  /** Everything that has changed under them. It is empty if `reason` is not a change. */
  readonly paths: readonly string[];
  /** Why the first of them does not hold. */
  readonly reason: NotReused;
}

interface Question {
  readonly history: readonly PastWorkflow[];
  readonly workspace: Workspace;
  readonly config: Pick<Config, "maxRunCost" | "prices" | "childModel">;
  /** The model that the person has picked. Undefined counts as unchanged. */
  readonly model: string | undefined;
}

function costOf(
  results: readonly KeptResult[],
  { maxRunCost, prices }: Question["config"],
): Money | undefined {
  const list = new Prices(maxRunCost.currency, prices);
  const amounts = results.map(({ model, tokens }) =>
    model && tokens ? list.amount(model, tokens) : undefined,
  );
  const amount = amounts.reduce((sum: number, each) => sum + (each ?? NaN), 0);
  return Number.isNaN(amount) ? undefined : { amount, currency: list.currency };
}

/** Makes no request, starts no agent and writes nothing. */
export async function staleResults(question: Question): Promise<StaleResults | undefined> {
  const { history, workspace, config } = question;
  const script = lastIncomplete(history);
  const past = script && lastAttemptAt(script, history);
  const work = past ? workOf(past).filter((kept) => isFinished(kept) || kept.hasWritten) : [];
  if (!past || work.length === 0) return undefined;

  const log = new ChangeLog(workspace, lastBaseIn([past]), () => {});
  const validity = new Validity(log, workspace.root);
  await validity.prepare(work.map((kept) => ({ kept, past }))).finally(() => log.close());
  const model = config.childModel || question.model;
  const stale = work.flatMap((kept) => {
    const objection = validity.objection({ kept, past }, kept.isModelFixed ? undefined : model);
    const reason =
      objection ?? (isFinished(kept) && hasLostPatch(kept.result) && ({ code: "noPatch" } as const));
    return reason ? [{ kept, reason }] : [];
  });
  if (stale.length === 0) return undefined;
  const results = stale.map(({ kept }) => kept).filter(isFinished);
  return {
    count: results.length,
    writers: stale.length - results.length,
    cost: costOf(results, config),
    costOfAll: costOf(work.filter(isFinished), config),
    paths: [
      ...new Set(stale.flatMap(({ reason }) => (reason.code === "changed" ? reason.paths : []))),
    ].sort(),
    reason: stale[0]!.reason,
  };
}
