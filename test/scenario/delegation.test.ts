import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, until } from "../support/scenario/dsh.ts";
import { count, followup, gate, names, play, silence, spawn, wait } from "../../scripts/support/cast.ts";

onEveryHost((boot) => {
  test("twelve spawns and a wait cost the root two requests, three children at a time", async () => {
    const twelve = names(12);
    const full = gate();
    await using dsh = await boot(
      play([[...twelve.map((name) => spawn(name)), wait()]], ({ who }) => {
        if (dsh.model.inFlight.size === 3) full.open();
        return full.after(`result of ${who}.`);
      }),
    );
    await dsh.ultra();

    const [first, second, ...more] = dsh.model.of("root");
    expect(first.tools).toEqual(expect.arrayContaining(["spawn_agent", "followup_task", "wait_agent"]));
    expect(more).toEqual([]);
    expect(dsh.model.peak).toBe(3);
    expect(twelve.map((name) => count(second.text, `result of ${name}.`))).toEqual(twelve.map(() => 1));
    expect(second.last).toContain('"reason":"all_done"');
    expect(count(second.last, "run: 12 done.")).toBe(1);
    expect(Object.keys(dsh.states())).toEqual(twelve);
  });

  test("queued children start in order, and a parent that resumes goes before them", async () => {
    const allQueued = () =>
      until(() => dsh.row("d") && !dsh.row("d").absent && Object.keys(dsh.states()).length === 5);
    const member = async ({ who, step }) => {
      if (who === "a" && step === 0) return [spawn("x"), wait()];
      if (who === "a/x") return (later.open(), allQueued().then(() => "ok"));
      return until(() => who !== "b" || dsh.states().a === "queued").then(() => "ok");
    };
    const later = gate();
    await using dsh = await boot(
      play([[spawn("a")], () => later.after([spawn("b"), spawn("c"), spawn("d"), wait()])], member),
      {
        config: { maxConcurrentSubagents: 1 },
      },
    );
    await dsh.ultra();
    expect(dsh.model.members.map(({ who }) => who)).toEqual(["a", "a/x", "b", "a", "c", "d"]);
  });

  test("a root that answers without waiting is parked, and costs three requests", async () => {
    const answered = gate();
    await using dsh = await boot(
      play([names(12).map((name) => spawn(name)), () => (answered.open(), "they are on it")], ({ who }) =>
        answered.after(`result of ${who}.`),
      ),
    );
    await dsh.ultra();

    const requests = dsh.model.of("root");
    expect(requests).toHaveLength(3);
    expect(requests[2].last).toContain("give the combined answer");
    expect(requests[2].last).toContain("run: 12 done.");
    expect(count(requests[2].text, "result of c")).toBe(12);
  });

  test("a result that arrives while the root is answering does not step it", async () => {
    const [fast, slow] = [gate(), gate()];
    const answer = async () => {
      fast.open();
      await until(() => dsh.states().fast === "done");
      return "they are on it";
    };
    await using dsh = await boot(
      play([[spawn("fast"), spawn("slow")], answer], ({ who }) =>
        ({ fast, slow })[who].after(`result of ${who}.`),
      ),
    );
    await dsh.command("/ultra audit");
    await until(() => dsh.root.session.events.filter(({ type }) => type === "step/end").length === 2);
    slow.open();
    await dsh.rest();

    const requests = dsh.model.of("root");
    expect(requests).toHaveLength(3);
    expect([count(requests[2].text, "result of fast."), count(requests[2].text, "result of slow.")]).toEqual([
      1, 1,
    ]);
  });

  test("under a cap of 2, three children that each start three more all finish", async () => {
    const fanOut = [spawn("x"), spawn("y"), spawn("z"), wait()];
    await using dsh = await boot(
      play([fanOut], ({ who, step }) => (step === 0 && !who.includes("/") ? fanOut : `result of ${who}.`)),
      { config: { maxConcurrentSubagents: 2 } },
    );
    await dsh.ultra();

    expect(Object.values(dsh.states())).toEqual(Array(12).fill("done"));
    expect(dsh.model.peak).toBeLessThanOrEqual(2);
    expect(dsh.model.of("root")).toHaveLength(2);
    expect(count(dsh.model.of("root")[1].text, "result of y/z.")).toBe(1);
    expect(count(dsh.model.of("y")[1].text, "result of y/z.")).toBe(1);
  });

  test("a child gets the goal with its task, and a fork gets the earlier turns too", async () => {
    await using dsh = await boot(
      play(["noted", [spawn("fresh"), spawn("copy", { fork_turns: " ALL " }), wait()]]),
    );
    await dsh.say("the password is swordfish");
    await dsh.ultra("find {{the}} leak");

    const [[fresh], [copy]] = [dsh.model.of("fresh"), dsh.model.of("copy")];
    for (const { text } of [fresh, copy]) expect(text).toMatch(/find \{\{the\}\} leak\s+Your task:\nlook at/);
    expect(fresh.text).not.toContain("swordfish");
    expect(copy.text).toContain("swordfish");
  });

  test("a child runs on the model that its parent is using, or on childModel", async () => {
    for (const [childModel, expected, effort] of [
      ["", "large", "max"],
      ["cheap", "cheap", "max"],
      ["simple", "simple", undefined],
    ]) {
      await using dsh = await boot(play([[spawn("a"), wait()]]), { config: { childModel } });
      const efforts = [];
      dsh.ctx.on("agent/created", ({ agent }) => void efforts.push(agent.options.reasoningEffort));
      dsh.selection.current = { provider: "scripted", model: "large", reasoningEffort: "max" };
      await dsh.ultra();
      expect(dsh.model.of("a")[0].options.model).toBe(expected);
      expect(efforts).toEqual([effort]);
    }
  });

  test("a follow-up by name reaches the same child, with its context, in a later run too", async () => {
    await using dsh = await boot(
      play(
        [[spawn("Auth"), wait()], "first", [followup(" auth ", "and the tokens?"), wait()]],
        ({ step }) => `answer ${step}.`,
      ),
    );
    await dsh.ultra();
    await dsh.say("ask it about tokens");

    expect(dsh.model.of("Auth")[1].text).toMatch(/answer 0\.[^]*and the tokens\?/);
    expect(count(dsh.model.of("root")[3].text, "answer 1.")).toBe(1);
    expect(dsh.view("ultracodeRun").run.number).toBe(2);
  });

  test("native send_message wakes share the slots", async () => {
    const wake = () => [
      ...names(4).map((name) => dsh.native("send_message", dsh.row(name).id, { message: "again" })),
      wait(),
    ];
    const awake = gate();
    await using dsh = await boot(
      play([[...names(4).map((name) => spawn(name)), wait()], wake], ({ step }) =>
        step ? awake.after("two") : "one",
      ),
      { config: { maxConcurrentSubagents: 1 } },
    );
    await dsh.command("/ultra audit");
    await until(() => dsh.model.members.length === 5 && dsh.states().c4 === "queued");
    expect(dsh.states()).toEqual({ c1: "running", c2: "queued", c3: "queued", c4: "queued" });
    awake.open();
    await dsh.rest();

    expect(dsh.model.members).toHaveLength(8);
    expect(dsh.model.peak).toBe(1);
  });

  test("a child that is messaged and then interrupted hangs no wait, and reads the message when continued", async () => {
    const meddle = async () => {
      await until(() => dsh.model.of("a").length === 1);
      const { id } = dsh.row("a");
      return [
        dsh.native("send_message", id, { message: "also the cookies" }),
        dsh.native("interrupt_agent", id),
        wait(),
      ];
    };
    await using dsh = await boot(
      play([[spawn("a")], meddle, [followup("a"), wait()]], ({ step }) => (step ? "done" : silence())),
    );
    await dsh.ultra();

    expect(dsh.model.of("root")[2].last).toContain("/root/a: interrupted");
    expect(count(dsh.model.of("a")[1].text, "also the cookies")).toBe(1);
    expect(dsh.states()).toEqual({ a: "done" });
  });

  test("the total and the depth are limited over the whole tree, and a new run starts afresh", async () => {
    await using dsh = await boot(
      play(
        [[spawn("a"), wait()], [spawn("b"), spawn("c"), wait()], "done", [spawn("d"), wait()]],
        ({ who, step }) => (step === 0 && who.startsWith("a") ? [spawn("deeper"), wait()] : "ok"),
      ),
      { config: { maxTotalSubagents: 3, maxDepth: 2 } },
    );
    await dsh.ultra();
    expect(dsh.model.of("a/deeper")[1].last).toMatch(/2 levels deep \(maxDepth\).*Do this part yourself/);
    expect(dsh.model.of("root")[2].last).toMatch(/3 children \(maxTotalSubagents\).*followup_task/);
    expect(Object.keys(dsh.states())).toEqual(["a", "a/deeper", "b"]);

    await dsh.say("one more");
    expect(dsh.states()).toEqual({ d: "done" });
  });
});

test("the model is told when to delegate and when not, how to brief, the cheap path, and who writes", async () => {
  await using dsh = await bootRc8(() => "ok");
  await dsh.ultra();
  const { system } = dsh.model.requests[0].options;
  for (const point of [
    /Delegate independent work.*checking of a finding/,
    /small or serial work yourself/,
    /Brief it fully/,
    /one reply with all your spawn_agent calls and then one wait_agent call/,
    /root checks results that conflict.*applies the patches/,
  ]) {
    expect(system).toMatch(point);
  }
});

test("the plugin has no agent/request listener, with which it could change a model or an effort", async () => {
  const listeners = async (plugin) => {
    await using dsh = await bootRc8(play([[spawn("a"), wait()]]), { plugin });
    if (plugin) await dsh.ultra();
    return dsh.ctx.events._hooks["agent/request"].length;
  };
  expect(await listeners(true)).toBe(await listeners(false));
});
