import { describe, expect, test } from "vitest";
import {
  HANG,
  names,
  play,
  resultOf,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
  wait,
} from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { sharedStage } from "../support/e2e/stage.ts";

const TWELVE = names(12);

describe.concurrent("under the default cap", () => {
  const start = sharedStage();

  test("12 spawns and a wait: 3 children at once, each result once, 2 root requests", async () => {
    const allSpawned = Promise.withResolvers<void>();
    const scene = await start(
      play([spawnAndWait(TWELVE)], ({ who }) => ({
        text: resultOf(who),
        after: allSpawned.promise,
        delayMs: 100,
      })),
    );

    const turn = scene.ultra();
    await scene.reaches({ c1: "running", c2: "running", c3: "running", c4: "queued", c12: "queued" });
    await scene.asked("c1", "c2", "c3");
    allSpawned.resolve();
    const last = await turn;

    expect(scene.peak).toBe(3);
    expect(resultsIn(last)).toEqual(TWELVE.toSorted());
    expect(scene.roots).toHaveLength(2);
  });

  test("a root that answers without waiting costs 3 requests", async () => {
    const scene = await start(
      play([{ calls: TWELVE.map((name) => spawn(name)) }, { text: "They are on it." }], async ({ who }) => {
        await until("the early answer", () => scene.roots[1]?.status);
        return { text: resultOf(who), delayMs: 100 };
      }),
    );

    const last = await scene.ultra();

    expect(resultsIn(last)).toEqual(TWELVE.toSorted());
    expect(scene.roots).toHaveLength(3);
  });

  test("a child that is messaged and then interrupted hangs no wait", async () => {
    let id = "";
    const scene = await start(
      play(
        [
          [spawn("a")],
          async (request) => {
            id = JSON.parse(request.results[0]).agent_id;
            await scene.asked("a");
            return {
              calls: [["send_message", { [scene.facts.messageTarget]: id, message: taskFor("more") }]],
            };
          },
          () => ({ calls: [["interrupt_agent", { agent_id: id }], wait()] }),
        ],
        () => HANG,
      ),
    );

    await scene.ultra();

    expect(scene.roots[3].results[1]).toContain("interrupted");
    expect(await scene.states()).toEqual({ a: "interrupted" });
  });
});

describe("under a cap of 2", () => {
  const start = sharedStage({ config: { maxConcurrentSubagents: 2 } });

  test("three children that each start three more all finish", async () => {
    const children = ["a", "b", "c"];
    const scene = await start(
      play([spawnAndWait(children)], ({ who, step }) =>
        children.includes(who) && step === 0
          ? spawnAndWait(names(3, who))
          : { text: resultOf(who), delayMs: 150 },
      ),
    );

    const last = await scene.ultra();

    expect(Object.values(await scene.states())).toEqual(Array(12).fill("done"));
    for (const name of children)
      expect(resultsIn(scene.of(name).at(-1))).toEqual(names(3, `${name}/${name}`));
    expect(resultsIn(last).filter((name) => children.includes(name))).toEqual(children);
    expect(scene.peak).toBeLessThanOrEqual(2);
  });
});
