import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { play } from "../support/workflow.ts";

const CALL = 'return workflow("ours", args)';
const playWith = (run, script = CALL, options = {}) =>
  play(script, { ...options, builtIns: [{ name: "ours", description: "", run }] });

test("it gets the script's arguments, level and access, and the script gets its value as JSON", async () => {
  const run = async ({ args, workflow }) => ({ args, ...workflow, absent: undefined });
  const { value } = await playWith(run, CALL, { args: { a: [1] }, level: "ultra", access: ["read"] });

  expect(value).toStrictEqual({ args: { a: [1] }, level: "ultra", access: ["read"] });
});

test("its agents start in the script's phase, and its own phase ends with it", async () => {
  async function run({ agent, phase, log }) {
    await agent.settled("a", {});
    phase("Inner");
    log("halfway");
    await agent.settled("b", {});
    await agent.settled("c", { phase: "Named" });
  }
  const { calls, phases, logs } = await playWith(
    run,
    'phase("Outer"); await workflow("ours"); await agent("d")',
  );

  expect(calls.map(({ options }) => options.phase)).toEqual(["Outer", "Inner", "Named", "Outer"]);
  expect([phases, logs]).toEqual([["Outer", "Inner"], ["halfway"]]);
});

test("it and the script count each other's agents", async () => {
  const run = async ({ agent, budget }) => (await agent.settled("b", {}), budget.agents.remaining());
  const script = 'await agent("a"); return [await workflow("ours"), budget.agents.remaining()]';

  expect((await playWith(run, script, { allowance: { agents: { total: 5, spent: 0 } } })).value).toEqual([
    3, 3,
  ]);
});

test("a result that does not fit its schema is no result", async () => {
  const run = ({ agent }) => agent.settled("a", { schema: { required: ["gaps"] } });

  expect((await playWith(run, CALL, { agent: () => ({}) })).value).toMatchObject({
    outcome: "failed",
    cause: expect.stringContaining("gaps"),
  });
});

test("an error of its own is an ordinary error in the script, which parallel() turns into null", async () => {
  const run = () => {
    throw new Error("It broke.");
  };
  const inParallel = await playWith(run, 'return parallel([() => workflow("ours")])');

  expect((await playWith(run)).error).toMatch(/^Error: It broke\./);
  expect([inParallel.value, inParallel.notes]).toEqual([[null], [expect.stringContaining("It broke.")]]);
});

test("a call that the host rejects fails the script, also from inside parallel()", async () => {
  const run = ({ agent }) => agent.settled("a", { access: "copy" });
  const { error } = await playWith(run, 'return parallel([() => workflow("ours")])', { access: ["read"] });

  expect(error).toMatch(/^WorkflowError: access is refused/);
});

// Vitest fails the run if a rejection goes unhandled.
test("a rejected call that it never awaits does no harm", async () => {
  const run = async ({ agent }) => (void agent.settled("a", { access: "copy" }), "done");

  expect((await playWith(run, CALL, { access: ["read"] })).value).toBe("done");
});

test("after a stop it starts no agent, logs nothing, and ends", async () => {
  const stop = new AbortController();
  const ended = Promise.withResolvers();
  async function run({ agent, log }) {
    try {
      for (;;) log((await agent.settled("again", {})).text);
    } finally {
      ended.resolve();
    }
  }
  const agent = () => (stop.abort(), sleep(1, "late"));
  const { type, calls, logs } = await playWith(run, CALL, { signal: stop.signal, agent });
  await ended.promise;

  expect([type, calls.length, logs]).toEqual(["stopped", 1, []]);
});

test("its calls count towards the limits on refused calls and on waiting prompts", async () => {
  const loop = 'for (;;) await workflow("ours")';
  const refused = await playWith(({ agent }) => agent.settled("a", {}), loop, {
    allowance: { agents: { total: 1, spent: 0 } },
  });
  const long = "x".repeat(33_000_000);
  const flood = ({ agent }) => Promise.all([long, long].map((prompt) => agent.settled(prompt, {})));

  expect(refused.error).toContain("1000 more agents after the run had reached a limit");
  expect((await playWith(flood, CALL, { agent: () => "ok" })).error).toContain("over 64000000 characters");
});
