/** Gives the account of a fix: the value that docs/reference/review.md describes, and the reasons why it is not complete. */
import type { FixItem, FixList, FixTests, FixValue } from "../protocol.ts";
import type { Fix, Job } from "./fix.ts";

function itemOf({ proofs }: Fix, { finding, proof, own, merged, outcome }: Job): FixItem {
  const { id, severity, file, line, claim } = finding;
  const { reason, command, output, summary = (merged ?? own)?.summary } = outcome;
  const shown = proof && proofs.shown(id, proof);
  return {
    id,
    severity,
    file,
    line,
    claim,
    summary,
    proof: shown,
    patch: own?.shown,
    reason,
    command,
    output,
  };
}

function testsOf({ baselines, changedTests, request }: Fix): FixTests {
  const changed = [...changedTests].sort();
  const commands = [...baselines.keys()].sort();
  const passed = commands.filter((command) => baselines.get(command) === "passed");
  const named = passed.length > 0 ? passed : commands.slice(0, 1);
  const ignored = commands.filter((command) => !named.includes(command));
  return {
    command: named.join(" && ") || request.test,
    result: baselines.get(named[0] ?? "") ?? "none",
    ignored: ignored.length > 0 ? ignored : undefined,
    changed,
  };
}

/** A field that is undefined is left out of the JSON. */
export function valueOf(fix: Fix, patch: string | null): FixValue {
  const items = (list: FixList): FixItem[] =>
    fix.jobs.filter(({ outcome }) => outcome.list === list).map((job) => itemOf(fix, job));
  return {
    fixed: items("fixed"),
    unproven: items("unproven"),
    failed: items("failed"),
    patch,
    tests: testsOf(fix),
  };
}

export function reportShortfalls({ jobs, scope, reviewers }: Fix): void {
  const failures = jobs.map(({ outcome }) => outcome).filter(({ list }) => list === "failed");
  if (failures.some(({ reason }) => reason === "allowance spent"))
    scope.fallShort(reviewers.limit(), { canResume: true });
  if (failures.length > 0)
    scope.fallShort({ code: "notFixed" }, { canResume: failures.some(({ canResume }) => canResume) });
}
