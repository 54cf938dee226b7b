import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  agentsFor,
  count,
  failure,
  gate,
  HANG,
  names,
  play,
  read,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";
import { dollarsOf, isLastStep, longSession, tireless } from "../support/cost.ts";
import { boot, onEveryHost, until } from "../support/scenario/dsh.ts";

/** A step that costs 10 cents on a model with no price. */
const DEAR = { fresh: 0, cached: 0, output: 25_253 };
const runOf = (dsh) => dsh.view("ultracodeRun").run;
const subagent = (name, more = {}) => ["subagent", { description: name, prompt: taskFor(name), ...more }];
const deliver = (dsh, source, text) =>
  dsh.root.followup(createUserMessage({ content: [{ type: "text", text }], source }));

/** Returns the way to let time pass at once. It also passes by itself. */
function fastClock() {
  vi.useFakeTimers({
    toFake: ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"],
    shouldAdvanceTime: true,
    advanceTimeDelta: 2,
  });
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => vi.advanceTimersByTimeAsync(ms);
}

onEveryHost((start) => {
  test("under the default limit, 12 forks of a 400k session end within a tenth of $5, and each hands back", async () => {
    const forks = [...names(12).map((name) => spawn(name, { fork_turns: "all" })), wait()];
    await using dsh = await start(play([forks], tireless([read()])), { model: { usage: longSession() } });
    await dsh.ultra();

    expect(Math.abs(dollarsOf(dsh.model.requests) / 5 - 1)).toBeLessThan(0.1);
    expect(runOf(dsh).cost.counted).toBeCloseTo(dollarsOf(dsh.model.requests), 9);
    expect(resultsIn(dsh.model.roots[1])).toEqual(names(12).toSorted());
  });
});

test("8 workflow agents that would need 6M tokens each hand back to the script, inside the 5M", async () => {
  const heavy = tireless([read()], (step) => ({ fresh: 25_000, cached: 25_000 * step, output: 100 }));
  await using dsh = await boot(play([[agentsFor(names(8).map(taskFor))]], heavy), {
    config: { maxRunCost: 0 },
  });
  await dsh.command("/ultracode high");
  await dsh.say("audit");

  expect(dsh.model.members.length * 25_100).toBeLessThanOrEqual(5_000_000);
  expect(dsh.model.members.length * 25_100).toBeGreaterThan(4_500_000);
  expect([...new Set(resultsIn(dsh.model.roots[1]))]).toEqual(names(8));
});

test("a root that polls spends its closing steps only after its children have handed back", async () => {
  const poll = [wait({ until: "any" })];
  const spawns = [...names(6).map((name) => spawn(name)), ...poll];
  await using dsh = await boot(
    play(
      [spawns, ...Array(9).fill(poll)],
      tireless([read()], () => DEAR),
    ),
  );
  await dsh.ultra();

  const [, first, ...rest] = dsh.model.roots;
  expect([resultsIn(first), rest.length]).toEqual([names(6), 2]);
  expect(first.last).toContain("You have 3 steps left");
  expect(Object.values(dsh.states())).toEqual(Array(6).fill("cut"));
});

test("a silent child does not keep the root from its closing steps for longer than maxWaitMs", async () => {
  const looping = ({ who, step }) =>
    who !== "root" ? HANG : step === 0 ? [spawn("a")] : { calls: [read()], usage: DEAR };
  await using dsh = await boot(looping, { config: { maxRunCost: 2, maxWaitMs: 200 } });
  await dsh.ultra();

  expect(dollarsOf(dsh.model.requests)).toBeLessThan(2.21);
  expect(dsh.row("a")).toMatchObject({ state: "stopped", cause: { code: "maxRunCost" } });
});

test("a script that loops while its budget lasts ends when any limit is reached", async () => {
  const script =
    "let n = 0; while (budget.remaining() > 1000 && budget.cost.remaining() > 0) await agent('job ' + (n += 1)); return n";
  await using dsh = await boot(
    play(
      [[workflow(script)]],
      tireless([read()], () => DEAR),
    ),
    { config: { maxRunCost: 1 } },
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(Object.values(dsh.states())).toEqual(["cut"]);
});

test("in Chinese the cost is in yuan, at the price that the person has set", async () => {
  const prices = { small: { cached: 0, fresh: 1_000, output: 0 } };
  await using dsh = await boot(play([spawnAndWait(["a"])]), { config: { language: "zh", prices } });
  await dsh.ultra();
  expect(await dsh.status()).toContain("费用：约 ¥2.10 / ¥35，含主 Agent（small：¥2.10）。");
});

test("a model with no price is shown in tokens, with what it counts toward the limit", async () => {
  await using dsh = await boot(play([spawnAndWait(["a"])]), { model: { usage: DEAR } });
  await dsh.ultra();
  expect(await dsh.status()).toContain(
    "(small: 75,759 tokens, no price known). With the models that have no price, $0.30 counts toward the limit.",
  );
});

test("a root in its closing steps can start nobody", async () => {
  const root = ({ step, last }) =>
    step === 0
      ? spawnAndWait(["a"])
      : last.includes("3 steps left")
        ? [spawn("b")]
        : { calls: [read()], usage: DEAR };
  await using dsh = await boot((request) => (request.who === "root" ? root(request) : "ok"), {
    config: { maxRunCost: 2 },
  });
  await dsh.ultra();
  expect(dsh.model.roots.at(-2).last).toContain("Refused: the run's cost limit was reached");
  expect(dsh.states()).toEqual({ a: "done" });
});

test("a turn with no member has no limit, however much it costs", async () => {
  await using dsh = await boot(play(Array(8).fill({ calls: [read()], usage: DEAR })), {
    config: { maxRunCost: 0.2 },
  });
  await dsh.ultra();
  expect([dsh.model.roots.length, runOf(dsh)]).toEqual([9, null]);
});

test("a person's question to a member of a spent run is answered, and adds to its cost, also after a restart", async () => {
  await using first = await boot(
    play(
      [spawnAndWait(["a"])],
      tireless([read()], () => DEAR),
    ),
    { config: { maxRunCost: 1 } },
  );
  await first.ultra();
  const { counted } = runOf(first).cost;
  await using dsh = await first.restart(play());

  await dsh.tell("a", "why?");
  await until(() => dsh.states().a === "done");
  await dsh.rest();

  expect(runOf(dsh).number).toBe(1);
  expect(runOf(dsh).cost.counted).toBeCloseTo(counted + dollarsOf(dsh.model.members), 9);
});

test("a steer does not renew the allowance", async () => {
  const steer = () => (dsh.steer("and also this"), [read()]);
  await using dsh = await boot(
    play([spawnAndWait(["a"]), steer, [spawn("b")]], () => ({ text: "ok", usage: { fresh: 2_000 } })),
    { config: { maxRunTokens: 2_000 } },
  );
  await dsh.ultra();
  expect(dsh.model.roots[2].last).toContain("and also this");
  expect(dsh.model.roots[3].last).toContain("Refused: the run's token allowance is spent");
});

async function stopped(lines = []) {
  const dsh = await boot(
    play([spawnAndWait(["a"]), ...lines], ({ who }) => (who === "a" ? HANG : undefined)),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length > 0);
  await dsh.command("/ultra stop");
  await dsh.rest();
  return dsh;
}

test.for([{ kind: "schedule" }, { kind: "plugin", plugin: "schedule" }])(
  "a reminder from %j lifts a Stop, and has an allowance of its own",
  async (source) => {
    await using dsh = await stopped([spawnAndWait(["b"])]);
    deliver(dsh, source, "Look again.");
    await dsh.rest();
    expect([runOf(dsh).number, dsh.states()]).toEqual([2, { b: "done" }]);
  },
);

test("after Stop, a /goal that DSH refuses leaves the root held", async () => {
  await using dsh = await stopped();
  expect(await dsh.command("/goal resume")).toMatchObject({ kind: "error" });
  deliver(dsh, { kind: "plugin", plugin: "jobs" }, "A job has ended.");
  await dsh.rest();
  expect(dsh.model.roots).toHaveLength(1);
});

test("a refused spawn is a limit in the receipt", async () => {
  await using dsh = await boot(
    play([spawnAndWait(["a", "b"])], ({ step }) => (step === 0 ? [spawn("deep")] : undefined)),
    { config: { maxTotalSubagents: 1, maxDepth: 1 } },
  );
  await dsh.ultra();
  expect(runOf(dsh).limits).toEqual([{ code: "maxTotalSubagents" }, { code: "maxDepth" }]);
  expect(dsh.view("ultracodeRun").complete).toBe(false);
});

test("children that message each other share no fresh steps, so their exchange ends at maxAgentSteps", async () => {
  const peerOf = (who) => dsh.ctx.agents.get(dsh.row(who === "a" ? "b" : "a").id);
  const chatty = async (request) => {
    await until(() => dsh.model.of("a").length > 0 && dsh.model.of("b").length > 0);
    if (isLastStep(request)) return undefined;
    const source = { kind: "coordinator", form: "relay", senderSessionId: request.sessionId };
    peerOf(request.who)?.steer(createUserMessage({ content: [{ type: "text", text: "ping" }], source }));
    return [read()];
  };
  await using dsh = await boot(play([spawnAndWait(["a", "b"])], chatty), { config: { maxAgentSteps: 5 } });
  await dsh.ultra();

  expect(count(dsh.model.of("a").at(-1).text, "ping")).toBeGreaterThan(0);
  expect(dsh.states()).toEqual({ a: "cut", b: "cut" });
  expect(dsh.model.members.filter((request) => !isLastStep(request))).toHaveLength(10);
});

test("stock subagents count against maxTotalSubagents, in the foreground too", async () => {
  const call = (name) => [subagent(name, { run_in_background: false })];
  await using dsh = await boot(play([call("a"), call("b")]), { config: { maxTotalSubagents: 1 } });
  await dsh.command("/ultracode high");
  await dsh.say("audit");

  expect([resultsIn(dsh.model.roots[1]), dsh.states()]).toEqual([["a"], { a: "done" }]);
  expect(dsh.model.roots[2].last).toContain("Refused: the run's limit on children was reached");
});

test("a subagent from before the mode that the root wakes under Ultra is a member, and may not write", async () => {
  const woken = () => [dsh.native("send_message", dsh.model.members[0].sessionId, { message: "more" })];
  const member = ({ step }) => (step === 1 ? [["write", { path: "x" }]] : undefined);
  let wake = false;
  await using dsh = await boot((request) =>
    request.who === "root" && wake
      ? ((wake = false), woken())
      : play([[subagent("a", { run_in_background: true })]], member)(request),
  );
  await dsh.say("audit");
  wake = true;
  await dsh.ultra();

  expect([dsh.model.members.length, dsh.written]).toEqual([3, []]);
  expect(dsh.view("ultracodeRun").members).toMatchObject([{ kind: "stock", state: "done" }]);
});

test("a provider that answers nobody for eleven pauses fails one child, and the rest make no request", async () => {
  await using dsh = await boot(
    play([spawnAndWait(names(4))], () => failure(503, "overloaded", { retryAfterMs: 1 })),
    {
      config: { maxConcurrentSubagents: 1 },
    },
  );
  await dsh.ultra();
  expect(dsh.model.members).toHaveLength(11);
  expect(await dsh.status()).toMatch(/1 failed, 3 cut\.\n- failed \(HTTP 503: overloaded\): c1/);
});

test("timeout_ms: 60, meant as seconds, costs the root no request during a child of 8 s", async () => {
  const pass = fastClock();
  const finish = gate();
  const poll = [wait({ timeout_ms: 60 })];
  await using dsh = await boot(play([[spawn("a"), ...poll], poll], () => finish.after()));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length > 0);

  await pass(8_000);
  finish.open();
  await dsh.rest();

  expect(resultsIn(dsh.model.roots[1])).toEqual(["a"]);
});

test("a request that has not begun to answer is no stall for ten minutes", async () => {
  const pass = fastClock();
  await using dsh = await boot(play([spawnAndWait(["a"]), HANG], () => HANG));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length > 0);

  await pass(9 * 60_000);
  expect(dsh.root.session.events.filter(({ type }) => type === "step/start")).toHaveLength(1);
  await pass(61_000);
  await until(() => dsh.model.roots.length === 2);
  expect(dsh.model.roots[1].last).toContain('"reason":"stalled"');
  dsh.stop();
  await dsh.rest();
});
