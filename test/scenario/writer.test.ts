import { once } from "node:events";
import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, textTool, until } from "../support/scenario/dsh.ts";
import { followup, gate, play, program, read, spawn, wait, workflow } from "../../scripts/support/cast.ts";

const write = (path) => ["write", { path }];
const writer = ({ who, step }) => (step % 2 ? "tried" : [write(who)]);
const prefixOf = ({ options }) => JSON.stringify([options.system, options.tools]);

onEveryHost((boot) => {
  test("children and grandchildren read but cannot write, and the root can", async () => {
    const member = ({ who, step }) =>
      step ? "tried" : [read(), write(who), ...(who === "a" ? [spawn("x"), wait()] : [])];
    await using dsh = await boot(play([[spawn("a"), wait()], [write("root")]], member));
    await dsh.ultra();

    expect(dsh.written).toEqual(["root"]);
    for (const who of ["a", "a/x"])
      expect(dsh.model.of(who)[1].last).toMatch(/^contents\n.*read-only and may not call write.*main agent/);
  });

  test("other ways to delegate are hidden and refused in the whole tree", async () => {
    const others = [["subagent", { description: "x", prompt: "x" }], workflow("return agent('x')")];
    await using dsh = await boot(
      play([[...others, spawn("a"), wait()]], ({ step }) => (step ? "tried" : others)),
      { config: { singleWriter: false } },
    );
    await dsh.ultra();

    for (const who of ["root", "a"]) {
      const { tools, last, options } = dsh.model.of(who)[1];
      expect(tools.filter((name) => ["subagent", "workflow"].includes(name))).toEqual([]);
      expect(last).toMatch(/subagent is not available[^]*workflow is not available/);
      expect(options.system).not.toMatch(/workflow|subagent/);
    }
    expect(dsh.model.members).toHaveLength(2);
  });

  test("the root and its children, forked or not, send the same system text and tools", async () => {
    await using dsh = await boot(play(["hi", [spawn("a"), spawn("b", { fork_turns: "all" }), wait()]]));
    await dsh.ultra();
    await dsh.say("go");
    expect(new Set(dsh.model.requests.map(prefixOf)).size).toBe(1);
  });

  test("plan mode makes every member read-only, whatever the setting, and that ends with it", async () => {
    await using dsh = await boot(
      play(["hi", [spawn("a", { fork_turns: "all" }), wait()], "planned", [followup("a"), wait()]], writer),
      {
        config: { singleWriter: false },
      },
    );
    await dsh.command("/plan");
    await dsh.ultra();
    await dsh.say("plan it");
    expect(dsh.written).toEqual([]);
    await dsh.command("/plan off");
    await dsh.say("do it");
    expect(dsh.written).toEqual(["a"]);
  });
});

test("a fork made in plan mode does not keep the plan instructions", async () => {
  await using dsh = await bootRc8(play(["hi", [spawn("a", { fork_turns: "all" }), wait()]]));
  await dsh.command("/plan");
  await dsh.ultra();
  await dsh.say("plan it");
  expect(["root", "a"].map((who) => dsh.model.of(who).at(-1).options.system.includes("plan mode"))).toEqual([
    true,
    false,
  ]);
});

test("workflow agents write under a level, but not in plan mode, which holds as soon as it is typed", async () => {
  const planning = gate();
  await using dsh = await bootRc8(
    play([[workflow("await agent('one'); await agent('two')")]], ({ text, step }) => {
      if (step) return "tried";
      return text.includes("one") ? [write("one")] : planning.after([write("two")]);
    }),
  );
  await dsh.command("/ultracode high");
  dsh.queue("migrate");
  await until(() => dsh.model.members.length === 3);
  await dsh.command("/plan");
  planning.open();
  await dsh.rest();
  expect(dsh.written).toEqual(["one"]);
});

test("the root is told once, in the same turn, when plan mode changes what it can give a child", async () => {
  const planning = gate();
  await using dsh = await bootRc8(play([[read()], () => planning.after([read()]), [read()]]), {
    config: { singleWriter: false },
  });
  await dsh.command("/ultra Look around.");
  await until(() => dsh.model.roots.length === 2);
  await dsh.command("/plan");
  planning.open();
  await dsh.rest();

  const offers = dsh.model.roots.map(({ news }) => /You cannot give.*plan mode/.test(news.join("\n")));
  expect(offers).toEqual([false, false, true, false]);
});

test("a workflow agent cannot start subagents that the run would not count", async () => {
  await using dsh = await bootRc8(
    play([[workflow("return agent('x')")]], ({ step }) =>
      step ? "tried" : [["subagent", { description: "x", prompt: "x" }]],
    ),
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.members.map(({ last }) => last.includes("subagent is not available in this run"))).toEqual(
    [false, true],
  );
});

test("an unknown tool is refused until it is allowed, and the deny list wins", async () => {
  const before = (ctx) =>
    ["lookup", "deploy"].forEach((name) => ctx.tools.register(textTool(name, () => `${name} ran`)));
  const member = ({ step }) => (step ? "tried" : [["lookup", {}], ["deploy", {}], read()]);
  const results = async (config) => {
    await using dsh = await bootRc8(play([[spawn("a"), wait()]], member), { before, config });
    await dsh.ultra();
    return dsh.model.of("a")[1].news.map((text) => !text.startsWith("Error"));
  };
  expect(await results({})).toEqual([false, false, true]);
  expect(
    await results({ childAllowTools: ["lookup", "deploy"], childDenyTools: ["deploy", "read"] }),
  ).toEqual([true, false, false]);
  expect(await results({ singleWriter: false, childDenyTools: ["deploy"] })).toEqual([true, false, true]);
});

test("a granted shell runs only in the foreground and read-only, and only if DSH confines it", async () => {
  const before = (ctx) => {
    const mode = (_, { agent }) => `ran ${ctx.sandboxPolicy.resolve({ session: agent.session }).mode}`;
    ctx.tools.register({
      ...textTool("bash", mode),
      parameters: { type: "object", properties: { sandbox_permissions: { type: "string" } } },
    });
    ctx.tools.register(textTool("pwsh", mode));
  };
  const calls = [
    ["bash", {}],
    ["bash", { run_in_background: true }],
    ["bash", { sandbox_permissions: "workspace-write" }],
    ["pwsh", {}],
  ];
  await using dsh = await bootRc8(
    play([[spawn("a"), wait()], "planned", [followup("a"), wait()]], ({ step }) =>
      step % 2 ? "tried" : calls,
    ),
    {
      before,
      config: { childAllowTools: ["bash", "pwsh"], singleWriter: false },
    },
  );
  await dsh.command("/plan");
  await dsh.ultra();
  await dsh.command("/plan off");
  await dsh.say("go");

  const [, planning, , free] = dsh.model.of("a");
  expect(planning.last).toMatch(
    /^ran read-only\n.*only in the foreground.*\n.*only in the foreground.*\n.*cannot hold pwsh/,
  );
  expect(free.news[0]).toBe("ran danger-full-access");
});

test("a child that is woken after /ultra off is still read-only", async () => {
  const wake = () => [dsh.native("send_message", dsh.row("a").id, { message: "write" })];
  await using dsh = await bootRc8(play([[spawn("a"), wait()], "done", wake], writer));
  await dsh.ultra();
  await dsh.command("/ultra off");
  await dsh.say("wake it");
  expect([dsh.model.of("a").length, dsh.written]).toEqual([4, []]);
});

test("in code mode a child's program can neither call a writer nor reach Node, and shares the root's prefix", async () => {
  const programs = [
    `await tools.write({ path: "a" })`,
    `const fs = await import("node:fs")`,
    `return [await tools.read({}), "process.env import("]`,
  ];
  await using dsh = await bootRc8(
    play(
      [[program(`await tools.spawn_agent({ task_name: "a", message: "x" }); await tools.wait_agent({})`)]],
      ({ step }) => (step ? "tried" : programs.map(program)),
    ),
    { code: true },
  );
  await dsh.ultra();

  const [refused, stopped, ran] = dsh.model.of("a")[1].news;
  expect([refused, stopped, ran]).toEqual([
    expect.stringContaining("may not call write"),
    expect.stringContaining("the name `import`"),
    expect.stringContaining("contents"),
  ]);
  expect(dsh.written).toEqual([]);
  expect(new Set(dsh.model.requests.map(prefixOf)).size).toBe(1);
});

/** A shell that DSH confines. It answers with its sandbox's mode, or with what `run` gives. */
const sandboxedBash = (run) => (ctx) =>
  ctx.tools.register({
    ...textTool(
      "bash",
      (_, { agent, signal }) => run?.(signal) ?? ctx.sandboxPolicy.resolve({ session: agent.session }).mode,
    ),
    parameters: { type: "object", properties: { sandbox_permissions: { type: "string" } } },
  });

test("a crash during a shell call in plan mode does not leave the child read-only", async () => {
  const called = Promise.withResolvers();
  const member = ({ step }) => (step ? "tried" : [["bash", {}]]);
  await using first = await bootRc8(play([[spawn("a"), wait()]], member), {
    before: sandboxedBash((signal) => (called.resolve(), once(signal, "abort"))),
    config: { childAllowTools: ["bash"], singleWriter: false },
  });
  await first.command("/plan");
  await first.command("/ultra plan it");
  await called.promise;

  await using dsh = await first.crash(play([[followup("a"), wait()]], member), { before: sandboxedBash() });
  await dsh.command("/plan off");
  await dsh.say("go");
  expect(dsh.model.of("a")[1].results).toEqual(["danger-full-access"]);
});

test("access that cannot be given is refused with the reason, and starts nothing", async () => {
  const refusals = async (levels, options) => {
    await using dsh = await bootRc8(play([levels.map((access) => spawn(access, { access }))]), options);
    await dsh.ultra();
    expect(dsh.model.members).toEqual([]);
    return dsh.model.of("root")[1].results.map((text) => /because (.*?)\. Ask for/.exec(text)?.[1]);
  };
  expect(await refusals(["shell", "copy", "shared"])).toEqual([
    "this session has no shell",
    "DSH does not confine this preset's file tools",
    "only the root writes in the checkout (singleWriter)",
  ]);
  const config = { childDenyTools: ["bash", "pwsh"] };
  expect(await refusals(["shell"], { before: sandboxedBash(), config })).toEqual([
    "childDenyTools forbids the shell",
  ]);
  const before = (ctx) => {
    sandboxedBash()(ctx);
    ctx.provide("sandbox", { confine: () => Promise.reject(new Error("no backend")) });
  };
  expect(await refusals(["shell"], { before })).toEqual(["DSH has no working sandbox on this machine"]);
});

test("no member has more than its parent, also with singleWriter off", async () => {
  const parent = [spawn("more", { access: "shared" }), spawn("x"), wait()];
  await using dsh = await bootRc8(
    play([[spawn("a", { access: " Shell " }), wait()]], (request) =>
      request.who === "a" ? [parent][request.step] : writer(request),
    ),
    { before: sandboxedBash(), config: { singleWriter: false } },
  );
  await dsh.ultra();
  expect(dsh.model.of("a")[1].results[0]).toContain("no agent has more than its parent, which has shell");
  expect([dsh.row("a").access, dsh.row("a/x").access, dsh.written]).toEqual(["shell", "read", []]);
});

test("childDenyTools takes the shell from workflow agents under a level too, and from the script's choice", async () => {
  const script = `await agent("x"); return [workflow.access, await agent("y", { access: "shell" }).catch((error) => error.message)]`;
  await using dsh = await bootRc8(
    play([[workflow(script)]], ({ step }) => (step ? "tried" : [["bash", {}]])),
    { before: sandboxedBash(), config: { childDenyTools: ["bash", "pwsh"] } },
  );
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.members.map(({ results }) => results)).toEqual([
    [],
    [expect.stringContaining("bash is denied")],
  ]);
  expect(dsh.model.of("root")[1].last).toMatch(/\["read","shared"\].*childDenyTools forbids the shell/);
});
