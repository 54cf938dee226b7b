import { expect, test } from "vitest";
import { LOOK, names, play, resultOf, resultsIn, spawnAndWait } from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { fanOut } from "../support/e2e/requests.ts";
import { sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage({ config: { maxConcurrentSubagents: 8 }, pool: 16 });
const TWELVE = names(12);

test.concurrent.for([401, 402, 403])(
  "after a %i queued children do not start, and the cause is given once",
  async (status) => {
    const allSpawned = Promise.withResolvers<void>();
    const scene = await start(
      play([spawnAndWait(TWELVE)], () => ({
        status,
        text: "account sk-scripted-model-key is closed",
        after: allSpawned.promise,
      })),
    );

    const turn = scene.ultra();
    await scene.reaches({ c8: "running", c12: "queued" });
    await scene.asked(...TWELVE.slice(0, 8));
    allSpawned.resolve();
    await turn;

    expect(scene.members).toHaveLength(8);
    for (const told of [scene.roots[1].last, await scene.command("/ultra status")]) {
      expect(told.match(/is closed/g)).toHaveLength(1);
      expect(told).toContain(String(status));
      expect(told).not.toContain("sk-scripted-model-key");
    }
  },
);

/** The status's figures beside the sums of what the provider reported for the members. */
async function expectTrueTotals(scene, command: string) {
  const sum = (kind: string) => scene.members.reduce((total, { usage }) => total + usage[kind], 0);
  const status = (await scene.command(command)).replaceAll(/(?<=\d),(?=\d)/g, "");

  expect(sum("cached")).toBeGreaterThan(0);
  expect(status).toContain(
    `${sum("fresh") + sum("output")} of 5000000 (${sum("fresh")} fresh, ${sum("output")} output), plus ${sum("cached")} cached`,
  );
}

test.concurrent("/ultra status gives the tokens that the provider reported, at every depth", async () => {
  const scene = await start(
    play([spawnAndWait(["a", "b"])], ({ who, step }) =>
      step > 0 ? undefined : who === "a" ? spawnAndWait(["nested"]) : LOOK,
    ),
  );

  await scene.ultra();

  expect(scene.members).toHaveLength(6);
  await expectTrueTotals(scene, "/ultra status");
});

test.concurrent("/ultracode status gives the tokens that the provider reported for workflow agents", async () => {
  const scene = await start(
    play([() => [fanOut(scene.goal, ["a", "b"])]], ({ step }) => (step === 0 ? LOOK : undefined)),
  );
  await scene.command("/ultracode high");

  await scene.say();

  expect(scene.members).toHaveLength(4);
  await expectTrueTotals(scene, "/ultracode status");
});

// The throttle is shared and stays narrow for a while, so this test runs alone and last.
test("against a provider that takes 2 requests at a time, 12 children under a cap of 8 all finish", async () => {
  const refused = Promise.withResolvers<void>();
  const taken = [];
  const scene = await start(
    play([spawnAndWait(TWELVE)], (request) => {
      if (taken.filter(({ closedAt }) => closedAt === undefined).length >= 2) {
        refused.resolve();
        return { status: 429, retryAfterMs: 12_000 };
      }
      taken.push(request);
      return { text: resultOf(request.who), after: refused.promise, delayMs: 200 };
    }),
  );

  await scene.begin();
  await until("the root's answer", () => scene.roots[1]?.status, 150_000);

  expect(scene.members.map(({ status }) => status)).toContain(429);
  expect(resultsIn(scene.last)).toEqual(TWELVE.toSorted());
  expect(await scene.command("/ultra status")).toContain("12 done");
});
