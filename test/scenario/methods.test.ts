import { expect, test } from "vitest";
import { boot } from "../support/scenario/dsh.ts";
import { failure, names, workflow } from "../../scripts/support/cast.ts";
import { LATER } from "../support/scenario/shims.ts";

const output = (value) => [["structured_output", value]];
const found = (...items) => output({ items, complete: true });

/** Runs the very outline that the model was given. `member` gets the angle, the finding, or neither. */
async function runOutline(level, angles, member, options) {
  await using dsh = await boot((request) => {
    const { who, step, text } = request;
    if (who === "root")
      return step ? "done" : [workflow(/```js\n([^]*?)```/.exec(text)[1], { task: "audit", angles })];
    const angle = /findings on: (\w+)/.exec(text)?.[1];
    const round = dsh.model.members.filter((other) => other.text.includes(`findings on: ${angle}.`)).length;
    return member({ angle, round, finding: /refute: (.*)/.exec(text)?.[1] });
  }, options);
  await dsh.command(`/ultracode ${level}`);
  await dsh.say("audit");
  const [first, { last }] = dsh.model.of("root");
  const block = first.news.find((text) => text.includes("Effort:"));
  return {
    ...JSON.parse(last.split("Return value:\n")[1]),
    last,
    block,
    agents: dsh.model.members.length,
    peak: dsh.model.peak,
  };
}

const verdicts = ({ finding }) =>
  ({
    real: output({ verdict: "confirmed", why: "seen" }),
    false: output({ verdict: "refuted", why: "guarded" }),
  })[finding] ?? failure(500);

test("high: findings are confirmed, refuted or unchecked, and a failed agent confirms and clears nothing", async () => {
  const finders = {
    auth: found("real", "false"),
    input: found("real", "doubtful"),
    crypto: failure(500),
    logs: output({ items: [], complete: false }),
  };
  const result = await runOutline("high", Object.keys(finders), (job) => finders[job.angle] ?? verdicts(job));

  expect(result.confirmed).toEqual([{ finding: "real", why: "seen" }]);
  expect(result.refuted).toEqual([{ finding: "false", why: "guarded" }]);
  expect(result.unchecked).toHaveLength(3);
  expect(result.unchecked).toEqual(
    expect.arrayContaining([
      { angle: "crypto" },
      { angle: "logs" },
      { finding: "doubtful", why: "agent failed" },
    ]),
  );
  expect(result.last).toMatch(/^INCOMPLETE: 2 of this workflow's 7 agents/);
});

test("ultra: rounds go on until two in a row find nothing new, and a round with a failure is not one of them", async () => {
  const rounds = [found("real"), found("real"), failure(500), found("false"), found(), found()];
  const result = await runOutline("ultra", ["auth", "input"], (job) => {
    if (job.angle) return job.angle === "auth" ? rounds[job.round - 1] : found();
    return job.finding ? verdicts(job) : found("sessions");
  });

  expect(result.agents).toBe(6 * 2 + 2 + 1);
  expect([result.confirmed.length, result.refuted.length]).toEqual([1, 1]);
  expect(result.unchecked).toEqual([{ angle: "auth" }, { gap: "sessions" }]);
});

test("ultra: with nothing to find it ends after two rounds", async () => {
  const result = await runOutline("ultra", ["auth"], () => found());
  expect(result).toMatchObject({ agents: 3, confirmed: [], refuted: [], unchecked: [] });
});

test("ultra: when every agent fails, nothing reads as clean", async () => {
  const result = await runOutline("ultra", ["auth"], () => failure(500));
  expect(result.unchecked).toEqual([
    { angle: "auth" },
    { gap: "rounds did not converge" },
    { gap: "completeness check failed" },
  ]);
});

test("where workflow agents share a pool of 8, the block says so and its outline stays within it", async () => {
  const result = await runOutline("ultra", names(10, "a"), () => found(), { host: LATER });
  expect(result.block).toContain("at most 8 agents at once");
  expect(result).toMatchObject({ agents: 21, unchecked: [] });
  expect(result.peak).toBeLessThanOrEqual(8);
});
