import { readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import {
  gate,
  HANG,
  LOOK,
  names,
  play,
  resultOf,
  resultsIn,
  structured,
  taskFor,
  workflow,
  write,
} from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY, type RunView } from "../../src/host/protocol.ts";
import { storedLog } from "../support/e2e/disk.ts";
import { asProgram } from "../support/e2e/requests.ts";
import { openStage, type Scene, sharedStage } from "../support/e2e/stage.ts";
import { callIn, labelled, newFolder, PRESETS, setLevel, valueIn } from "../support/e2e/workflows.ts";
import { folderOf, pathsIn } from "../support/run-folder.ts";

const start = sharedStage({ config: { maxWorkflowAgents: 300 } });
const projects = newFolder(tmpdir());
afterAll(() => rmSync(projects, { recursive: true }));

const viewOf = async (scene: Scene) => (await scene.dsh.view<RunView>(scene.session, RUN_KEY))!;

describe.for(PRESETS)("in the %s preset", (preset) => {
  test("agents run as wide as the host allows, and the rest queue with no session", async () => {
    const held = gate();
    const scene = await start(
      play([callIn(preset, labelled(names(20)))], () => held.after()),
      { preset },
    );
    await setLevel(scene);
    const width = scene.dsh.isOld ? 16 : 8;

    const ending = scene.say();
    await scene.asked(...names(width));
    await scene.reaches({ [`c${width}`]: "running", [`c${width + 1}`]: "queued", c20: "queued" });
    const absent = async () => (await viewOf(scene)).members.filter((row) => row.absent);
    await expect.poll(absent, { timeout: 60_000 }).toHaveLength(20 - width);
    held.open();
    const last = await ending;

    expect(scene.peak).toBe(width);
    expect(resultsIn(last)).toEqual(names(20).sort());
    expect(last.last, "the default width is nobody's wish").not.toContain("maxActiveSubagents");
    expect(Object.values(await scene.states())).toEqual(Array(20).fill("done"));
    expect((await viewOf(scene)).members).toHaveLength(20);
  });

  test("a script in Claude Code's dialect runs as it was saved", async () => {
    const workspace = newFolder(projects);
    const saved = `\uFEFF// Checks a thing.
export const meta = { name: "check", description: "Checks.", phases: [{ title: "Look" }] }
const schema = { type: "object", required: ["level"], properties: { level: { enum: ["low", "high"] }, n: { type: ["integer", "null"], minimum: 1 } } }
phase("Look")
log({ args })
const [typed, role, explorer, foreign, named] = await parallel([
  () => agent("${taskFor("typed")} " + args, { schema, effort: "low", label: undefined }),
  () => agent("${taskFor("role")}", { agentType: "checker" }),
  () => agent("${taskFor("explorer")}", { agentType: "Explore" }),
  () => agent("${taskFor("foreign")}", { model: "haiku", effort: "xhigh", agentType: "nobody" }),
  () => agent("${taskFor("named")}", { model: "haiku" }),
])
return { typed, role, args, total: budget.total, spentSome: budget.spent() > 0, gone: undefined, far: Infinity }
`;
    writeFiles(workspace, {
      ".claude/workflows/check.js": saved.replaceAll("\n", "\r\n"),
      ".claude/workflows/broken.js": "const = 1",
      ".claude/agents/checker.md":
        "---\ntools: Read, Glob, Edit\nmodel: deepseek-v4-pro\n---\nYou check things.\n",
    });
    const say = (line) => (preset === "code" ? asProgram(line) : line);
    const script = play(
      [callIn(preset, workflow(`return workflow("check", "the login")`))],
      ({ who, step }) => {
        if (who === "typed") return say([structured({ level: "high", n: step })]);
        if (step === 0 && ["role", "explorer"].includes(who)) return say([write(`${who}.txt`)]);
      },
    );
    const scene = await start(script, { preset, workspace });
    await setLevel(scene);

    const last = await scene.say();

    expect(valueIn(last)).toEqual({
      typed: { level: "high", n: 1 },
      role: resultOf("role"),
      args: "the login",
      total: 5_000_000,
      spentSome: true,
      far: null,
    });
    expect(scene.of("typed").map(({ effort }) => effort)).toEqual(["low", "low"]);
    expect(scene.of("typed")[0].wire).toContain("minimum");
    expect(scene.of("typed")[1].last).toContain("/n must be >= 1");
    expect(scene.of("role")[0].tools).not.toContain("subagent");
    expect(scene.of("role")[0]).toMatchObject({
      model: "deepseek-v4-pro",
      text: expect.stringContaining("You check things."),
    });
    expect(scene.of("role")[0].tools).not.toContain("bash");
    expect(readdirSync(workspace)).toEqual([".claude"]);
    expect(scene.of("foreign")[0]).toMatchObject({ model: last.model, effort: last.effort });
    for (const option of ['model "haiku"', 'effort "xhigh"', 'agentType "nobody"'])
      expect(last.last.split(option)).toHaveLength(2);
    expect((await viewOf(scene)).run?.workflows).toMatchObject([
      { state: "done", phases: ["Look"], log: '{"args":"the login"}' },
    ]);
  });

  test.for([
    ["loops", "for (;;);", "5 seconds"],
    ["waits for ever", "await new Promise(() => {})", "can never finish"],
    ["fills its memory", "for (const kept = []; ; ) kept.push(new ArrayBuffer(1e7))", "out of memory"],
    ["reaches for Node", "require('node:fs')", "no Node.js"],
  ])("a script that %s fails with the cause, and what it had is kept", async ([what, code, cause]) => {
    const call = workflow(`await agent("${taskFor("first")}", { label: "first" });\n${code}`);
    const scene = await start(play([callIn(preset, call)]), { preset });
    await setLevel(scene);

    const ending = scene.say();
    await scene.reaches({ first: "done" });
    // DSH answers while the script spins.
    if (what === "loops") expect((await viewOf(scene)).run?.workflows).toMatchObject([{ state: "running" }]);
    const last = await ending;

    expect(last.results[0]).toContain(cause);
    expect(resultsIn(last)).toEqual(["first"]);
    expect(await scene.command("/ultracode status")).toContain(cause);
  });
});

test("200 agents all finish, beside a stock subagent", async () => {
  const stock = [
    "subagent",
    { description: "aside", prompt: taskFor("stock"), run_in_background: true },
  ] as const;
  const scene = await start(
    play([[stock], [labelled(names(200))]], ({ who }) => (who === "stock" ? HANG : undefined)),
  );
  await setLevel(scene);

  await scene.dsh.prompt(scene.session, scene.goal);
  await until("the workflow's result", () => scene.roots.length > 2, 170_000);

  expect(valueIn(scene.roots[2])).toEqual(names(200).map(resultOf));
  expect(scene.of("stock")[0].closedAt).toBeUndefined();
  await scene.command("/ultracode-run stop");
});

test("a call may bring its meta in the script, and text as its args", async () => {
  const script = `export const meta = { name: "own", description: "Own." }\nreturn args`;
  const scene = await start(
    play([[["workflow", { script, args: "words" }]], [["workflow", { script: "\nconst = 1" }]]]),
  );
  await setLevel(scene);

  const last = await scene.say();

  expect(scene.roots[1].results[0]).toContain('workflow "own" completed');
  expect(valueIn(scene.roots[1])).toBe("words");
  expect(last.results[0]).toContain("line 2: Unexpected token");
});

test("an agent that answers in prose is reminded twice, five invalid results fail one, and their texts are kept", async () => {
  const script = `const schema = { type: "object", required: ["n"] };
    return parallel(args.agents.map(([label, task]) => () => agent(task, { label, schema })));`;
  const scene = await start(
    play([[labelled(["prose", "invalid", "late"], script)]], ({ who, step }) => {
      if (who === "invalid") return [structured({ wrong: `try ${step}` })];
      return who === "late" && step === 2 ? [structured({ n: 1 })] : `${who} text ${step}`;
    }),
  );
  await setLevel(scene);

  const last = await scene.say();

  expect(valueIn(last)).toEqual([null, null, { n: 1 }]);
  expect(["prose", "invalid", "late"].map((who) => scene.of(who).length)).toEqual([3, 5, 3]);
  expect(await scene.states()).toEqual({ prose: "failed", invalid: "failed", late: "done" });
  for (const text of ["prose text 0", "prose text 2", "try 4"]) expect(last.last).toContain(text);
});

test("agents with different schemas share the cache up to their last tool", async () => {
  const script = `for (const [label, task] of args.agents) await agent(task, { schema: { type: "object", required: [label] } });`;
  const scene = await start(play([[labelled(["a", "b"], script)]], ({ who }) => [structured({ [who]: 1 })]));
  await setLevel(scene);

  await scene.say();

  const [a, b] = scene.members;
  expect(b.tools.at(-1)).toBe("structured_output");
  expect([b.system, b.schemas.slice(0, -1)]).toEqual([a.system, a.schemas.slice(0, -1)]);
  expect(b.usage!.cached / (b.usage!.cached + b.usage!.fresh)).toBeGreaterThan(0.85);
});

test("the run has each agent's label and outcome, and the log has no event of DSH's workflow tool", async () => {
  const scene = await start(
    play([[labelled(["quick", "slow"])]], ({ who }) => (who === "slow" ? HANG : undefined)),
  );
  await setLevel(scene);
  await scene.dsh.prompt(scene.session, scene.goal);
  await scene.asked("slow");
  await scene.reaches({ quick: "done" });

  await scene.dsh.cancel(scene.session);
  await scene.idle();

  await scene.reaches({ quick: "done", slow: "stopped" });
  expect((await viewOf(scene)).members.map(({ name, id }) => [name, id])).toEqual(
    ["quick", "slow"].map((who) => [who, scene.of(who)[0].sessionId]),
  );
  const types = (await scene.dsh.events(scene.session)).map(({ type }) => type);
  expect(types.filter((type) => type.startsWith("tool-workflow/"))).toEqual([]);
  await expect
    .poll(() => storedLog(scene.dsh, scene.of("slow")[0].sessionId), { timeout: 30_000 })
    .toContain('"label":"slow"');
});

test("with no level the tool is DSH's own, and a level changes neither the system text nor the tools", async () => {
  const call = [workflow(`return [typeof budget, await agent("${taskFor("a")}")]`)];
  const scene = await start(play([call, "done", call]));

  const stock = await scene.say();
  expect((await viewOf(scene)).run).toBeNull();
  await setLevel(scene);
  const ours = await scene.say();

  expect([valueIn(stock)[0], valueIn(ours)[0]]).toEqual(["undefined", "object"]);
  expect(ours.wire.startsWith(stock.wire)).toBe(true);
  expect([ours.system, ours.schemas]).toEqual([stock.system, stock.schemas]);
});

test("the run folder has the script, its arguments, each result and the whole return value", async () => {
  const scene = await start(play([[labelled(["a"])]], ({ step }) => (step === 0 ? LOOK : undefined)));
  await setLevel(scene);

  await scene.say();

  const { run, members } = await viewOf(scene);
  const read = (file: string) => readFileSync(join(run!.folder!, file), "utf8");
  expect(read(members[0].file!)).toBe(resultOf("a"));
  expect(read("workflows/1-test/script.js")).toContain("parallel(");
  expect(JSON.parse(read("report.json"))).toMatchObject({
    complete: true,
    workflows: [{ name: "test", value: [resultOf("a")] }],
  });
});

test("a person's question to an ended agent is answered", async () => {
  const scene = await start(
    play([[labelled(["a", "b"])]], ({ step }) => (step > 0 ? "Because." : undefined)),
  );
  await setLevel(scene);
  await scene.say();

  await scene.dsh.promptChild(scene.session, scene.of("a")[0].sessionId, "Why?");

  await expect
    .poll(async () => folderOf(await viewOf(scene)).resultOf("a"), { timeout: 60_000 })
    .toBe("Because.");
  await scene.reaches({ a: "done", b: "done" });
  expect(await scene.command("/ultracode status")).toContain("Last run: 2 done.");
  expect(scene.roots).toHaveLength(2);
});

test("the agents of DSH's own workflow are no part of a level's, also when both run at once", async () => {
  const [first, ours] = [gate(), gate()];
  const [, stock] = workflow(`await agent("${taskFor("first")}"); return agent("${taskFor("second")}")`);
  const held = ({ who }) => (who === "first" ? first.after() : who === "ours" ? ours.after() : undefined);
  const scene = await start(play([], held));
  // Only DSH 0.2 has background workflows. On the older host, DSH's runs to its end first.
  if (scene.dsh.isOld) first.open();
  scene.next([["workflow", { ...stock, ...(!scene.dsh.isOld && { run_in_background: true }) }]], "started");
  await scene.say();
  await setLevel(scene);
  scene.next([labelled(["ours"])]);

  const ending = scene.say();
  await scene.asked("ours");
  first.open();
  await until("DSH's second agent to be answered", () => scene.of("second")[0]?.status === 200);
  ours.open();
  await ending;

  expect(await scene.states()).toEqual({ ours: "done" });
});

test("a large return value is shortened by whole items under each heading, and the root can read all of it", async () => {
  const script = `const list = (name) => Array.from({ length: 40 }, (_, index) => name + index + " " + "x".repeat(830));
    return { confirmed: list("c"), refuted: list("r"), unchecked: list("u") }`;
  const scene = await start(
    play([[workflow(script)], ({ last }) => [["read", { file_path: pathsIn(last)[0], offset: 115 }]]]),
  );
  await setLevel(scene);

  const last = await scene.say();

  const shown = JSON.parse(scene.roots[1].results[0].split("Return value:\n")[1].split("\n")[0]);
  for (const heading of ["confirmed", "refuted", "unchecked"]) {
    const items = shown[heading].slice(0, -1);
    expect(items).toEqual(items.map((_, index) => `${heading[0]}${index} ${"x".repeat(830)}`));
    expect(shown[heading].at(-1)).toBe(`[${40 - items.length} of these 40 items left out]`);
  }
  expect(last.results[0]).toContain("u39 x");
});

test("after a Stop, 20 results of 3 kB reach the root whole, each with its task", async () => {
  const long = (who) => `${who} ${"x".repeat(3_000)} end.`;
  const scene = await start(
    play([[labelled([...names(20), "slow"])]], ({ who }) => (who === "slow" ? HANG : long(who))),
  );
  await setLevel(scene);
  await scene.dsh.prompt(scene.session, scene.goal);
  await scene.reaches(Object.fromEntries(names(20).map((name) => [name, "done"])));
  await scene.dsh.cancel(scene.session);
  await scene.idle();

  const { text } = await scene.say("What have you got?");

  for (const name of names(20)) expect(text).toContain(`${JSON.stringify(taskFor(name))}: "${long(name)}"`);
});

test("an agent whose stream opens and then says nothing is cut", async () => {
  await using stage = await openStage({ config: { maxWaitMs: 500 } });
  const scene = await stage.scene(play([[labelled(["silent"])]], () => HANG));
  await setLevel(scene);

  const last = await scene.say();

  expect(last.last).toMatch(/cut \(.*maxWaitMs.*\): silent/);
  await until("its request to close", () => scene.inFlight.size === 0);
});
