import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  agentsFor,
  failure,
  followup,
  gate,
  HANG,
  names,
  play,
  spawn,
  taskFor,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { reviewScript } from "../../scripts/support/reviewer.ts";
import { folderOf } from "../support/run-folder.ts";
import { boot, until } from "../support/scenario/dsh.ts";

const RESUME = workflow("return workflow({ resume: true })");
const viewOf = (chat) => chat.view("ultracodeRun");
const named = (name, script, args = {}) => ["workflow", { script, args, meta: { name, description: name } }];

/** A session under a level, in a workspace that does not hold DSH's own logs. */
async function underLevel(dsh) {
  const cwd = mkdtempSync(join(tmpdir(), "summary-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, { "a.js": "leak();\n" });
  const chat = await dsh.open({ meta: { cwd } });
  await chat.command("/ultracode high");
  return chat;
}

/** What the page, `report.json` and `list` each say of the last run. They have to agree. */
async function verdictOf(chat) {
  const { complete, account } = viewOf(chat);
  const { text } = await chat.command("/ultracode-run list");
  await until(() => folderOf(viewOf(chat)).json().complete === complete);
  expect(folderOf(viewOf(chat)).json().next).toBe(account.next);
  expect(/\bincomplete\b/.test(text.split("\n").at(-1))).toBe(!complete);
  return [account.standing, account.next];
}

test.each([
  ["a 402", failure(402, "Insufficient Balance"), /No answer from the main agent: HTTP 402[^]*Top up/],
  ["a 500", failure(500, "broken"), /No answer from the main agent: HTTP 500: broken[^]*Wait a while/],
  ["a 400", failure(400, "no good"), /No answer from the main agent: HTTP 400: no good/],
  ["a blank reply", "\n", /No answer from the main agent: it ended without a usable result/],
])("a run whose answer meets %s is unfinished", async (_, reply, told) => {
  await using dsh = await boot(play([[spawn("a"), wait()], reply]));
  await dsh.ultra();
  expect(await verdictOf(dsh)).toEqual(["unfinished", "answer"]);
  expect(await dsh.status()).toMatch(told);
});

test.each([
  ["Stop", "stopped", async (dsh) => (dsh.stop(), await dsh.rest(), dsh)],
  ["a kill", "unfinished", (dsh) => dsh.crash(play())],
])("%s during the root's answer leaves that answer to a resume", async (_, standing, end) => {
  await using before = await boot(
    play([[spawn("a"), wait()], () => (before.model.roots.length === 2 ? HANG : "ok")]),
  );
  await before.command("/ultra audit");
  await until(() => before.model.roots.length === 2 && viewOf(before).totals.counts.done === 1);
  await using dsh = await end(before);
  expect(await verdictOf(dsh)).toEqual([standing, "answer"]);
  expect(await dsh.status()).toContain("/ultracode-run resume asks for the answer.");

  await dsh.command("/ultracode-run resume");
  await until(() => viewOf(dsh).complete);
  expect([await verdictOf(dsh), viewOf(dsh).run.number, dsh.states()]).toEqual([
    ["finished", undefined],
    1,
    { a: "done" },
  ]);
  expect(dsh.model.roots.at(-1).text).toContain("result of a.");
});

test.each(["before", "after"])(
  "unloaded during the root's answer and loaded %s it, the run has ended",
  async (when) => {
    const answer = gate();
    await using dsh = await boot(play([[spawn("a"), wait()], () => answer.after("the answer")]));
    await dsh.command("/ultra audit");
    await until(() => dsh.model.roots.length === 2);
    await dsh.unload();
    if (when === "before") await dsh.reload();
    answer.open();
    await dsh.rest();
    if (when === "after") await dsh.reload();
    expect(await verdictOf(dsh)).toEqual(["finished", undefined]);
  },
);

test("a script that swallows an error is incomplete, and the corrected one pays for nothing", async () => {
  const tasks = ["a", "b"].map(taskFor);
  const script = (stage) => workflow(`return pipeline(args.tasks, (t) => agent(t), ${stage})`, { tasks });
  await using dsh = await boot(play([[script("(r) => r.nope.length")], "oops", [script("(r) => r.length")]]));
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect(await verdictOf(chat)).toEqual(["unfinished", "correctScript"]);
  expect(dsh.model.roots.at(-1).last).toMatch(/INCOMPLETE: .*2 items of parallel\(\) or pipeline\(\) threw/);
  expect(await chat.status()).toMatch(/2 items of[^]*Correct it and run it again/);

  await chat.say("mend it");
  expect([await verdictOf(chat), dsh.model.members.length]).toEqual([["finished", undefined], 2]);
});

test("a task that a later workflow of the same run finishes counts once", async () => {
  let failures = 1;
  await using dsh = await boot(
    play([[agentsFor(["a", "b", "c"].map(taskFor))], [RESUME]], ({ who }) =>
      who === "b" && failures-- > 0 ? failure(400) : undefined,
    ),
  );
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect(await verdictOf(chat)).toEqual(["finished", undefined]);
  expect(await chat.status()).toContain("Last run: 3 done.");
  expect(
    folderOf(viewOf(chat))
      .json()
      .agents.map(({ outcome }) => outcome),
  ).toEqual(["done", "done", "done"]);
});

test.each([
  ["a syntax error", "return ("],
  ["a TypeError", `await agent("${taskFor("a")}"); return null.length`],
])("a script with %s is not offered a resume", async (_, script) => {
  await using dsh = await boot(play([[workflow(script)]]));
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect(await verdictOf(chat)).toEqual(["failed", "correctScript"]);
  expect(await chat.status()).not.toContain("resume");
});

test.each([
  ["another script", "other", "failed"],
  ["its correction", "scan", "finished"],
])("a failed script that is followed by %s leaves the run %3$s", async (_, name, standing) => {
  await using dsh = await boot(play([[named("scan", "return null.length")], [named(name, "return 1")]]));
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect((await verdictOf(chat))[0]).toBe(standing);
});

test("spawns that a limit refuses are named, and no resume is offered for them", async () => {
  await using dsh = await boot(play([[...names(14).map((name) => spawn(name)), wait()]]), {
    config: { maxTotalSubagents: 12 },
  });
  await dsh.ultra();
  expect(await verdictOf(dsh)).toEqual(["unfinished", "askAgain"]);
  expect(await dsh.status()).toMatch(/Not started: c13, c14\.\n.*Ask for the rest in a new message/);
  expect(folderOf(viewOf(dsh)).json().refused).toEqual(["/root/c13", "/root/c14"]);
});

test("a review that finds nothing does not hide the one before it", async () => {
  const review = (confirmed) => workflow("return args", { confirmed, refuted: [], unchecked: [] });
  await using dsh = await boot(
    play([[review([{ claim: "It leaks.", severity: "critical" }])], [review([])]]),
  );
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect(viewOf(chat).findings).toMatchObject({ counts: { confirmed: 1 }, items: [{ claim: "It leaks." }] });
});

test("each failure has its own reason, and an empty balance is not blamed on the provider", async () => {
  const others = gate();
  const member = ({ who, step }) =>
    who === "broke"
      ? others.after(failure(402, "Insufficient Balance"))
      : who === "busy"
        ? { calls: [["read", { step }]], delayMs: 20 }
        : failure(400, `because ${who}`);
  await using dsh = await boot(
    play([[...["x", "y", "broke", "busy"].map((name) => spawn(name)), wait()]], member),
  );
  await dsh.command("/ultra audit");
  await until(() => viewOf(dsh).totals.counts.failed === 2);
  others.open();
  await dsh.rest();
  expect(
    viewOf(dsh).account.troubles.map(({ cause, advice }) => [cause.detail ?? cause.code, advice]),
  ).toEqual([
    ["HTTP 400: because x", "smaller"],
    ["HTTP 400: because y", undefined],
    ["HTTP 402: Insufficient Balance", "balance"],
    ["provider", undefined],
  ]);
});

test("a follow-up that fails has no file, and the first answer is an earlier one", async () => {
  await using dsh = await boot(
    play(
      [
        [spawn("a"), wait()],
        [followup("a"), wait()],
      ],
      ({ step }) => (step === 0 ? "first" : failure(400)),
    ),
  );
  await dsh.ultra();
  const { agent, read } = folderOf(viewOf(dsh));
  expect([agent("a").outcome, agent("a").file, agent("a").earlierFiles.map(read)]).toEqual([
    "failed",
    undefined,
    ["first"],
  ]);
});

test("a later run says what it reused, of which model, and what the whole task has cost", async () => {
  let failures = 1;
  const prices = { small: { fresh: 1000, cached: 0, output: 0 } };
  await using dsh = await boot(
    play([[agentsFor(["a", "b"].map(taskFor))], "half", [RESUME]], ({ who }) =>
      who === "b" && failures-- > 0 ? failure(400) : undefined,
    ),
    { config: { prices } },
  );
  const chat = await underLevel(dsh);
  await chat.say("go");
  const first = viewOf(chat).run.cost.amount;
  await chat.say("go on");

  const { json, read } = folderOf(viewOf(chat));
  expect(first).toBeGreaterThan(0);
  expect(json()).toMatchObject({
    resumes: [1],
    agents: [{ reused: true, model: "small" }, { model: "small" }],
  });
  expect(json().taskCost.amount).toBeCloseTo(first + json().cost.amount);
  expect(viewOf(chat).account).toMatchObject({ reused: 1, taskCost: json().taskCost });
  for (const text of [await chat.status(), read("report.md")])
    expect(text).toMatch(
      /Reused 1 result of small at no cost[^]*The whole task, with the runs that this one resumes/,
    );
});

test("a child that goes on in a later run brings its run's cost along", async () => {
  await using dsh = await boot(
    play([[spawn("a"), wait()], "half", [followup("a"), wait()]], ({ step }) =>
      step === 0 && dsh.model.members.length === 1 ? failure(400) : "ok",
    ),
  );
  await dsh.ultra();
  await dsh.say("go on");
  expect(folderOf(viewOf(dsh)).json()).toMatchObject({ complete: true, resumes: [1] });
});

test("a limit that holds work back with most of it unspent says why", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]]), { config: { maxRunTokens: 50 } });
  await dsh.ultra();
  expect(await dsh.status()).toMatch(
    /cut \([^]*The limit was not spent in full[^]*Raise it in Ultracode's settings first/,
  );
});

test("a run in which the person stopped one agent is unfinished, not stopped", async () => {
  await using dsh = await boot(
    play([[spawn("a"), spawn("b"), wait()]], ({ who }) => (who === "b" ? HANG : undefined)),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "done" && dsh.model.of("b").length === 1);
  await dsh.command("/ultracode-run stop b");
  await dsh.rest();
  expect(await verdictOf(dsh)).toEqual(["unfinished", "resume"]);
});

test("the reports take half an emoji, a bidi mark and a huge claim", async () => {
  const script = String.raw`return { refuted: [], unchecked: [], ["k\ud83d"]: "\\ud83d", confirmed: [
    { claim: "half \ud83d, \u202Ereversed", file: "a\ud83d.js", evidence: "\u202E" }, { claim: "x".repeat(300000) }] }`;
  await using dsh = await boot(play([[workflow(script)]]));
  const chat = await underLevel(dsh);
  await chat.say("go");
  const { read, json } = folderOf(viewOf(chat));
  expect(json().workflows[0].value).toMatchObject({
    "k\ufffd": "\\ud83d",
    confirmed: [{ claim: "half \ufffd, \u202Ereversed", file: "a\ufffd.js" }, { claim: "x".repeat(300_000) }],
  });
  expect(read("report.md") + read("report.json") + JSON.stringify(viewOf(chat).findings)).not.toContain(
    "\u202E",
  );
  expect(read("report.md").length).toBeLessThan(5_000);
});

test("half an emoji in a finding's path reaches no request, and the finding is still checked", async () => {
  await using dsh = await boot(
    reviewScript({
      find: () => [{ file: "a\ud83d.js", line: 1, severity: "high", claim: "It leaks.", evidence: "" }],
    }),
  );
  const chat = await underLevel(dsh);
  await chat.say("review");
  expect(viewOf(chat).findings.items).toMatchObject([{ verdict: "confirmed", claim: "It leaks." }]);
  expect(folderOf(viewOf(chat)).json().workflows[0].value.confirmed[0].droppedPlace).toContain("a\ufffd.js");
  expect(dsh.model.requests.map(({ schemas, text }) => JSON.stringify([schemas, text])).join()).not.toContain(
    "ud83d",
  );
});

test("a question to an ended child does not renew the limits of a run that is at work", async () => {
  const thinking = gate();
  await using dsh = await boot(play([[spawn("a"), wait()], () => thinking.after([spawn("b"), wait()])]), {
    config: { maxTotalSubagents: 1 },
  });
  await dsh.command("/ultra audit");
  await until(() => dsh.model.roots.length === 2);
  await dsh.tell("a", "why?");
  await until(() => dsh.model.of("a").length === 2 && dsh.states().a === "done");
  thinking.open();
  await dsh.rest();
  expect(dsh.states()).toEqual({ a: "done" });
});

test("an agent that a later workflow of the same run continues counts once, and its review is shown once", async () => {
  const script = `const [a, b] = await parallel(args.tasks.map((task) => () => agent.settled(task)));
    return { confirmed: [{ claim: a.value }], refuted: [], unchecked: b.outcome === "done" ? [] : [{ angle: "b" }] }`;
  await using dsh = await boot(
    play([[workflow(script, { tasks: ["a", "b"].map(taskFor) })], [RESUME]], ({ who, step }) =>
      who === "b" && step < 1 ? [["read", {}]] : undefined,
    ),
    { config: { maxAgentSteps: 1 } },
  );
  const chat = await underLevel(dsh);
  await chat.say("go");
  expect(await verdictOf(chat)).toEqual(["finished", undefined]);
  expect(await chat.status()).toMatch(/Last run: 2 done\.[^]*Went on from an earlier attempt: /);
  expect(viewOf(chat).findings.counts).toEqual({ confirmed: 1, unchecked: 0, refuted: 0 });
});

test("a run has a report from its first request on, so that a kill leaves one", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]], () => HANG));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length === 1);

  expect(folderOf(viewOf(dsh)).json().complete).toBe(false);
});

test("under a limit that is too small for one request, a resume waits until the limit is raised", async () => {
  await using dsh = await boot(play([[agentsFor([taskFor("a")])]]), { config: { maxRunTokens: 50 } });
  const chat = await underLevel(dsh);
  await chat.say("go");
  const requests = dsh.model.roots.length;
  expect(await chat.command("/ultracode-run resume")).toMatchObject({
    kind: "error",
    text: expect.stringContaining("Raise it in Ultracode's settings first"),
  });
  expect(dsh.model.roots).toHaveLength(requests);

  await dsh.ctx.settings.update("ultracode", { maxRunTokens: 0 });
  await chat.command("/ultracode-run resume");
  await until(() => viewOf(chat).complete);
});
