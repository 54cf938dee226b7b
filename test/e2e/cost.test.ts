import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  agentsFor,
  gate,
  LOOK,
  names,
  play,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
  wait,
} from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { until } from "../../scripts/support/until.ts";
import { formatMoney, RUN_KEY } from "../../src/host/protocol.ts";
import { dollarsOf, isLastStep, longSession, tireless } from "../support/cost.ts";
import { sharedStage } from "../support/e2e/stage.ts";

/** A tenth of the default, so that a tenth of the requests reach it. */
const LIMIT = 0.5;
const start = sharedStage({ config: { maxRunCost: LIMIT } });
const runOf = async ({ dsh, session }) => (await dsh.view(session, RUN_KEY)).run;
const reportOf = async (scene) =>
  JSON.parse(readFileSync(join((await runOf(scene)).folder, "report.json"), "utf8"));
/** A step that costs 3 cents on Flash. */
const DEAR = { cached: 0, fresh: 0, output: 25_000 };

test("the receipt, status and report.json give what the provider reported, by model and with the root", async () => {
  const script = `return parallel([() => agent(args.a), () => agent(args.b, { model: "deepseek-v4-pro" })])`;
  const call = [
    "workflow",
    { script, args: { a: taskFor("a"), b: taskFor("b") }, meta: { name: "two", description: "two" } },
  ];
  const scene = await start(play(["Hello.", LOOK, [call]], ({ step }) => (step === 0 ? LOOK : undefined)));
  await scene.command("/ultracode high");
  await scene.say("A turn with no agent, which no run counts.");
  expect(await runOf(scene)).toBeNull();

  await scene.say();

  const counted = scene.requests.slice(1);
  const { cost } = await runOf(scene);
  const byModel = Map.groupBy(counted, ({ model }) => model);
  const status = await scene.command("/ultracode status");
  const dollars = (requests) => formatMoney({ amount: dollarsOf(requests), currency: "USD" });
  expect([counted.length, byModel.size, cost.models.length]).toEqual([7, 2, 2]);
  for (const [model, requests] of byModel) {
    expect(cost.models.find((row) => row.model === model).amount).toBeCloseTo(dollarsOf(requests), 9);
    expect(status).toContain(`${model}: ${dollars(requests)}`);
  }
  expect(status).toContain(`Cost: about ${dollars(counted)} of $0.50, main agent included`);
  expect(scene.last.last).toContain(`Cost: about ${dollars(counted.slice(0, -1))} of $0.50`);
  expect((await reportOf(scene)).cost).toMatchObject({
    amount: expect.closeTo(dollarsOf(counted), 6),
    currency: "USD",
  });
});

test("12 forks of a 400k session that would never end stop within a tenth of maxRunCost, and each hands back", async () => {
  const forks = [...names(12).map((name) => spawn(name, { fork_turns: "all" })), wait()];
  const root = [{ calls: forks }, { text: "Partly done." }].map((line) => ({
    ...line,
    usage: longSession(),
  }));
  const scene = await start(play(root, tireless(LOOK.calls)));

  await scene.begin();
  await until("the root's answer", async () => (await runOf(scene))?.endedAt, 170_000);

  expect(Math.abs(dollarsOf(scene.requests) / LIMIT - 1)).toBeLessThan(0.1);
  expect(resultsIn(scene.last)).toEqual(names(12).toSorted());
  expect([scene.roots.length, scene.members.filter(isLastStep).length]).toEqual([2, 12]);
  expect(scene.last.last).toContain("You have 3 steps left");
  const report = await reportOf(scene);
  expect(report.complete).toBe(false);
  expect(report.agents.filter(({ outcome, file }) => outcome === "cut" && file)).toHaveLength(12);
});

test("a looping root is told at maxRunCost, has three more steps, and is held until the person writes", async () => {
  const scene = await start((request) =>
    request.who === "root" && request.step > 0
      ? { ...LOOK, usage: DEAR }
      : play([spawnAndWait(["a"])])(request),
  );

  await scene.ultra();

  const told = scene.roots.filter(({ last }) => last.includes("raise maxRunCost"));
  expect(told).toEqual(scene.roots.slice(-3));
  expect(Math.abs(dollarsOf(scene.requests) / LIMIT - 1)).toBeLessThan(0.1);
  expect(await scene.command("/ultra status")).toContain("Limit reached: the run's cost limit");

  scene.next(spawnAndWait(["b"]), "Done.");
  await scene.say("Go on.");
  expect([(await runOf(scene)).number, await scene.states()]).toEqual([2, { b: "done" }]);
});

test("headless, a root that is held at maxRunCost ends the process with the receipt and exit code 2", async () => {
  await using model = await startModel(({ who, step }) =>
    who !== "root" ? "ok" : step === 0 ? spawnAndWait(["a"]) : { ...LOOK, usage: DEAR },
  );
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    config: { language: "en", maxRunCost: 0.2 },
  });

  expect(await dsh.headless("/ultra look into it")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("raise maxRunCost"),
  });
});

test("/goal rounds end at maxRunCost, and only a /goal that succeeds starts them again", async () => {
  const scene = await start((request) =>
    request.who === "root" && request.step > 0
      ? { text: "Not yet.", usage: DEAR }
      : play([[agentsFor([taskFor("a")])]])(request),
  );
  await scene.command("/ultracode high");

  await scene.command(`/goal ${scene.goal}`);
  await until(
    "the goal to be blocked",
    async () => /Status: (blocked|paused)/.test(await scene.command("/goal")),
    120_000,
  );

  expect(Math.abs(dollarsOf(scene.requests) / LIMIT - 1)).toBeLessThan(0.1);
  expect(scene.last.last).toContain("This is your last step");

  const held = scene.roots.length;
  scene.next([agentsFor([taskFor("b")])], { after: gate().after() });
  await scene.command("/goal resume");
  await until("the next round", () => scene.roots.length === held + 2);
  expect([(await runOf(scene)).number, resultsIn(scene.last)]).toEqual([2, ["a", "b"]]);
  await scene.dsh.cancel(scene.session);
});

test("a task that is queued during a run gets an allowance of its own", async () => {
  const queued = gate();
  const spender = tireless(LOOK.calls, () => DEAR);
  const scene = await start(
    play([[agentsFor([taskFor("a")])], "Partly done.", [agentsFor([taskFor("b")])]], (request) =>
      request.who === "a" ? queued.after(spender(request)) : undefined,
    ),
  );
  await scene.command("/ultracode high");
  await scene.dsh.prompt(scene.session, scene.goal);
  await scene.asked("a");

  await scene.dsh.prompt(scene.session, "And then the second task.");
  queued.open();
  await until("the second answer", () => scene.roots[3]?.status, 120_000);
  await scene.idle();

  expect(scene.roots[1].last).toContain("raise maxRunCost");
  expect(resultsIn(scene.last)).toEqual(["a", "b"]);
  const { number, cost, limits } = await runOf(scene);
  expect([number, limits]).toEqual([2, undefined]);
  expect(cost.amount).toBeCloseTo(dollarsOf([...scene.roots.slice(2), ...scene.of("b")]), 9);
});
