/** Scripts that several browser tests share. */
import { failure, HANG, play, spawnAndWait, taskFor, workflow } from "../../../scripts/support/cast.ts";
import { sourceFile } from "../../../scripts/support/repository.ts";
import { reviewScript } from "../../../scripts/support/reviewer.ts";

/** Under a cap of 2 it comes to rest with a member done, failed, waiting, running and queued. */
export function mixedRun() {
  const usage = { fresh: 1000, cached: 3000, output: 200 };
  return play([spawnAndWait(["docs", "billing", "auth", "search"])], ({ who, step }) => {
    if (who === "docs") return { text: "Nothing here.", usage };
    if (who === "billing") return failure(400, "the ledger is too long");
    return who === "auth" && step === 0 ? { ...spawnAndWait(["tokens", "cookies"]), usage } : HANG;
  });
}

/** A workflow of one agent for each label. An agent's `who` is `whoIs` of its label. */
export function workflowOf(labels: readonly string[], whoIs = (label: string) => label) {
  const agents = labels.map((label) => ({ label, task: taskFor(whoIs(label)) }));
  return [
    workflow("return parallel(args.agents.map(({ task, label }) => () => agent(task, { label })))", {
      agents,
    }),
  ];
}

const FINDINGS = [
  { severity: "low", file: "shop/settings.py", line: 2, claim: "Debug mode is on." },
  { severity: "critical", file: "shop/orders.py", line: 9, claim: "The search builds SQL from <b>text</b>." },
  { severity: "high", file: "shop/accounts.py", line: 3, claim: "Passwords are stored in plain." },
  { severity: "medium", file: "shop/accounts.py", line: 40, claim: "Reset codes are short." },
  { severity: "high", claim: "An invoice's name reaches the shell." },
].map((finding) => ({ ...finding, evidence: "See the code." }));

/** The files that `reviewRun` reviews. */
export const SHOP = Object.fromEntries(
  FINDINGS.flatMap(({ file }) => (file ? [[file, sourceFile(file, 50)]] : [])),
);

/** The built-in review, which ends with three findings confirmed, one unchecked and one refuted. */
export function reviewRun() {
  const verdicts = { "Passwords are stored in plain.": "refuted", "Reset codes are short.": "unchecked" };
  const cast = {
    find: ({ angle }) => (angle.startsWith("hostile input") ? FINDINGS : []),
    judge: ({ claim }) => verdicts[claim] ?? "confirmed",
  };
  return reviewScript(cast, undefined, { all: true, fresh: true, task: "Audit the shop." });
}
