/** Scripts that several browser tests share. */
import {
  failure,
  HANG,
  play,
  spawnAndWait,
  structured,
  taskFor,
  workflow,
} from "../../../scripts/support/cast.ts";
import { jobIn } from "../../../scripts/support/review-job.ts";
import { reviewers } from "../review.ts";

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

/** The built-in review, which ends with three findings confirmed, one unchecked and one refuted. */
export function reviewRun() {
  const answer = reviewers({
    find: ({ angle }) => (angle.startsWith("security") ? FINDINGS : []),
    judge: ([claim]) =>
      ({ "Passwords are stored in plain.": "refuted", "Reset codes are short.": "unchecked" })[claim] ??
      "confirmed",
  });
  return play([[workflow('return workflow("review", "Audit the shop.")')]], (request) => [
    structured(answer(jobIn(request))),
  ]);
}
