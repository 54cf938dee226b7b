import { expect, test } from "vitest";
import {
  agentsFor,
  gate,
  HANG,
  LOOK,
  names,
  play,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
} from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { dollarsOf, isLastStep, tireless } from "../support/cost.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage({ config: { maxAgentSteps: 3, maxRunCost: 0.5 } });
const viewOf = ({ dsh, session }) => dsh.view(session, RUN_KEY);
const subagent = (name, scene, tool = "subagent") => [
  tool,
  { description: name, prompt: taskFor(name), ...(scene.dsh.isOld && { run_in_background: true }) },
];
const message = (scene, id, text) => ["send_message", { [scene.facts.messageTarget]: id, message: text }];

/** Waits until every open request is closed, and shows with a further turn that no agent went on. */
async function expectSilence(scene) {
  await until("the open requests to close", () => scene.inFlight.size === 0);
  await scene.idle();
  const before = scene.requests.length;
  scene.next("Nothing runs.");
  await scene.say("What is going on?");
  expect(scene.requests).toHaveLength(before + 1);
}

test("a level that is turned off in mid-turn lets its workflow go on under the limits, and refuses the next", async () => {
  const off = gate();
  const scene = await start(
    play([[agentsFor([taskFor("a")])], [agentsFor([taskFor("b")])]], (request) =>
      off.after(tireless(LOOK.calls)(request)),
    ),
  );
  await scene.command("/ultracode high");
  const turn = scene.say();
  await scene.asked("a");

  await scene.command("/ultracode off");
  off.open();
  await turn;

  expect(scene.members.map(isLastStep)).toEqual([false, false, false, true]);
  expect([resultsIn(scene.last), await scene.states()]).toEqual([["a"], { [taskFor("a")]: "cut" }]);
  expect((await viewOf(scene)).run.cost.amount).toBeCloseTo(dollarsOf(scene.requests), 9);
});

test("/ultra off stops a level's workflow", async () => {
  const scene = await start(play([[agentsFor([taskFor("a")])]], () => HANG));
  await scene.command("/ultracode high");
  await scene.dsh.prompt(scene.session, scene.goal);
  await scene.asked("a");

  await scene.command("/ultra off");

  await scene.reaches({ [taskFor("a")]: "stopped" });
  await expectSilence(scene);
});

test("Stop all ends the stock subagents that the root started under a level", async () => {
  const scene = await start(
    play([() => [subagent("a", scene), subagent("b", scene, "subagent_fork")], "Started."], () => HANG),
  );
  await scene.command("/ultracode high");
  await scene.say();
  await scene.asked("a", "b");
  await scene.reaches({ a: "running", b: "running" });

  await scene.command("/ultracode-run stop");

  await scene.reaches({ a: "stopped", b: "stopped" });
  await expectSilence(scene);
  expect(scene.roots).toHaveLength(3);
});

test("a stock subagent is in the ledger, gets its last step, and its result reaches the root", async () => {
  const scene = await start(play([() => [subagent("a", scene)]], tireless(LOOK.calls)));
  await scene.command("/ultracode high");

  await scene.say();
  await until("the result", () => resultsIn(scene.last).length > 0);
  await scene.idle();

  const { run, members } = await viewOf(scene);
  expect(scene.members.map(isLastStep)).toEqual([false, false, false, true]);
  expect(members).toMatchObject([
    { kind: "stock", name: "a", state: "cut", cause: { code: "maxAgentSteps" } },
  ]);
  expect(resultsIn(scene.last)).toEqual(["a"]);
  expect(run.cost.amount).toBeCloseTo(dollarsOf(scene.requests), 9);
});

test("with no mode on, a stock subagent is DSH's alone", async () => {
  const scene = await start(
    play([() => [subagent("a", scene)]], ({ step }) => (step < 5 ? LOOK : undefined)),
  );

  await scene.say();
  await until("the result", () => resultsIn(scene.last).length > 0);
  await scene.idle();

  expect([scene.members.length, (await viewOf(scene)).run]).toEqual([6, null]);
});

test("an ended agent that the root wakes with send_message is at work again, and Stop ends it", async () => {
  const scene = await start(undefined);
  // DSH 0.1.0 cannot wake a workflow's agent, so there it is a stock subagent.
  const { isOld } = scene.dsh;
  scene.next([isOld ? subagent("a", scene) : agentsFor([taskFor("a")])]);
  await scene.command("/ultracode high");
  await scene.say();
  await until("the result", () => resultsIn(scene.last).length > 0);
  await scene.idle();
  const [{ id }] = (await viewOf(scene)).members;
  const woken = await start(() => HANG);

  scene.next([message(scene, id, woken.goal)], HANG);
  await scene.command("/ultra Ask it for more.");
  await woken.asked("a");
  await scene.command("/ultra stop");

  await until("its request to close", () => woken.inFlight.size === 0);
  expect(await viewOf(scene)).toMatchObject({ run: { number: 2 }, members: [{ id, state: "stopped" }] });
  await expectSilence(scene);
  expect(woken.requests).toHaveLength(1);
});

test("children that try to message each other are refused, and still end", async () => {
  const scene = await start(
    play([spawnAndWait(["a", "b"])], async ({ who, step }) => {
      await scene.asked("a", "b");
      return step === 0
        ? [message(scene, scene.of(who === "a" ? "b" : "a")[0].sessionId, "ping")]
        : undefined;
    }),
  );

  await scene.ultra();

  expect(scene.of("a")[1].last).toContain("only your parent and your own children");
  expect([scene.members.length, await scene.states()]).toEqual([4, { a: "done", b: "done" }]);
});

test("archiving the session stops its run, queued children included", async () => {
  const scene = await start(play([spawnAndWait(names(5))], () => HANG));
  await scene.begin();
  await scene.reaches({ c3: "running", c5: "queued" });
  await scene.asked(...names(3));

  await scene.dsh.rpc("workspace.archiveSession", { sessionId: scene.session, stopActivity: true });

  await until("the run to end", async () => (await viewOf(scene)).run.endedAt);
  await until("the open requests to close", () => scene.inFlight.size === 0);
  const { members } = await viewOf(scene);
  expect(members.map(({ state, cause }) => `${state} ${cause.code}`)).toEqual(
    Array(5).fill("stopped archived"),
  );
  expect(scene.requests).toHaveLength(4);
});

test("a reminder that fires after a run has spent its allowance runs on one of its own", async () => {
  await using stage = await openStage({ config: { maxRunTokens: 1_000 } });
  if (stage.dsh.isOld) {
    const reminders = { insert: [{ id: "schedule", name: "@deepseek-ai/dsh-schedule" }] };
    await stage.dsh.configure({ language: "en", maxRunTokens: 1_000 }, [reminders]);
    await stage.dsh.restart();
  }
  const remind = [
    "schedule_create",
    { prompt: "Look again.", after_seconds: 1, ...(!stage.dsh.isOld && { title: "Again" }) },
  ];
  const scene = await stage.scene(
    play([spawnAndWait(["a"]), [spawn("refused"), remind], "Later.", spawnAndWait(["b"])], ({ who }) => ({
      text: `result of ${who}.`,
      usage: { fresh: 1_000 },
    })),
  );

  await scene.begin();
  await scene.reaches({ b: "done" });

  expect(scene.roots[2].last).toContain("Refused: the run's token allowance is spent");
  expect(scene.roots[3].last).toContain("Look again.");
  expect((await viewOf(scene)).run.number).toBe(2);
});
