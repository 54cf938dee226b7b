import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { failure, gate, HANG, resultOf, taskFor, workflow } from "../../scripts/support/cast.ts";
import { commitBranch, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { boot, onEveryHost, until } from "../support/scenario/dsh.ts";

const PAIR = `return [args, await agent("${taskFor("a")}"), await agent("${taskFor("b")}")]`;

/** A model whose root never calls a tool. */
const talker =
  (member = () => undefined) =>
  (request) =>
    request.who === "root" ? "Explained." : (member(request) ?? resultOf(request.who));

/** A session in a workspace that does not hold DSH's own logs. */
async function session(dsh, files = { ".dsh/workflows/pair.js": PAIR }) {
  const cwd = mkdtempSync(join(tmpdir(), "typed-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  const chat = await dsh.open({ meta: { cwd } });
  const run = async (words) => {
    const answer = await chat.command(`/ultracode-run ${words}`);
    await chat.rest();
    return answer;
  };
  return { ...chat, cwd, run };
}

const order = (dsh) => dsh.model.requests.map(({ who }) => who);
const findersOf = (dsh) => dsh.model.members.map(jobIn).filter(({ role }) => role === "finder");

onEveryHost((boot) => {
  test("a typed workflow runs before the root's only request, on the picked model", async () => {
    await using dsh = await boot(talker());
    const chat = await session(dsh);
    dsh.selection.current = { provider: "scripted", model: "big", reasoningEffort: "max" };

    expect(await chat.run("pair some words")).toEqual({ kind: "success", text: "Starting pair." });

    expect(dsh.model.requests.map(({ who, model }) => [who, model])).toEqual(
      ["a", "b", "root"].map((who) => [who, "big"]),
    );
    expect(dsh.model.roots[0].last).toContain(JSON.stringify(["some words", resultOf("a"), resultOf("b")]));
    expect(chat.view("ultracodeRun")).toMatchObject({ complete: true, members: [{ model: "big" }, {}] });

    dsh.selection.current = { provider: "scripted", model: "small" };
    await chat.run("pair");
    expect(dsh.model.of("a").at(-1)).toMatchObject({ model: "small", effort: dsh.model.roots[1].effort });
  });

  test.each(["DSH's Stop", "/ultracode-run stop"])("%s stops it, and resume finishes it", async (way) => {
    await using dsh = await boot(
      talker(({ who }) => (who === "b" && order(dsh).length === 2 ? HANG : undefined)),
    );
    const chat = await session(dsh);
    await chat.command("/ultracode-run pair the words");
    await until(() => dsh.model.of("b").length);

    await (way.startsWith("/") ? chat.command(way) : chat.stop());
    await chat.rest();
    expect([order(dsh), dsh.model.inFlight.size]).toEqual([["a", "b"], 0]);

    expect(await chat.run("resume")).toEqual({ kind: "success", text: "Resuming pair." });
    expect(order(dsh)).toEqual(["a", "b", "b", "root"]);
    expect(dsh.model.roots[0].last).toContain(JSON.stringify(["the words", resultOf("a"), resultOf("b")]));
    expect(chat.view("ultracodeRun").complete).toBe(true);
  });

  test("a stopped line is not run by the next message", async () => {
    await using dsh = await boot(talker(({ who }) => (who === "b" ? HANG : undefined)));
    const chat = await session(dsh);
    await chat.command("/ultracode-run pair");
    await until(() => dsh.model.of("b").length);
    chat.stop();
    await chat.rest();

    await chat.say("what have you got?");

    expect(dsh.model.members).toHaveLength(2);
    expect(dsh.model.roots.at(-1).text).toContain(resultOf("a"));
  });
});

test("under a level the script has that level, and the root is not asked for another workflow", async () => {
  await using dsh = await boot(talker());
  const chat = await session(dsh, { ".dsh/workflows/level.js": "return workflow.level" });
  await chat.command("/ultracode ultra");

  await chat.run("level");

  expect(dsh.model.roots.map(({ last }) => last)).toEqual([
    expect.stringContaining('Return value:\n"ultra"'),
  ]);
  expect(dsh.model.roots[0].text).not.toContain("[ultracode: ultra]");
});

test("resume is refused where the script would fail alike", async () => {
  await using dsh = await boot(talker(({ who }) => (who === "b" ? failure(400) : undefined)));
  const chat = await session(dsh, { ".dsh/workflows/typo.js": "return null.length" });

  await chat.run("typo");

  expect(dsh.model.roots[0].last).toContain("TypeError");
  expect(await chat.run("resume")).toMatchObject({
    kind: "error",
    text: expect.stringMatching(/no further.*Correct it/),
  });
});

test("a project's own review.js is named when the built-in one runs in its place", async () => {
  await using dsh = await boot(talker(() => failure(400)));
  const chat = await session(dsh, { ".claude/workflows/review.js": "return 1" });

  expect((await chat.run("review")).text).toContain(join(chat.cwd, ".claude/workflows/review.js"));
});

test("a saved run does what the run did: by name, with later words, and at ultra", async () => {
  await using dsh = await boot(talker(reviewer()));
  const chat = await session(dsh, {
    ".dsh/workflows/outer.js": `return workflow("inner", args)`,
    ".dsh/workflows/inner.js": "return `inner got ${args}`",
  });
  await chat.run("outer the words");
  await chat.run("save again");
  await chat.run("again");
  expect(dsh.model.roots.at(-1).last).toContain("inner got the words");

  await chat.command("/ultracode ultra");
  await chat.run("review");
  const atUltra = findersOf(dsh).length;
  await chat.run("save deep");
  await chat.command("/ultracode off");
  await chat.run("deep only the parser");

  const later = findersOf(dsh).slice(atUltra);
  expect([later.length, atUltra > 8]).toEqual([atUltra, true]);
  expect(later[0].brief).toContain("only the parser");
}, 60_000);

/** A session on a branch that adds two files. */
async function onBranch(dsh) {
  const chat = await session(dsh, {});
  commitBranch(chat.cwd, {}, { "src/a.js": "leak();\n", "lib/b.js": "leak();\n" });
  return chat;
}

test.each([
  ["", "Saved"],
  ["--fail-on high", "--fail-on and --out are left out"],
])("a review that was saved with its options and %j reads the same again", async (gate, told) => {
  await using dsh = await boot(talker(reviewer()));
  const chat = await onBranch(dsh);
  await chat.run(`review --base main --path src --angle "lost cents" --fresh ${gate} mind the totals`);
  expect((await chat.run("save money")).text).toContain(told);

  await chat.run("money");

  const asked = {
    files: ["src/a.js"],
    angle: "lost cents",
    brief: expect.stringContaining("mind the totals"),
  };
  expect(findersOf(dsh)).toMatchObject([asked, asked]);
});

test("the script in the banner reviews the branch, and no agent works out its scope", async () => {
  await using dsh = await boot((request) => {
    if (request.who !== "root") return reviewer()(request);
    const [script] = /return workflow\("review".*?\)/.exec(request.text);
    return request.step ? "Explained." : [workflow(script.replace("{", '{task: "Look for leaks.", '))];
  });
  const chat = await onBranch(dsh);

  await chat.say("/ultracode high review this branch for leaks");

  expect(findersOf(dsh)[0].files.toSorted()).toEqual(["lib/b.js", "src/a.js"]);
  expect(dsh.model.members.map((request) => jobIn(request).role)).not.toContain("scope");
});

test.each([
  ["mistypes the name", 'return workflow("reveiw", args)', "There are: review, fix."],
  ["mistypes the script", 'return workflow("review", args', "line 1: Unexpected token"],
  ["drops the arguments", 'return workflow("review")', 'Write `return workflow("review", args)`'],
])("a root that %s pays for nothing, is told why, and its next try counts", async (_, script, told) => {
  const lines = [script, 'await workflow("review", args)'].map((text) => [
    workflow(text, { paths: ["src"] }),
  ]);
  const member = reviewer({ find: findLines(/leak/) });
  await using dsh = await boot((request) =>
    request.who === "root" ? (lines.shift() ?? "Explained.") : member(request),
  );
  const chat = await onBranch(dsh);

  await chat.say("/ultracode high review src");

  expect(order(dsh).slice(0, 2)).toEqual(["root", "root"]);
  expect(dsh.model.roots[1].last).toContain(told);
  // The second script has no `return`.
  expect(dsh.model.roots[2].last).toContain("Wrong: leak();");
  expect(chat.view("ultracodeRun")).toMatchObject({
    complete: true,
    findings: { items: [{ file: "src/a.js" }] },
  });
});

/** A session whose `pair` has finished `a`, and failed `b` once. */
async function halfDone(dsh) {
  const chat = await session(dsh, { ".dsh/workflows/pair.js": PAIR, "notes.txt": "one" });
  await chat.run("pair");
  return chat;
}
const failsOnce = (seen = new Set()) =>
  talker(({ who }) => (who === "b" && !seen.has(who) && seen.add(who) ? failure(400) : undefined));

test.each([
  ["keep", ["b", "root"]],
  ["fresh", ["a", "b", "root"]],
])("a resume that would pay again starts nothing, and resume %s goes on", async (choice, requests) => {
  const prices = { small: { cached: 1, fresh: 1_000, output: 1_000 } };
  await using dsh = await boot(failsOnce(), { config: { prices } });
  const chat = await halfDone(dsh);
  writeFiles(chat.cwd, { "notes.txt": "two" });

  expect(await chat.run("resume")).toEqual({
    kind: "error",
    text: expect.stringMatching(
      /1 finished result .*about \$0\.11.*notes\.txt[^]*resume keep[^]*resume fresh/,
    ),
  });
  expect(order(dsh)).toEqual(["a", "b", "root"]);

  await chat.run(`resume ${choice}`);
  expect([order(dsh).slice(3), chat.view("ultracodeRun").complete]).toEqual([requests, true]);
});

test("a resume asks first when another model has been picked", async () => {
  await using dsh = await boot(failsOnce());
  const chat = await halfDone(dsh);
  dsh.selection.current = { provider: "scripted", model: "big" };

  expect((await chat.run("resume")).text).toContain("The model was small, and is now big.");
  expect(order(dsh)).toEqual(["a", "b", "root"]);
});

test("a resume whose results go stale while it waits for its turn starts nothing, and can be typed again", async () => {
  const busy = gate();
  const answer = failsOnce();
  await using dsh = await boot((request) =>
    request.last.includes("Hold on") ? busy.after("Yes.") : answer(request),
  );
  const chat = await halfDone(dsh);
  chat.queue("Hold on.");
  await until(() => dsh.model.roots.length === 2);
  await chat.command("/ultracode-run resume");
  writeFiles(chat.cwd, { "notes.txt": "two" });
  busy.open();
  await chat.rest();
  expect(dsh.model.roots[2].last).toMatch(/could not be run[^]*notes\.txt/);

  await chat.run("resume keep");

  expect(order(dsh).slice(5)).toEqual(["b", "root"]);
  expect(chat.view("ultracodeRun")).toMatchObject({ complete: true, run: { number: 2 } });
});

test("the resume of a review never asks", async () => {
  let isBroken = true;
  const find = ({ angle }) => (isBroken && angle.startsWith("each line") ? null : []);
  await using dsh = await boot(talker(reviewer({ find })));
  const chat = await session(dsh);
  await chat.run("review");
  writeFiles(chat.cwd, { "notes.txt": "two" });
  isBroken = false;

  expect(await chat.run("resume")).toEqual({ kind: "success", text: "Resuming review." });
  expect(chat.view("ultracodeRun").complete).toBe(true);
});

test("where only the root's answer is missing, resume asks for that and runs no agent", async () => {
  await using dsh = await boot((request) =>
    request.who === "root" && request.step === 0 ? failure(402) : talker()(request),
  );
  const chat = await session(dsh);
  await chat.run("pair");
  expect(chat.view("ultracodeRun").complete).toBe(false);

  expect((await chat.run("resume")).text).toContain("Only the answer was missing");

  expect([order(dsh), chat.view("ultracodeRun").complete]).toEqual([["a", "b", "root", "root"], true]);
  expect(dsh.model.roots[1].text).toContain(resultOf("b"));
  expect((await chat.run("resume")).text).toBe("This session has no incomplete run.");
});

test.each([
  [`await workflow("review")`, 1],
  [`await workflow("review"); throw new Error("oops")`, 1],
  [`return { ...(await workflow("review")), mine: true }`, 1],
  [`await workflow("review", "first"); return workflow("review", "second")`, 2],
])("a review is reported when its script is %s", async (script, reviews) => {
  const find = () => [{ file: "a.js", line: 1, severity: "high", claim: "It leaks." }];
  await using dsh = await boot(talker(reviewer({ find })));
  const chat = await session(dsh, { ".dsh/workflows/mine.js": script, "a.js": "leak();\n" });

  await chat.run("mine");

  const { run, findings } = chat.view("ultracodeRun");
  const read = (file) => readFileSync(join(run.folder, file), "utf8");
  expect(findings.counts.confirmed).toBe(reviews);
  expect(JSON.parse(read("report.json")).workflows.at(-1)).toMatchObject({
    name: "review",
    calledBy: "mine",
    value: { confirmed: [{ claim: "It leaks." }] },
  });
  expect(read("report.md")).toContain("It leaks");
  expect(dsh.model.roots[0].last).toMatch(/built-in review, whose result was:\n.*It leaks/);
});

test("resume takes up the script that can get further, and not a later one that cannot", async () => {
  const lines = [[workflow(PAIR)], [workflow("return null.length")]];
  const members = failsOnce();
  await using dsh = await boot((request) => (request.who === "root" && lines.shift()) || members(request));
  const chat = await session(dsh);
  await chat.say("/ultracode high go");

  await chat.run("resume");

  expect(dsh.model.members.map(({ who }) => who)).toEqual(["a", "b", "b"]);
  expect(dsh.model.roots.at(-1).last).toContain(resultOf("b"));
});

test("money is kept back for the answer of a root with a long history", async () => {
  const prices = { small: { cached: 100, fresh: 100, output: 100 } };
  const usage = ({ who }) => ({ fresh: 0, cached: who === "root" ? 10_000 : 5_000, output: 10 });
  await using dsh = await boot((request) => ({ text: talker()(request), usage: usage(request) }), {
    config: { prices, maxRunCost: 5, maxConcurrentWorkflowAgents: 1 },
  });
  const script = `for (let n = 0; n < 12; n++) await agent("task " + n)`;
  const chat = await session(dsh, { ".dsh/workflows/many.js": script });
  await chat.say("word ".repeat(8_000));

  await chat.run("many");

  const { cost, limits } = chat.view("ultracodeRun").run;
  expect([limits, dsh.model.roots.length]).toEqual([[{ code: "maxRunCost" }], 2]);
  expect(cost.amount).toBeLessThanOrEqual(5);
});

test("money is kept back for the answer in a session's first turn too", async () => {
  const prices = { small: { cached: 100, fresh: 100, output: 100 } };
  const usage = { fresh: 7_000, cached: 0, output: 10 };
  await using dsh = await boot((request) => ({ text: talker()(request), usage }), {
    config: { prices, maxRunCost: 5, maxConcurrentWorkflowAgents: 1 },
  });
  const script = `for (let n = 0; n < 12; n++) await agent("task " + n)`;
  const chat = await session(dsh, { ".dsh/workflows/many.js": script });

  await chat.run("many");

  const { cost, limits } = chat.view("ultracodeRun").run;
  expect([limits, dsh.model.roots.length]).toEqual([[{ code: "maxRunCost" }], 1]);
  expect(cost.amount).toBeLessThanOrEqual(5);
});
