import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, until } from "../support/scenario/dsh.ts";
import {
  count,
  failure,
  followup,
  gate,
  names,
  play,
  program,
  read,
  spawn,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";

const costing = (text) => ({
  text,
  usage: { fresh: 900, written: 50, output: 50, cached: 7000 },
});
const fanOut = (size) =>
  workflow(`return parallel(Array.from({ length: ${size} }, (_, i) => () => agent('job ' + i)))`);
const eight = [...names(8).map((name) => spawn(name)), wait()];

onEveryHost((boot) => {
  test("a child that calls a harmless tool for ever gets one last step, and ends at the limit", async () => {
    await using dsh = await boot(
      play([[spawn("a"), wait()]], () => [read()]),
      { config: { maxAgentSteps: 4 } },
    );
    await dsh.ultra();

    expect(dsh.model.of("a").map(({ last }) => last.includes("this is your last step"))).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
    expect(dsh.model.of("root")[1].last).toContain(
      "- cut (the step limit for one task was reached (raise maxAgentSteps)): a",
    );
    expect(dsh.rows()).toContain(
      "Limit reached: the step limit for one task was reached (raise maxAgentSteps)",
    );
  });

  test("with tokens for 3 of 8 children, 3 results come back, more is refused, and the root answers", async () => {
    const more = () => [
      spawn("extra"),
      followup("c1"),
      dsh.native("send_message", dsh.row("c1").id, { message: "again" }),
    ];
    await using dsh = await boot(
      play([eight, more], ({ who }) => costing(`result of ${who}.`)),
      { config: { maxRunTokens: 3000 } },
    );
    await dsh.ultra();

    const [, second, third, ...rest] = dsh.model.of("root");
    expect([dsh.model.members.length, count(second.text, "result of c"), rest]).toEqual([3, 3, []]);
    expect(count(third.last, "Refused: the run's token allowance is spent")).toBe(3);
    expect(count(third.text, "Some delegated work was cut or refused")).toBe(1);
    expect(await dsh.status()).toMatch(
      /3 done, 5 cut\.\n- cut \(.*raise maxRunTokens\)\): (c\d, ){4}c\d\n.*Not started: extra\.\n.*resume does the rest\.\n.*3,000 of 3,000 \(2,850 fresh, 150 output\), plus 21,000 cached\. Time: /,
    );
  });

  test("workflows of 8 and then 30 agents under a cap of 10 run 10", async () => {
    await using dsh = await boot(
      play([[fanOut(8)], [fanOut(30)], [fanOut(1)]], () => "ok"),
      { config: { maxWorkflowAgents: 10 }, width: 4 },
    );
    await dsh.command("/ultracode high");
    await dsh.say("audit");

    const [, first, second, third] = dsh.model.of("root");
    expect(dsh.model.members).toHaveLength(10);
    expect(first.last).toMatch(/^Workflow agents: 8 done\./);
    expect(second.last).toMatch(
      /^INCOMPLETE: 28 of this workflow's 30 agents[^]*raise maxWorkflowAgents[^]*null .* is not a clean finding/,
    );
    expect(count(second.last, '"ok"')).toBe(2);
    expect(third.last).toContain("Refused: the run's limit on workflow agents was reached");
  });

  test("after a 402, queued children do not start, and the cause is given once, without the key", async () => {
    const spawned = () => until(() => dsh.states().c8 && dsh.model.members.length === 3);
    await using dsh = await boot(
      play([eight], () => spawned().then(() => failure(402, "No balance on key sk-abc123def456"))),
    );
    await dsh.ultra();

    const [, second, ...more] = dsh.model.of("root");
    expect([dsh.model.members.length, more]).toEqual([3, []]);
    expect(count(second.text, "HTTP 402: No balance on key [hidden]")).toBe(1);
    expect(JSON.stringify(dsh.root.session.events)).not.toContain("abc123");
    expect(await dsh.status()).toContain("3 failed, 5 cut");
  });

  test("a provider that takes two requests at a time pauses and narrows the run, and all twelve finish", async () => {
    let serving = 0;
    let refused = 0;
    const views = [];
    const limited = async () => {
      if (serving === 2) return (refused++, failure(429, "slow down", { retryAfterMs: 200 }));
      serving += 1;
      await until(() => refused > 0);
      await new Promise((resolve) => setTimeout(resolve, 20));
      serving -= 1;
      return "ok";
    };
    await using dsh = await boot(play([[...names(12).map((name) => spawn(name)), wait()]], limited), {
      config: { maxConcurrentSubagents: 8 },
    });
    dsh.ctx.sessionProjections.onChanged((_, key, view) => key === "ultracodeRun" && views.push(view));
    await dsh.ultra();

    expect(Object.values(dsh.states())).toEqual(Array(12).fill("done"));
    expect(dsh.model.of("root")).toHaveLength(2);
    expect(refused).toBeLessThanOrEqual(8);
    expect(views.some(({ run }) => run?.pausedUntil)).toBe(true);
  });
});

test("a narrowed run widens again as requests succeed", async () => {
  let limited = false;
  const together = gate();
  const member = ({ step }) => {
    if (!limited) return ((limited = true), failure(429, "slow down", { retryAfterMs: 300 }));
    if (dsh.model.inFlight.size === 2 && step > 0) together.open();
    return step < 3 ? [read()] : together.after("ok");
  };
  await using dsh = await bootRc8(
    play([[spawn("a")], () => until(() => limited).then(() => [spawn("b"), wait()])], member),
  );
  await dsh.ultra();
  expect(dsh.states()).toEqual({ a: "done", b: "done" });
});

test("a Retry-After beyond the bound, or a 429 without end, fails with its cause", async () => {
  for (const [retryAfterMs, requests] of [
    [3_600_000, 1],
    [1, 11],
  ]) {
    await using dsh = await bootRc8(
      play([[spawn("a"), wait()]], () => failure(429, "slow down", { retryAfterMs })),
    );
    await dsh.ultra();
    expect(dsh.model.members).toHaveLength(requests);
    expect(await dsh.status()).toContain("- failed (HTTP 429: slow down): a");
  }
});

test("a 429 for the root in mid-run is sat out too, and does not end the run", async () => {
  await using dsh = await bootRc8(
    play([[spawn("a")], failure(429, "slow down", { retryAfterMs: 50 }), [wait()]]),
  );
  await dsh.ultra();
  expect([dsh.states(), dsh.model.of("root").length]).toEqual([{ a: "done" }, 4]);
});

test("what a child hands back in its last step reaches the root, as cut and not as done", async () => {
  await using dsh = await bootRc8(
    play(
      [
        [spawn("a"), wait()],
        [followup("a"), wait()],
      ],
      ({ step }) => (step < 2 ? [read()] : `partial ${step}`),
    ),
    {
      config: { maxAgentSteps: 2 },
    },
  );
  await dsh.ultra();
  expect(dsh.model.of("root")[1].last).toMatch(/Agent \/root\/a: cut\.[^]*partial 2/);
  expect(dsh.model.of("root")[2].last).toMatch(/Agent \/root\/a: done\.[^]*partial 3/);
});

test("only a person renews the allowance: not status, a notice or a /goal round", async () => {
  const replies = [
    "ready",
    [spawn("a"), wait()],
    "round over",
    [spawn("b")],
    () => gate().after(),
    [spawn("c"), wait()],
  ];
  await using dsh = await bootRc8(
    play(replies, () => costing("ok")),
    { config: { maxRunTokens: 1000 } },
  );
  await dsh.ultra();
  await dsh.command("/goal keep auditing");
  await until(() => dsh.model.of("root").length === 5);
  expect(dsh.model.of("root")[4].last).toContain("Refused: the run's token allowance is spent");
  dsh.stop();
  await dsh.rest();
  await dsh.command("/ultra status");
  expect(dsh.states()).toEqual({ a: "done" });

  await dsh.say("go on");
  expect(dsh.states()).toEqual({ c: "done" });
});

test("0 lifts a limit", async () => {
  const config = { maxRunCost: 0, maxRunTokens: 0, maxAgentSteps: 0, maxWorkflowAgents: 0 };
  const member = ({ step }) => (step < 2 ? { calls: [read()], usage: { fresh: 9e6, output: 1 } } : "ok");
  await using dsh = await bootRc8(play([[fanOut(2)]], member), { config });
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(await dsh.status()).toMatch(/2 done\.\n.*Agents' tokens: 36,000,224 \(/);
});

test("a changed setting applies to the next run, and not to the one at work", async () => {
  const changed = gate();
  const three = (prefix) => [...names(3, prefix).map((name) => spawn(name)), wait()];
  await using dsh = await bootRc8(
    play([[spawn("first")], () => changed.after(three("a")), "done", three("b")], () => changed.after("ok")),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().first);
  await dsh.ctx.settings.update("ultracode", { maxTotalSubagents: 2 });
  changed.open();
  await dsh.rest();
  expect(Object.keys(dsh.states())).toHaveLength(4);

  await dsh.say("again");
  expect(dsh.states()).toEqual({ b1: "done", b2: "done" });
});

test("a reply cut by the output limit, and a missing structured result, are failures", async () => {
  const script =
    "return [await agent('long', { label: 'long' }), await agent('bare', { label: 'bare', schema: { type: 'object' } })]";
  await using dsh = await bootRc8(
    play([[workflow(script)]], ({ text }) =>
      text.includes("long") ? { text: "half", finish: "max-tokens" } : "prose",
    ),
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.of("root")[1].last).toMatch(
    /failed \(its reply hit the model's output limit\): long\n- failed \(it ended without a usable result\): bare/,
  );
});

test("in code mode the receipt reaches the model even if the program drops the result", async () => {
  const [, args] = fanOut(2);
  await using dsh = await bootRc8(
    play([[program(`await tools.workflow(${JSON.stringify(args)}); return "all clean"`)]], () =>
      failure(500),
    ),
    { code: true },
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.of("root")[1].last).toMatch(/all clean[^]*INCOMPLETE: 2 of this workflow's 2 agents/);
});

test("a child that holds the last slot can run a workflow, where that is allowed", async () => {
  await using dsh = await bootRc8(
    play([[spawn("a"), spawn("b"), wait()]], ({ who, step }) => (who === "a" && !step ? [fanOut(2)] : "ok")),
    {
      config: { allowWorkflow: true, maxConcurrentSubagents: 1 },
    },
  );
  await dsh.ultra();
  expect(Object.values(dsh.states())).toEqual(Array(4).fill("done"));
});

test("a silent member of a narrowed run does not keep the root from its stall step", async () => {
  const member = ({ step }) => (step ? gate().after() : failure(429, "slow down", { retryAfterMs: 5 }));
  await using dsh = await bootRc8(play([[spawn("a"), wait()], [wait()]], member), {
    config: { maxWaitMs: 400, maxBarrierSteps: 1 },
  });
  await dsh.ultra();
  expect([dsh.model.of("root").length, dsh.states()]).toEqual([3, { a: "cut" }]);
});

test("a parent that is interrupted and woken while it is in line still waits for a slot", async () => {
  const finish = gate();
  const member = ({ who, step }) => (who === "a/x" ? finish.after("ok") : step ? "ok" : [spawn("x"), wait()]);
  await using dsh = await bootRc8(play([[spawn("a"), wait()], [wait()]], member), {
    config: { maxConcurrentSubagents: 1 },
  });
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "waiting" && dsh.model.of("a/x").length);
  const parent = dsh.ctx.agents.get(dsh.row("a").id);
  parent.steer(
    createUserMessage({ content: [{ type: "text", text: "any news?" }], source: { kind: "user" } }),
  );
  await until(() => dsh.states().a === "queued");
  parent.cancel({ kind: "parent" }, { keepInbox: true });
  await dsh.tell("a", "go on");
  await until(() => parent.session.events.filter(({ type }) => type === "step/start").length === 3);
  await dsh.ctx.sessions.flush(parent.session);
  finish.open();
  await dsh.rest();
  expect([dsh.model.peak, dsh.states()]).toEqual([1, { a: "done", "a/x": "done" }]);
});

test("a workflow that runs out of tokens keeps its finished results, and a further one is refused", async () => {
  await using dsh = await bootRc8(
    play([[fanOut(5)], [fanOut(1)]], () => costing("ok")),
    { config: { maxRunTokens: 2000 }, width: 1 },
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");

  const [, first, second] = dsh.model.of("root");
  expect([dsh.model.members.length, count(first.last, '"ok"')]).toEqual([2, 2]);
  expect(first.last).toMatch(/^INCOMPLETE: 3 of this workflow's 5 agents[^]*raise maxRunTokens/);
  expect(second.last).toContain("Refused: the run's token allowance is spent");
});

test("a workflow agent that never ends is cut at the step limit too", async () => {
  await using dsh = await bootRc8(
    play([[fanOut(1)]], () => [read()]),
    { config: { maxAgentSteps: 2 } },
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.members).toHaveLength(3);
  expect(dsh.model.of("root")[1].last).toMatch(/^INCOMPLETE[^]*raise maxAgentSteps/);
});
