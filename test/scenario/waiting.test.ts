import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, stubbornGrep, until } from "../support/scenario/dsh.ts";
import {
  count,
  failure,
  followup,
  gate,
  names,
  play,
  program,
  read,
  silence,
  spawn,
  wait,
} from "../../scripts/support/cast.ts";

const head = ({ last }) => JSON.parse(/\{"reason".*\}/.exec(last)[0]);
const waitHasBegun = (dsh) =>
  until(() => dsh.root.session.events.some(({ data }) => data.name === "wait_agent"));
const parked = (dsh) =>
  until(() => dsh.root.session.events.filter(({ type }) => type === "step/end").length === 2);

onEveryHost((boot) => {
  test("a failure ends the wait with its cause, while the others go on", async () => {
    const rest = gate();
    await using dsh = await boot(
      play([[spawn("bad"), spawn("good"), wait()], () => (rest.open(), [wait()])], ({ who }) =>
        who === "bad" ? failure(500, "the disk is on fire") : rest.after("fine"),
      ),
    );
    await dsh.ultra();

    const [, second, third, ...more] = dsh.model.of("root");
    expect([head(second).reason, head(third).reason, more]).toEqual(["failed", "all_done", []]);
    expect(count(second.last, "HTTP 500: the disk is on fire")).toBe(1);
    expect(second.last).toContain("Agent /root/bad: failed.");
    expect(await dsh.status()).toContain("- failed (HTTP 500: the disk is on fire): bad");
  });

  test("reports do not end a wait for all, but end a wait for any", async () => {
    for (const [condition, reasons] of [
      ["all", ["all_done"]],
      ["any", ["report", "all_done"]],
    ]) {
      const finish = gate();
      if (condition === "all") finish.open();
      await using dsh = await boot(
        play(
          [
            [spawn("a"), wait({ until: condition })],
            () => (finish.open(), condition === "any" ? [wait()] : "done"),
          ],
          ({ step }) => (step ? finish.after("the end") : [dsh.report(dsh.root.id, "early finding")]),
        ),
      );
      await dsh.ultra();
      const requests = dsh.model.of("root");
      expect(requests.slice(1).map((request) => head(request).reason)).toEqual(reasons);
      expect(count(requests.at(-1).text, "early finding")).toBe(1);
    }
  });

  test("a person's queued message ends a parked turn with no step, and the next turn inherits the children", async () => {
    const finish = gate();
    await using dsh = await boot(
      play([[spawn("a")], "on it", () => (finish.open(), "still going")], () => finish.after("result of a.")),
    );
    await dsh.command("/ultra audit");
    await parked(dsh);
    await dsh.say("how is it going?");

    const requests = dsh.model.of("root");
    expect(requests).toHaveLength(4);
    expect(requests[2].news).toEqual(["how is it going?"]);
    expect(requests[3].last).toContain("result of a.");
    expect(dsh.view("ultracodeRun").run.number).toBe(1);
  });

  test("a parent's message ends its child's wait, and the child keeps its own children", async () => {
    const finish = gate();
    const nudge = () =>
      until(() => dsh.states().a === "waiting").then(() => [followup("a", "hurry up"), wait()]);
    const member = ({ who, step }) => {
      if (who === "a/x") return finish.after("result of a/x.");
      if (step === 1) finish.open();
      return [[spawn("x"), wait()], [wait()], "result of a."][step];
    };
    await using dsh = await boot(play([[spawn("a")], nudge], member));
    await dsh.ultra();

    const [, nudged, last] = dsh.model.of("a");
    expect([head(nudged).reason, nudged.last.includes("hurry up")]).toEqual(["message", true]);
    expect([last.last.includes("result of a/x."), dsh.model.of("root").length]).toEqual([true, 3]);
  });

  test("stalls are counted, and when they are spent the silent are ended and the root must disclose it", async () => {
    await using dsh = await boot(
      play(
        [[spawn("mute"), wait()], "no news", "none yet", [spawn("again"), followup("mute")]],
        ({ who, step }) => (who === "mute" && step === 0 ? [["read", {}]] : silence()),
      ),
      { config: { maxWaitMs: 400, maxBarrierSteps: 2 } },
    );
    await dsh.ultra();

    const [, waited, barred, drained, refused, ...more] = dsh.model.of("root");
    expect(head(waited).reason).toBe("stalled");
    expect(waited.last).toContain("Silent: /root/mute. That is stall 1 of 2");
    expect(barred.last).toContain("stall 2 of 2");
    expect(drained.last).toMatch(
      /have been ended[^]*say which work did not finish[^]*cut \(silent for too long/,
    );
    expect(count(refused.last, "Refused: silent for too long")).toBe(2);
    expect([more, dsh.model.inFlight.size, dsh.states()]).toEqual([[], 0, { mute: "cut" }]);
  });
});

test("a wait for any returns at the first result, and named agents narrow a wait", async () => {
  const gates = { a: gate(), b: gate(), c: gate() };
  const opening = (name, args) => () => (gates[name].open(), [wait(args)]);
  await using dsh = await bootRc8(
    play(
      [
        [spawn("a"), spawn("b"), spawn("c")],
        opening("a", { until: "any" }),
        opening("b", { agent_ids: ["/root/b"] }),
        opening("c", {}),
        [wait()],
      ],
      ({ who }) => gates[who].after("ok"),
    ),
  );
  await dsh.ultra();

  const [first, ...others] = dsh.model.of("root").slice(2);
  expect([first, ...others].map((request) => head(request).reason)).toEqual([
    "one_done",
    "all_done",
    "all_done",
    "nothing_to_wait_for",
  ]);
  expect(first.last).toContain("/root/a: done; /root/b: running; /root/c: running");
});

test.each(["steer", "queue"])(
  "a person's message (%s) ends wait_agent and reaches the very next request",
  async (how) => {
    const finish = gate();
    await using dsh = await bootRc8(
      play([[spawn("a"), wait()], () => (finish.open(), [wait()])], () => finish.after("ok")),
    );
    await dsh.command("/ultra audit");
    await waitHasBegun(dsh);
    dsh[how]("skip the tests");
    await dsh.rest();

    const [, second, , ...more] = dsh.model.of("root");
    expect([head(second).reason, more]).toEqual(["message", []]);
    expect(second.news).toContain("skip the tests");
  },
);

test("/ultra during a run steers the parked root and keeps the tree", async () => {
  const finish = gate();
  await using dsh = await bootRc8(
    play([[spawn("a")], "on it", () => (finish.open(), [wait()])], () => finish.after("ok")),
  );
  await dsh.command("/ultra audit");
  await parked(dsh);
  await dsh.ultra("also the docs");

  expect(dsh.model.of("root")[2].last).toMatch(/also the docs[^]*Agents are still at work/);
  expect(dsh.states()).toEqual({ a: "done" });
});

test("a failure releases the barrier once, with what is still open", async () => {
  const [fail, finish] = [gate(), gate()];
  await using dsh = await bootRc8(
    play(
      [[spawn("bad"), spawn("good")], () => (fail.open(), "on it"), () => (finish.open(), "one failed")],
      ({ who }) => (who === "bad" ? fail.after(failure(500)) : finish.after("ok")),
    ),
  );
  await dsh.ultra();

  const [, , third, fourth, ...more] = dsh.model.of("root");
  expect(third.last).toMatch(/Agents are still at work[^]*\/root\/good: running[^]*HTTP 500/);
  expect([fourth.last.includes("combined answer"), more]).toEqual([true, []]);
});

test("a grandchild's failure is its parent's business, and does not wake the root", async () => {
  await using dsh = await bootRc8(
    play([[spawn("a"), spawn("slow"), wait()]], async ({ who, step }) => {
      if (who === "slow") return until(() => dsh.states().a === "done").then(() => "ok");
      return who === "a/x" ? failure(500) : step ? "x failed" : [spawn("x"), wait()];
    }),
  );
  await dsh.ultra();
  expect(dsh.model.of("root")).toHaveLength(2);
  expect(dsh.model.of("root")[1].last).toContain("- failed (HTTP 500: scripted failure): a/x");
});

test("a child that keeps working is no stall, however long it takes", async () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100, [read()]));
  await using dsh = await bootRc8(
    play([[spawn("a"), wait()]], ({ step }) => (step < 25 ? pause() : "ok")),
    { config: { maxWaitMs: 1500 } },
  );
  await dsh.ultra();
  expect(
    dsh.model
      .of("root")
      .slice(1)
      .map((request) => head(request).reason),
  ).toEqual(["all_done"]);
});

test("timeout_ms ends a wait, and is clamped to maxWaitMs", async () => {
  const finish = gate();
  const busy = () =>
    Promise.race([finish.after("ok"), new Promise((resolve) => setTimeout(resolve, 50, [read()]))]);
  await using dsh = await bootRc8(
    play(
      [[spawn("a"), wait({ timeout_ms: 0 })], [wait({ timeout_ms: 1e9 })], () => (finish.open(), [wait()])],
      busy,
    ),
    { config: { maxWaitMs: 1500 } },
  );
  await dsh.ultra();
  expect(
    dsh.model
      .of("root")
      .slice(1)
      .map((request) => head(request).reason),
  ).toEqual(["timeout", "timeout", "all_done"]);
});

test("a tool that ignores its cancel delays the drain no longer than barrierDrainMs, and its late notice costs nothing", async () => {
  const letGo = gate();
  const before = stubbornGrep(letGo);
  await using dsh = await bootRc8(
    play([[spawn("a"), wait()], [wait()], "gave up", [followup("a")]], () => [["grep", {}]]),
    { config: { maxWaitMs: 400, maxBarrierSteps: 1, barrierDrainMs: 50 }, before },
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.root.status === "idle");
  expect(head(dsh.model.of("root")[2]).reason).toBe("drained");
  await dsh.command("/ultra try again");
  await until(() => dsh.root.status === "idle");
  expect(dsh.model.of("root")[4].last).toContain("DSH is still ending /root/a");
  letGo.open();
  await dsh.rest();
  expect(dsh.model.of("root")).toHaveLength(5);
});

test("in code mode the value has every event after the cursor, bounded, and says when some were dropped", async () => {
  const code = `
    await Promise.all(${JSON.stringify(names(3))}.map((task_name) => tools.spawn_agent({ task_name, message: "look" })));
    const first = await tools.wait_agent({});
    const next = await tools.wait_agent({});
    const kept = await tools.wait_agent({ after_revision: 2 });
    return JSON.stringify({ values: [first, next, kept].map((r) => [r.reason, r.revision, r.truncated, r.events.length]),
      body: first.events.at(-1).body.length, agents: first.agents.map((a) => a.status) })`;
  await using dsh = await bootRc8(
    play([[program(code)]], () => "x".repeat(5000)),
    { code: true, config: { eventHistory: 4 } },
  );
  await dsh.ultra();

  const { news, last } = dsh.model.of("root")[1];
  expect(JSON.parse(news[0])).toEqual({
    values: [
      ["all_done", 6, true, 4],
      ["nothing_to_wait_for", 6, false, 0],
      ["all_done", 6, false, 4],
    ],
    body: 2000,
    agents: ["done", "done", "done"],
  });
  expect(last).toContain("run: 3 done.");
});

test("a root that is parked before its step gives the combined answer in the same turn", async () => {
  const slow = gate();
  const answer = () => until(() => dsh.states().fast === "done").then(() => "on it");
  await using dsh = await bootRc8(
    play([[spawn("fast"), spawn("slow")], answer], ({ who }) => (who === "slow" ? slow.after("ok") : "ok")),
  );
  await dsh.command("/ultra audit");
  await parked(dsh);
  slow.open();
  await dsh.rest();
  expect(dsh.model.of("root")).toHaveLength(3);
  expect(dsh.root.session.events.filter(({ type }) => type === "turn/start")).toHaveLength(1);
});

test("a program that loops on the wait is ended by a person's message, and does not spin", async () => {
  const finish = gate();
  const code = `await tools.spawn_agent({ task_name: "a", message: "x" }); while ((await tools.wait_agent({})).reason !== "all_done");`;
  await using dsh = await bootRc8(
    play([[program(code)], () => (finish.open(), "noted")], () => finish.after("ok")),
    { code: true },
  );
  await dsh.command("/ultra audit");
  await waitHasBegun(dsh);
  dsh.steer("also this");
  await dsh.rest();
  expect(dsh.model.of("root")[1].last).toMatch(/End the program to read it[^]*also this/);
});

test("a goal typed during a run is a steer, and later children still get the first goal", async () => {
  const finish = gate();
  await using dsh = await bootRc8(
    play([[spawn("a"), wait()], () => (finish.open(), [spawn("b"), wait()])], () => finish.after("ok")),
  );
  await dsh.command("/ultra audit the login");
  await waitHasBegun(dsh);
  await dsh.ultra("skip the tests");
  expect(dsh.model.of("b")[0].text).toMatch(
    /goal, for context:\naudit the login\s+.*latest message, for context:\nskip the tests/,
  );
});

test("inside run_code a wait with no timeout_ms lasts maxWaitMs, though the child keeps working", async () => {
  const finish = gate();
  const call = (code) => [program(code)];
  const busy = () =>
    Promise.race([finish.after("ok"), new Promise((resolve) => setTimeout(resolve, 50, call("return 1")))]);
  const code = `await tools.spawn_agent({ task_name: "a", message: "x" }); return (await tools.wait_agent({})).reason`;
  await using dsh = await bootRc8(play([call(code), () => (finish.open(), "noted")], busy), {
    code: true,
    config: { maxWaitMs: 1500 },
  });
  await dsh.ultra();
  expect(dsh.model.of("root")[1].news[0]).toBe("timeout");
});
