import { expect, test } from "vitest";
import { failure, names, play, resultsIn, spawnAndWait } from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { sharedStage } from "../support/e2e/stage.ts";

// Every session of a DSH shares its throttle, so these tests run one after another.
const start = sharedStage({ config: { maxConcurrentSubagents: 6 } });
const SIX = names(6);
const answered = (scene) => resultsIn(scene.last ?? { messages: [] }).length > 0 && scene.last.status === 200;

async function expectAllDone(scene) {
  await scene.idle();
  expect(resultsIn(scene.last)).toEqual(SIX);
  expect(await scene.command("/ultra status")).toContain("Last run: 6 done.");
}

test("a 20 s burst of 503 is a pause, and fails nobody", async () => {
  let endsAt;
  const scene = await start(
    play([spawnAndWait(SIX)], () =>
      Date.now() < (endsAt ??= Date.now() + 20_000) ? failure(503) : undefined,
    ),
  );

  await scene.begin();
  await until("the pause to be shown", async () =>
    /Paused by the provider/.test(await scene.command("/ultra status")),
  );
  await until("the root's answer", () => answered(scene), 150_000);

  await expectAllDone(scene);
  expect(scene.members.filter(({ status }) => status === 503).length).toBeLessThanOrEqual(6 + 5);
});

test("10 sessions of 6 children all finish against a provider that serves 4 at once", async () => {
  const served = [];
  const full = Promise.withResolvers<void>();
  const script = (request) => {
    if (served.filter(({ closedAt }) => closedAt === undefined).length >= 4) {
      full.resolve();
      return failure(429, "slow down");
    }
    served.push(request);
    const reply =
      request.who !== "root"
        ? { text: `result of ${request.who}.` }
        : request.text.includes("task_name")
          ? { text: "Done." }
          : spawnAndWait(SIX);
    return { ...reply, after: request.who === "root" ? undefined : full.promise, delayMs: 200 };
  };
  const scenes = await Promise.all(names(10).map(() => start(script)));

  await Promise.all(scenes.map((scene) => scene.begin()));
  await until("every root's answer", () => scenes.every(answered), 170_000);

  for (const scene of scenes) await expectAllDone(scene);
  expect(served).toHaveLength(10 * (6 + 2));
});

test("the root's own wait is shown on the run, and not logged as a retry of DSH's", async () => {
  const refusal = failure(429, "slow down", { retryAfterMs: 500 });
  const scene = await start(play([spawnAndWait(SIX), refusal, refusal]));
  using traffic = await scene.dsh.listen(scene.session);

  await scene.begin();
  await until("the root's answer", () => answered(scene), 150_000);
  await expectAllDone(scene);

  expect(traffic.frames.some((frame) => frame.includes("pausedUntil"))).toBe(true);
  await scene.dsh.restart();
  const types = (await scene.dsh.events(scene.session)).map(({ type }) => type);
  expect(types).toContain("turn/end");
  expect(types.filter((type) => type.startsWith("llm/retry"))).toEqual([]);
  await scene.say("Thanks.");
  expect((await scene.dsh.view(scene.session, RUN_KEY)).run.pausedUntil).toBeUndefined();
});
