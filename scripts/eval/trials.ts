/** Runs one trial, and takes the trials in turn for as long as the cap has room. */
import { isDeepStrictEqual } from "node:util";
import { startModel } from "../support/model.ts";
import { type Case, CASES, idOf } from "./cases.ts";
import type { Journal } from "./journal.ts";
import { Meter, type Provider } from "./meter.ts";
import type { Releases } from "./releases.ts";
import { attempt, type Route, ROUTES } from "./routes.ts";
import { type Result, scoreOf } from "./score.ts";
import { expectedScore, PARTS, scriptFor } from "./scripted.ts";

export interface Trial {
  readonly case: Case;
  readonly route: Route;
}

export interface Settings {
  readonly model: string;
  /** The most that one trial may cost, in dollars. */
  readonly trialCost: number;
}

export const resultOf = ({ results }: Journal, trial: Trial): Result | undefined =>
  results.find((result) => result.case === idOf(trial.case) && result.route === trial.route);

/** A trial starts only with its whole limit, so that the cap makes no route look worse. Gives those that are left. */
export async function runTrials(
  trials: readonly Trial[],
  journal: Journal,
  { trialCost, maxCost }: { readonly trialCost: number; readonly maxCost: number },
  run: (trial: Trial) => Promise<Result>,
): Promise<Trial[]> {
  const waiting = (): Trial[] => trials.filter((trial) => !resultOf(journal, trial));
  for (const trial of waiting()) {
    if (journal.spent + trialCost > maxCost) break;
    journal.add({ result: await run(trial) });
  }
  return waiting();
}

export async function runTrial(
  trial: Trial,
  releases: Releases,
  { model, trialCost }: Settings,
  provider: Provider,
  onSpend: (dollars: number) => void,
): Promise<Result> {
  await using meter = await Meter.start(provider, trialCost, onSpend);
  const work = await attempt(trial.route, releases, meter, model);
  return {
    case: idOf(trial.case),
    route: trial.route,
    score: await scoreOf(trial.case.bug, releases, work),
    findings: work.findings?.map(({ proof, ...finding }) => ({ ...finding, command: proof?.command })),
    dollars: meter.spent,
    seconds: work.seconds,
    requests: meter.requests,
    isCut: work.isCut,
  };
}

/** Throws unless the trial scores as its part should. The parts rotate, so each case and each route meets all three. */
export async function runScriptedTrial(
  trial: Trial,
  releases: Releases,
  settings: Settings,
  onSpend: (dollars: number) => void,
): Promise<Result> {
  const part = PARTS[(CASES.indexOf(trial.case) + ROUTES.indexOf(trial.route)) % PARTS.length] ?? "right";
  await using model = await startModel(scriptFor(trial.case, releases, trial.route, part));
  const result = await runTrial(trial, releases, settings, { url: model.url, key: "no-key" }, onSpend);
  const expected = expectedScore(trial.case, part);
  const reported = trial.case.bug || part !== "right" ? 1 : 0;
  if (isDeepStrictEqual(result.score, expected) && result.findings?.length === reported) return result;
  throw new Error(
    `The scripted answer "${part}" should have ${reported} finding and score ${JSON.stringify(expected)}, ` +
      `but the trial gave ${JSON.stringify(result)}.`,
  );
}
