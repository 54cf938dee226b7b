import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  count,
  failure,
  HANG,
  names,
  play,
  read,
  resultOf,
  resultsIn,
  structured,
  taskFor,
  workflow,
} from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { labelled, valueIn } from "../support/e2e/workflows.ts";
import { boot, onEveryHost, until } from "../support/scenario/dsh.ts";
import { LATER } from "../support/scenario/shims.ts";

/** A session under a level, in a workspace that does not hold DSH's own logs. */
async function session(dsh, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "workflow-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  const chat = await dsh.open({ meta: { cwd } });
  await chat.command("/ultracode high");
  return { ...chat, cwd };
}

const lastOf = (dsh) => dsh.model.roots.at(-1);
const reportOf = (chat) =>
  JSON.parse(readFileSync(join(chat.view("ultracodeRun").run.folder, "report.json"), "utf8"));

onEveryHost((boot) => {
  test("agents run on the script's model, else childModel, else the caller's model and effort", async () => {
    const call = workflow(
      `await agent("${taskFor("own")}", { model: "simple" }); await agent("${taskFor("plain")}")`,
    );
    const routes = async (config) => {
      await using dsh = await boot(play([[call]]), { config });
      dsh.selection.current = { provider: "scripted", model: "picked", reasoningEffort: "max" };
      await dsh.command("/ultracode high");
      await dsh.say("go");
      return dsh.model.members.map(({ model }) => model);
    };

    expect(await routes({})).toEqual(["simple", "picked"]);
    expect(await routes({ childModel: "cheap" })).toEqual(["simple", "cheap"]);
  });

  test("a silent agent is cut, and the time that another spends in the queue does not count", async () => {
    const config = { maxWaitMs: 1_500, maxConcurrentWorkflowAgents: 1 };
    await using dsh = await boot(
      play([[labelled(["silent", "next"])]], ({ who }) => (who === "silent" ? HANG : undefined)),
      { config },
    );
    const chat = await session(dsh);

    await chat.say("go");

    expect(valueIn(lastOf(dsh))).toEqual([null, resultOf("next")]);
    expect(chat.row("silent")).toMatchObject({ state: "cut", cause: { code: "maxWaitMs" } });
  });

  test("agents past the limit never get a session, and a later turn runs only those", async () => {
    const call = [labelled(names(5))];
    await using dsh = await boot(play([call, "done", call]), { config: { maxWorkflowAgents: 3 } });
    const created = [];
    const chat = await session(dsh);
    dsh.ctx.on("agent/created", ({ agent }) => void created.push(agent.id));

    await chat.say("go");
    expect(created).toHaveLength(3);
    expect(chat.row("c5")).toMatchObject({ state: "cut", absent: true });
    await chat.say("go on");

    expect(created).toHaveLength(5);
    expect(reportOf(chat).complete).toBe(true);
    expect(chat.view("ultracodeRun").members.map(({ reused }) => reused === true)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test.for(["close", "unload"])("%s in mid-run ends the script and all of its agents", async (how) => {
    await using dsh = await boot(play([[labelled(names(20))]], () => HANG));
    const chat = await session(dsh);
    chat.queue("go");
    await until(() => dsh.model.members.length >= 8);

    await (how === "close" ? chat.close() : dsh.unload());
    await dsh.rest();

    expect(dsh.model.inFlight.size).toBe(0);
    expect(dsh.model.members.length).toBeLessThanOrEqual(16);
    expect(dsh.model.roots).toHaveLength(1);
  });
});

test("agents that all run workflows of their own cannot fill DSH's pool and wait for ever", async () => {
  const script = play([[labelled(names(3))]], ({ who, step }) =>
    who.startsWith("c") && step === 0 ? [labelled([`inner_${who}`])] : undefined,
  );
  await using dsh = await boot(script, { host: LATER, pool: 3 });
  const chat = await session(dsh);

  await chat.say("go");

  expect(valueIn(lastOf(dsh))).toEqual(names(3).map(resultOf));
  expect(dsh.model.members.some(({ who }) => who.startsWith("inner"))).toBe(true);
});

test.each([
  [{}, 0],
  [{ maxConcurrentWorkflowAgents: 5 }, 1],
])("with the settings %j, a workflow wider than DSH's pool names it %i times", async (config, times) => {
  await using dsh = await boot(play([[labelled(names(5))]]), { host: LATER, pool: 3, config });
  await (await session(dsh)).say("go");
  expect(dsh.model.of("root").at(-1).last.split("maxActiveSubagents")).toHaveLength(times + 1);
});

test("what a cut agent hands back reaches the script, marked as partial, and is not reused", async () => {
  const script = `return parallel([() => agent("${taskFor("text")}"), () => agent.settled("${taskFor("typed")}", { schema: { type: "object" } })])`;
  const member = ({ who, step }) =>
    step % 3 < 2 ? [read()] : who === "text" ? "half" : [structured({ half: true })];
  await using dsh = await boot(play([[workflow(script)], [workflow(script)]], member), {
    config: { maxAgentSteps: 2 },
  });

  await (await session(dsh)).say("go");

  expect(valueIn(lastOf(dsh))).toMatchObject(["half", { outcome: "cut", value: { half: true } }]);
  expect(lastOf(dsh).last).toContain("Those results are partial");
  expect(dsh.model.members).toHaveLength(12);
});

test("a script's error leads the answer, its other agents are stopped, and its results are kept", async () => {
  const script = `agent("${taskFor("slow")}", { label: "slow" });\nawait agent("${taskFor("a")}");\nthrow new Error("boom")`;
  await using dsh = await boot(play([[workflow(script)]], ({ who }) => (who === "slow" ? HANG : undefined)));
  const chat = await session(dsh);

  await chat.say("go");

  expect(lastOf(dsh).last).toMatch(/^Error: workflow "test" failed: Error: boom \(test, line 3\)/);
  expect(resultsIn(lastOf(dsh))).toEqual(["a"]);
  expect(chat.row("slow").state).toBe("stopped");
  expect(reportOf(chat).complete).toBe(false);
});

test("a script that does not parse makes the run incomplete", async () => {
  await using dsh = await boot(play([[workflow("const = 1")]]));
  const chat = await session(dsh);

  await chat.say("go");

  expect(await chat.status()).toContain("line 1: Unexpected token");
  expect(reportOf(chat).complete).toBe(false);
});

test("a resumed script keeps its args and its level, may nest, and stays the last script", async () => {
  const first = workflow(`return workflow({ scriptPath: "flows/inner.js" }, args)`, { word: "x" });
  const resume = [workflow("return workflow({ resume: true })")];
  let failures = 2;
  const member = ({ who }) => (who === "b" && failures-- > 0 ? failure(400) : undefined);
  await using dsh = await boot(play([[first], "done", resume, resume], member));
  const inner = `return [args.word, workflow.level, await agent("${taskFor("a")}"), await agent("${taskFor("b")}")]`;
  const chat = await session(dsh, { "flows/inner.js": inner });

  await chat.say("go");
  await chat.command("/ultracode ultra");
  await chat.say("go on");

  expect(valueIn(lastOf(dsh))).toEqual(["x", "high", resultOf("a"), resultOf("b")]);
  expect(dsh.model.members.map(({ who }) => who)).toEqual(["a", "b", "b", "b"]);
  await chat.command("/ultracode-run save kept");
  expect(readFileSync(join(chat.cwd, ".dsh/workflows/kept.js"), "utf8")).toContain("flows/inner.js");
});

test("a saved workflow that /ultracode-run starts may call another, also when it is resumed", async () => {
  const member = ({ who }) => (who === "b" && dsh.model.of("b").length === 1 ? failure(400) : undefined);
  await using dsh = await boot(play([], member));
  const chat = await session(dsh, {
    ".dsh/workflows/outer.js": `return workflow("inner")`,
    ".dsh/workflows/inner.js": `return [await agent("${taskFor("a")}"), await agent("${taskFor("b")}"), await workflow("outer").catch(String)]`,
  });

  for (const name of ["outer", "resume"]) {
    await chat.command(`/ultracode-run ${name}`);
    await chat.rest();
  }

  expect(reportOf(chat).workflows[0].value).toEqual([
    resultOf("a"),
    resultOf("b"),
    expect.stringContaining("one level deep"),
  ]);
  expect(dsh.model.members.map(({ who }) => who)).toEqual(["a", "b", "b"]);
});

test("an agent that plan mode kept from writing is sent no tool that writes, and is run again afterwards", async () => {
  const script = `await agent("${taskFor("writer")}"); await agent("${taskFor("reader")}", { access: "read" }); throw 1`;
  await using dsh = await boot(play([[workflow(script)], "planned", [workflow(script)]]));
  const chat = await session(dsh);

  await chat.command("/plan");
  await chat.say("plan it");
  await chat.command("/plan off");
  await chat.say("do it");

  expect(dsh.model.of("writer").map(({ tools }) => tools.includes("write"))).toEqual([false, true]);
  expect(dsh.model.of("reader")).toHaveLength(1);
});

test("an edit that the person makes while agents only read counts as a change", async () => {
  const call = [workflow(`await agent("${taskFor("a")}"); await agent("${taskFor("b")}")`)];
  await using dsh = await boot(
    play([call, call], ({ who }) => (who === "b" && dsh.model.of("b").length === 1 ? HANG : undefined)),
  );
  const chat = await session(dsh, { "a.txt": "a" });
  chat.queue("go");
  const journal = () => readFileSync(join(chat.view("ultracodeRun").run.folder, "resume/1.jsonl"), "utf8");
  await until(() => dsh.model.of("b").length > 0 && journal().includes('"base"'));

  writeFileSync(join(chat.cwd, "a.txt"), "b");
  chat.stop();
  await chat.rest();
  await chat.say("go on");

  expect(dsh.model.of("a")).toHaveLength(2);
});

test("with a run folder that cannot be written, a workflow still runs and resumes", async () => {
  const call = [labelled(["a", "b"])];
  const member = ({ who }) => (who === "b" && dsh.model.of("b").length === 1 ? failure(400) : undefined);
  await using dsh = await boot(play([call, call], member), {
    config: { runsDir: join(import.meta.filename, "runs") },
  });

  await (await session(dsh)).say("go");

  expect(valueIn(lastOf(dsh))).toEqual(["a", "b"].map(resultOf));
  expect(dsh.model.of("a")).toHaveLength(1);
  expect(lastOf(dsh).last).toContain("could not be written");
});

test("an unknown name lists the known ones, and a broken file gives its line", async () => {
  const calls = ["nothing", "broken"].map((name) => [workflow(`return workflow("${name}")`)]);
  await using dsh = await boot(play(calls));

  await (
    await session(dsh, {
      ".dsh/workflows/broken.js": "\n\nlet = = 1",
      ".dsh/workflows/review.js": "return 1",
    })
  ).say("go");

  expect(dsh.model.roots[1].last).toContain("There are: review, fix, broken.");
  expect(lastOf(dsh).last).toMatch(/broken\.js cannot be run: line 3: Unexpected token/);
});

test("labels and errors that are cut inside an emoji stay well-formed, and a throw that became null is told", async () => {
  const script = `return parallel([() => agent("x", { label: "a".repeat(78) + "😀😀" }), ...[1, 2].map(() => () => { throw "b".repeat(999) + "😀" })])`;
  await using dsh = await boot(play([[workflow(script)]], () => failure(400)));

  await (await session(dsh)).say("go");

  expect(lastOf(dsh).text.isWellFormed()).toBe(true);
  expect(count(lastOf(dsh).last, "2 items of parallel() or pipeline() threw")).toBe(1);
});
