import { expect, test } from "vitest";
import { stepOf, THOUGHT, warmingReply } from "../../scripts/bench/habits.ts";
import { read, structured } from "../../scripts/support/cast.ts";
import { sourceFile } from "../../scripts/support/repository.ts";
import { answerTo } from "../../scripts/support/reviewer.ts";
import { Prices } from "../../src/host/budget/prices.ts";
import { onBranch } from "../support/scenario/branch.ts";

const pathOf = (at) => `src/part${Math.floor(at / 10)}/module${at % 10}.js`;
const file = (at, special) => [pathOf(at), sourceFile(pathOf(at).padEnd(45, "."), 70, special)];

test("after an edit to one file of 100, the next review costs at most a tenth of the first", async () => {
  const files = Array.from({ length: 100 }, (_, at) => file(at, at % 40 === 0 ? { 9: `BUG ${at}` } : {}));
  await using branch = await onBranch(Object.fromEntries(files), { model: { usage: undefined } });
  branch.before = (job, request) => {
    if (job.role === "warm") return warmingReply(request);
    const call = stepOf(request) === 0 ? read(pathOf(0)) : structured(answerTo(job, branch.cast));
    return { reasoning: THOUGHT, calls: [call] };
  };
  async function review() {
    const first = branch.dsh.model.requests.length;
    const result = await branch.run("review");
    const requests = branch.dsh.model.requests.slice(first).filter(({ who }) => who !== "root");
    const cost = requests.reduce(
      (sum, { usage }) => sum + new Prices("USD").counted("deepseek-flash", usage),
      0,
    );
    return { ...result, cost };
  }
  const first = await review();
  branch.write(Object.fromEntries([file(40)]));

  const next = await review();

  expect([next.read, next.confirmed.length, next.fixed.length]).toEqual([[pathOf(40)], 2, 1]);
  expect(next.cost).toBeLessThanOrEqual(first.cost / 10);
}, 120_000);
