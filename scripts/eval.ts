/** `npm run eval`, as docs/contributing/evaluation.md describes it. The result goes to stdout and progress to stderr. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import manifest from "../package.json" with { type: "json" };
import { sum } from "./bench/figures.ts";
import { setting } from "./bench/markdown.ts";
import { type Case, CASES, idOf } from "./eval/cases.ts";
import { checkBug } from "./eval/check.ts";
import { Journal } from "./eval/journal.ts";
import { fetchReleases } from "./eval/releases.ts";
import { comparison, inWords, money } from "./eval/report.ts";
import { ROUTES } from "./eval/routes.ts";
import { resultOf, runScriptedTrial, runTrial, runTrials } from "./eval/trials.ts";
import { fromCaller, runCli } from "./support/cli.ts";
import { CURRENT_DSH, findDsh, versionOf } from "./support/hosts.ts";
import { ROOT } from "./support/install.ts";

function dollarsIn(option: string, text: string): number {
  const dollars = Number(/^\$?(\d*\.?\d+)$/.exec(text.normalize("NFKC").trim())?.[1]);
  if (dollars > 0) return dollars;
  throw new Error(`${option} takes an amount of US dollars above 0, such as 2.50, not "${text}".`);
}

/** With no names, all are chosen. */
function choose<T>(kind: string, all: readonly T[], nameOf: (one: T) => string, typed: string[] = []): T[] {
  const names = typed.map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => !all.some((one) => nameOf(one) === name));
  if (unknown === undefined) return all.filter((one) => names.length === 0 || names.includes(nameOf(one)));
  throw new Error(`There is no ${kind} "${unknown}". Choose from: ${all.map(nameOf).join(", ")}.`);
}

function readArguments() {
  const { values, positionals } = parseArgs({
    options: {
      "max-cost": { type: "string" },
      "trial-cost": { type: "string", default: "1" },
      model: { type: "string", default: "deepseek-flash" },
      route: { type: "string", multiple: true },
      check: { type: "boolean" },
      out: { type: "string" },
      dsh: { type: "string", default: CURRENT_DSH },
    },
    allowPositionals: true,
  });
  return {
    ...values,
    cases: choose("case", CASES, ({ name }) => name, positionals),
    routes: choose("route", ROUTES, String, values.route),
    model: values.model.trim().toLowerCase(),
    trialCost: dollarsIn("--trial-cost", values["trial-cost"]),
    maxCost: values["max-cost"] === undefined ? undefined : dollarsIn("--max-cost", values["max-cost"]),
  };
}

async function prepare(chosen: Case): Promise<void> {
  const [id, releases, { before, after, bug }] = [idOf(chosen), await fetchReleases(chosen), chosen];
  if (bug === undefined) return console.error(`${id}: fetched. It has no known bug.`);
  await checkBug(id, bug, releases);
  console.error(
    `${id}: the hidden test passes on ${before}, fails on ${after} and passes on ${bug.mended}. ${bug.summary}`,
  );
}

await runCli(async () => {
  // No program that this one starts inherits the key.
  const key = process.env.DEEPSEEK_API_KEY?.trim();
  delete process.env.DEEPSEEK_API_KEY;
  // An exit, unlike death by a signal, ends the running `dsh` and removes its home.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      console.error("Interrupted. To go on, run the same command again: finished trials are kept.");
      process.exit(1);
    });
  }
  const { cases, routes, model, trialCost, maxCost, check, out, dsh } = readArguments();
  process.env.DSH_BIN = await findDsh(dsh);
  if (check) {
    for (const chosen of cases) await prepare(chosen);
    return console.log("Every case is as its label says.");
  }

  const version = await versionOf(process.env.DSH_BIN);
  const provider = key ? { key, url: process.env.DEEPSEEK_BASE_URL || undefined } : undefined;
  const folder =
    out === undefined ? join(ROOT, ".cache", "eval", provider ? "real" : "scripted") : fromCaller(out);
  const settings = { model, trialCost, isScripted: !provider, dsh: version, plugin: manifest.version };
  await using journal = await Journal.open(folder, settings);
  const trials = cases.flatMap((chosen) => routes.map((route) => ({ case: chosen, route })));
  const finished = () => trials.flatMap((trial) => resultOf(journal, trial) ?? []);
  const toDo = trials.length - finished().length;
  const most = Math.max(0, Math.min(toDo * trialCost, (maxCost ?? Infinity) - journal.spent));
  console.error(`Trials to run: ${toDo} of ${trials.length}. Finished ones are kept in ${folder}.`);
  console.error(
    provider
      ? `With ${model} this costs at most ${money(most)}, beyond the ${money(journal.spent)} spent so far.`
      : "DEEPSEEK_API_KEY is not set: a scripted model answers. This costs nothing, and measures no quality.",
  );
  if (provider && toDo > 0 && maxCost === undefined)
    throw new Error("To start, give the most that you will pay in all, as in: npm run eval -- --max-cost 10");

  const prepared = new Set<Case>();
  const spend = (dollars: number): void => journal.add({ dollars });
  const left = await runTrials(
    trials,
    journal,
    { trialCost, maxCost: maxCost ?? Infinity },
    async (trial) => {
      // The check also shows that commands run here, before anything is paid for.
      if (!prepared.has(trial.case)) await prepare(trial.case);
      prepared.add(trial.case);
      const releases = await fetchReleases(trial.case);
      const title = `[${finished().length + 1}/${trials.length}] ${idOf(trial.case)}, ${trial.route}`;
      console.error(`${title} ...`);
      const result = await (provider
        ? runTrial(trial, releases, settings, provider, spend)
        : runScriptedTrial(trial, releases, settings, spend));
      const note = provider ? `${money(result.dollars)}, and ${money(journal.spent)} so far` : "as scripted";
      console.error(`${title}: ${inWords(result.score)} (${note})`);
      return result;
    },
  );

  const count = `${finished().length} of ${trials.length} trials`;
  if (provider) {
    const lost = journal.spent - sum(journal.results.map(({ dollars }) => dollars));
    const report = [
      `${setting(version)} Model: ${model}${provider.url ? " at DEEPSEEK_BASE_URL" : ""}. Limit for a trial: ${money(trialCost)}.`,
      comparison(finished(), routes),
      `${count} are finished, each run once. The cases are model-labelled. ` +
        `Spent at list prices: ${money(journal.spent)}, of which ${money(Math.abs(lost))} on interrupted trials.`,
    ].join("\n\n");
    writeFileSync(join(folder, "report.md"), `${report}\n`);
    console.log(report);
  } else {
    console.log(
      `${count} scored as scripted. No quality was measured: the scripted model is told the answers.`,
    );
  }
  if (left.length > 0) {
    console.error(
      `The cap has no room for another trial of ${money(trialCost)}. To go on, raise --max-cost.`,
    );
    process.exitCode = 2;
  }
});
