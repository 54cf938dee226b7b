/** What the host does for a built-in workflow. Each test puts a small one of its own in the review's place. */
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { count, failure, HANG, play, read, taskFor, workflow } from "../../scripts/support/cast.ts";
import { REVIEW } from "../../src/host/review/index.ts";
import { Refusal } from "../../src/host/workflow/sandbox/built-in.ts";
import { dollarsOf, isLastStep } from "../support/cost.ts";
import { boot, onEveryHost, until } from "../support/scenario/dsh.ts";

vi.mock("../../src/host/review/index.ts", () => ({ REVIEW: { name: "review", description: "" } }));

const PART = "A line of the change.\n".repeat(2_000);
const CALL = [workflow('return workflow("review")')];
const isWarming = ({ maxTokens }) => maxTokens <= 64;
const found = (...claims) => ({
  confirmed: claims.map((claim) => ({ id: claim, claim, severity: "high" })),
  refuted: [],
  unchecked: [],
});
const ask = ({ agent }, names, options = {}) =>
  Promise.all(names.map((name) => agent.settled(taskFor(name), { label: name, access: "read", ...options })));
const finders = (scope) => ask(scope, ["a", "b", "c"], { prefix: PART, tools: ["read"] });

const view = (dsh) => dsh.view("ultracodeRun");
const fileOf = (dsh, name) => readFileSync(join(view(dsh).run.folder, name), "utf8");
async function type(dsh, words = "review") {
  const answer = await dsh.command(`/ultracode-run ${words}`);
  await dsh.rest();
  return answer;
}

onEveryHost((boot) => {
  test.each(["strict", "best"])("with the %s cache, a shared prefix is paid for once", async (cache) => {
    REVIEW.run = async (scope) =>
      [await finders(scope), await ask(scope, ["d"], { prefix: PART, tools: ["read"] })].length;
    await using dsh = await boot(play(), { model: { usage: undefined, cache } });

    await type(dsh);

    const [warming, ...others] = dsh.model.members;
    expect([warming.maxTokens, warming.texts.at(-1), warming.tools]).toEqual([64, PART, ["read"]]);
    expect(others.map(({ who }) => who).sort()).toEqual(["a", "b", "c", "d"]);
    for (const request of others) {
      expect(request.wire.startsWith(warming.wire)).toBe(true);
      expect(request.startedAt).toBeGreaterThan(warming.closedAt);
      expect(request.usage.fresh).toBeLessThan(100);
    }
    expect(view(dsh)).toMatchObject({ complete: true, totals: { counts: { done: 4 } } });
    expect(view(dsh).run.cost.counted).toBeCloseTo(dollarsOf(dsh.model.requests), 8);
  });

  test("a stopped agent goes on with its context, and a finished one's result is never reused", async () => {
    REVIEW.run = (scope) => ask(scope, ["a", "b"], { prefix: PART, basis: "same" });
    const lines = [[read()], HANG];
    await using dsh = await boot(play([], ({ who }) => (who === "b" ? lines.shift() : undefined)));
    await dsh.command("/ultracode-run review");
    await until(() => dsh.model.of("b").length === 2 && dsh.states().a === "done");
    dsh.stop();
    await dsh.rest();

    await type(dsh, "resume");

    const [, before, after] = dsh.model.of("b");
    expect(after.wire.startsWith(before.wire)).toBe(true);
    expect(count(after.text, PART)).toBe(1);
    expect(new Set(dsh.model.of("a").map(({ sessionId }) => sessionId)).size).toBe(2);
    expect(view(dsh)).toMatchObject({ complete: true, account: { notes: [] } });
    const journals = globSync(join(view(dsh).run.folder, "../*/resume/*.jsonl"));
    expect(journals.map((path) => readFileSync(path, "utf8").includes('"base"'))).toEqual([false, false]);
  });
});

test.each([400, 429, 500])("a warming request that meets a %i fails nothing", async (status) => {
  REVIEW.run = finders;
  await using dsh = await boot(
    play([], (request) => (isWarming(request) ? failure(status, "no", { retryAfterMs: 1 }) : undefined)),
  );

  await type(dsh);

  expect(dsh.model.members.filter(isWarming)).toHaveLength(1);
  expect(view(dsh)).toMatchObject({ complete: true, totals: { counts: { done: 3 } } });
});

test("agents do not wait for ever for a warming request that is never answered", async () => {
  REVIEW.run = finders;
  const script = play([], (request) => (isWarming(request) ? HANG : undefined));
  await using dsh = await boot(script, { config: { maxWaitMs: 3_000 } });

  await type(dsh);

  expect(dsh.model.members.map(({ status }) => status)).toEqual([undefined, 200, 200, 200]);
});

test("Stop closes the warming request, and the agents that waited for it keep their prefix", async () => {
  REVIEW.run = finders;
  const lines = [HANG];
  await using dsh = await boot(play([], () => lines.shift()));
  await dsh.command("/ultracode-run review");
  await until(() => dsh.model.members.length === 1);

  dsh.stop();
  await dsh.rest();
  expect(dsh.model.requests.map(({ signal }) => signal.aborted)).toEqual([true]);

  await type(dsh, "resume");
  expect(dsh.model.members.slice(1).map(({ text }) => count(text, PART))).toEqual([1, 1, 1, 1]);
  expect(view(dsh).complete).toBe(true);
});

test("an allowance with no room for the prefix is not spent on warming", async () => {
  REVIEW.run = finders;
  await using dsh = await boot(play(), { config: { maxRunTokens: 2_000 }, model: { usage: undefined } });

  await type(dsh);

  expect(dsh.model.members).toEqual([]);
  expect(dsh.states()).toEqual({ a: "cut", b: "cut", c: "cut" });
});

test("a tool that an agent was not given is refused, even if the settings allow it", async () => {
  REVIEW.run = (scope) => ask(scope, ["a"], { tools: ["read"] });
  const script = play([], ({ step }) => (step === 0 ? [["write", { path: "x" }]] : undefined));
  await using dsh = await boot(script, { config: { childAllowTools: ["write"] } });

  await type(dsh);

  expect([dsh.model.members[0].tools, dsh.written]).toEqual([["read"], []]);
  expect(dsh.model.members[0].text).not.toContain("You may also call");
});

test.each([
  ["the code has changed", { basis: "new" }, "resume"],
  ["the person asks for that", {}, "resume fresh"],
  ["another model is picked", { model: "big" }, "resume"],
])("an unfinished agent starts afresh if %s", async (_, { basis = "old", model = "small" }, words) => {
  REVIEW.run = (scope) => ask(scope, ["a"], { basis: "old" });
  const lines = [failure(500)];
  await using dsh = await boot(play([], () => lines.shift()));
  await type(dsh);
  REVIEW.run = (scope) => ask(scope, ["a"], { basis });
  dsh.selection.current = { provider: "scripted", model };

  await type(dsh, words);

  expect(dsh.model.members.map(({ step }) => step)).toEqual([0, 0]);
});

test("under a limit that cuts the agent each time, each resume gets further", async () => {
  REVIEW.run = (scope) => ask(scope, ["a"], { prefix: PART });
  const member = (request) =>
    count(request.text, "contents") < 4 && !isLastStep(request) ? [read()] : undefined;
  await using dsh = await boot(play([], member), { config: { maxAgentSteps: 3 } });
  await type(dsh);
  expect(view(dsh).account.next).toBe("resume");

  await type(dsh, "resume");

  expect(view(dsh).complete).toBe(true);
  expect(dsh.model.members.filter(isWarming)).toHaveLength(1);
});

test.each(["stopped", "killed"])(
  "a %s built-in still shows what it has, and is resumed as the same task",
  async (how) => {
    const scopes = [];
    const [first, second] = [found("the first bug"), found("the first bug", "the second bug")];
    REVIEW.run = async (scope) => {
      scopes.push(scope);
      scope.report(() => first);
      await ask(scope, ["a"]);
      scope.report(() => second);
      await ask(scope, ["b"]);
      return second;
    };
    await using before = await boot(play([], ({ who }) => (who === "b" ? HANG : undefined)));
    await before.command("/ultracode-run review");
    await until(() => before.model.of("b").length === 1);
    if (how === "stopped") before.stop();
    await until(() => view(before).reviews?.[0].counts.confirmed === 2);
    await until(() => fileOf(before, "report.md").includes("the second bug"));
    const runsDir = join(view(before).run.folder, "../..");
    await using dsh = how === "killed" ? await before.crash(play(), { config: { runsDir } }) : before;
    dsh.model.script = play();
    await dsh.rest();

    expect(view(dsh)).toMatchObject({ complete: false, reviews: [{ counts: { confirmed: 2 } }] });
    expect(JSON.parse(fileOf(dsh, "report.json")).workflows.at(-1).value).toMatchObject(second);
    await type(dsh, "resume");
    expect(view(dsh)).toMatchObject({ complete: true, findings: { counts: { confirmed: 2 } } });
    expect(scopes[1]).toMatchObject({ isTyped: true, taskId: scopes[0].taskId, model: "small" });
    expect(globSync("workflows/*/review-*", { cwd: view(dsh).run.folder })).toEqual([]);
  },
);

test.each([
  ["maxRunCost", true, "raise maxRunCost", "resume"],
  ["codeMoved", true, "the code changed", "resume"],
  ["unread", false, "some files were not read", "askAgain"],
])("a built-in that falls short by %s leaves the run incomplete", async (code, canResume, words, next) => {
  REVIEW.run = async (scope) => (await ask(scope, ["a"]), scope.fallShort({ code }, { canResume }), found());
  await using dsh = await boot(play());

  await type(dsh);

  expect(view(dsh)).toMatchObject({ complete: false, account: { next, troubles: [{ cause: { code } }] } });
  expect(count(await dsh.status(), words)).toBe(1);
  expect(dsh.model.roots[0].last).toMatch(new RegExp(`INCOMPLETE: .*${words}`));
  REVIEW.run = async () => found();
  expect((await type(dsh, "resume")).kind).toBe(canResume ? "success" : "error");
  expect(view(dsh).complete).toBe(canResume);
});

test.each([
  ["a resume", "return workflow({ resume: true })", true, 1],
  ["the same call", 'return await workflow("review")', true, 1],
  ["another review", 'return workflow("review", "other")', false, 2],
])("a failed attempt that is followed by %s in the same run", async (_, script, complete, confirmed) => {
  const runs = [
    async (scope) => (await ask(scope, ["a"]), scope.fallShort({ code: "unread" }, { canResume: true })),
    (scope) => ask(scope, ["b"]),
  ];
  REVIEW.run = async (scope) => (await runs.shift()(scope), found("a bug"));
  await using dsh = await boot(
    play([CALL, [workflow(script)]], ({ who }) => (who === "a" ? failure(400) : undefined)),
  );
  await dsh.command("/ultracode high");

  await dsh.say("review it");

  expect(view(dsh)).toMatchObject({ complete, findings: { counts: { confirmed } } });
  expect(dsh.states()).toEqual({ ...(!complete && { a: "failed" }), b: "done" });
});

test("an agent that is asked again with other tools stands for the one that failed", async () => {
  REVIEW.run = async (scope) =>
    [await ask(scope, ["a"]), await ask(scope, ["a"], { tools: ["read"] })].length;
  const lines = [failure(400)];
  await using dsh = await boot(play([], () => lines.shift()));

  await type(dsh);

  expect(view(dsh)).toMatchObject({ complete: true, totals: { counts: { done: 1, failed: 0 } } });
  expect(JSON.parse(fileOf(dsh, "report.json")).earlierAttempts).toMatchObject([{ outcome: "failed" }]);
});

test("a refusal reaches the person and the model whole, with no advice to correct a script", async () => {
  const message = `The base is missing. ${"This is a long cause. ".repeat(20)}Run:\ngit fetch --unshallow`;
  REVIEW.run = () => Promise.reject(new Refusal(message));
  await using dsh = await boot(play());

  await type(dsh);

  expect(await dsh.status()).toContain(message);
  expect(await dsh.status()).not.toMatch(/script|resume/);
  expect(dsh.model.roots[0].last).toContain(message);
  expect(view(dsh).account).toMatchObject({ standing: "failed", brokenScripts: [{ error: message }] });
});
