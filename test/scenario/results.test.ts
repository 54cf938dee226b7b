import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, stubbornGrep, until } from "../support/scenario/dsh.ts";
import {
  count,
  failure,
  followup,
  gate,
  play,
  program,
  silence,
  spawn,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";

const LONG = `${"x".repeat(30_000)} THE END`;
const rootRead = ({ model }) => model.of("root").at(-1).text;

onEveryHost((boot) => {
  test.each([
    ["answers", "second answer", /Agent \/root\/a: done[^]*second answer/],
    ["fails", failure(400), /Agent \/root\/a: failed/],
  ])("a result arrives whole and once when the task queued behind it %s", async (_, second, then) => {
    const queued = gate();
    const more = () => until(() => dsh.model.of("a").length).then(() => [followup("a")]);
    await using dsh = await boot(
      play([[spawn("a")], more, () => (queued.open(), [wait()])], ({ step }) =>
        step ? second : queued.after(LONG),
      ),
    );
    await dsh.ultra();

    const [before, after, ...again] = rootRead(dsh).split(LONG);
    expect(before).toMatch(/Agent \/root\/a: done\.\nIts closing message:\n$/);
    expect([then.test(after), again, dsh.model.of("root").length]).toEqual([true, [], 4]);
  });

  test("each notice has the outcome of its own task", async () => {
    await using dsh = await boot(
      play([[spawn("a"), wait(), followup("a"), wait()]], ({ step }) =>
        step ? "whole" : { text: "half", finish: "max-tokens" },
      ),
    );
    await dsh.ultra();
    expect(rootRead(dsh)).toMatch(/Agent \/root\/a: failed[^]*half[^]*Agent \/root\/a: done[^]*whole/);
  });

  test("a parent that is cut while its child works hands back its result once, and so does the child", async () => {
    const member = ({ who, step }) =>
      who === "a"
        ? step
          ? "result of a."
          : [spawn("x")]
        : until(() => dsh.states().a === "cut").then(() => LONG);
    await using dsh = await boot(play([[spawn("a"), wait()]], member), { config: { maxAgentSteps: 1 } });
    await dsh.ultra();
    expect([
      count(rootRead(dsh), "result of a."),
      count(rootRead(dsh), LONG),
      count(rootRead(dsh), "x".repeat(1999)),
    ]).toEqual([1, 1, 15]);
    expect(dsh.model.of("root")).toHaveLength(2);
  });
});

test("a first result outlives a crash in the second task, and a program that drops the wait's value", async () => {
  const code = `await tools.spawn_agent({ task_name: "a", message: "x" }); await tools.followup_task({ agent_id: "a", message: "more" }); await tools.wait_agent({})`;
  const queued = () =>
    until(() => before.ctx.agents.get(before.row("a").id).inbox.hasPending).then(() => "first result");
  await using before = await bootRc8(
    play([[program(code)]], ({ step }) => (step ? silence() : queued())),
    { code: true },
  );
  await before.command("/ultra audit");
  await until(() => before.model.of("a").length === 2);
  await using dsh = await before.crash(() => "ok");
  await dsh.say("what did you get?");
  expect(rootRead(dsh)).toMatch(
    /Agent \/root\/a: done\.\nIts closing message:\nfirst result[^]*\/root\/a: interrupted/,
  );
});

test("a child's answer is not held up by a grandchild that DSH cannot release", async () => {
  const letGo = gate();
  const member = ({ who, step }) =>
    who === "a" ? (step ? "result of a." : [spawn("x"), wait()]) : [["grep", {}]];
  await using dsh = await bootRc8(play([[spawn("a"), wait()]], member), {
    config: { barrierDrainMs: 30 },
    before: stubbornGrep(letGo),
  });
  await dsh.command("/ultra audit");
  await until(() => dsh.row("a/x")?.tool);
  await dsh.command("/ultracode-run stop a/x");
  await until(() => dsh.root.status === "idle");
  letGo.open();
  await dsh.rest();
  expect([dsh.model.of("root").length, count(rootRead(dsh), "result of a."), dsh.states().a]).toEqual([
    2,
    1,
    "done",
  ]);
});

test("the failure of a child whose own child works on reaches the root at its next step", async () => {
  const finish = gate();
  const failed = () => until(() => dsh.states().a === "failed").then(() => [["read", {}]]);
  const member = ({ who, step }) =>
    who === "a" ? (step ? failure(400, "no good") : [spawn("x")]) : finish.after("ok");
  await using dsh = await bootRc8(play([[spawn("a")], failed, () => (finish.open(), [wait()])], member));
  await dsh.ultra();
  expect(dsh.model.of("root")[2].last).toContain("Agent /root/a: failed (HTTP 400: no good).");
});

test("a workflow's receipt does not stand in for the cause of a child's failure", async () => {
  const member = ({ who }) =>
    who === "a" ? failure(400, "no good") : until(() => dsh.states().a === "failed").then(() => "ok");
  await using dsh = await bootRc8(play([[spawn("a"), workflow("return agent('w')")]], member), {
    config: { allowWorkflow: true },
  });
  await dsh.ultra();
  expect(count(rootRead(dsh), "HTTP 400: no good")).toBe(1);
});

test("a child that once hit the output limit and then gave a whole answer is done", async () => {
  const finish = gate();
  const member = ({ who, step }) => {
    if (who !== "a") return finish.after("ok");
    if (step === 1) finish.open();
    return [[spawn("x")], { text: "half", finish: "max-tokens" }, "whole"][step];
  };
  await using dsh = await bootRc8(play([[spawn("a"), wait()]], member));
  await dsh.ultra();
  expect(dsh.states()).toEqual({ a: "done", "a/x": "done" });
});
