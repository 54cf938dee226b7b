import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, stubbornGrep, until } from "../support/scenario/dsh.ts";
import {
  count,
  failure,
  followup,
  gate,
  play,
  silence,
  spawn,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";

/** One child done, one waiting for a finished and a running grandchild, one running, and one queued. */
const members = ({ who, step }) => {
  if (who === "early" || who === "parent/early") return `result of ${who}.`;
  if (who === "parent" && step === 0) return [spawn("early"), spawn("busy"), wait()];
  return step > 0 ? `continued ${who}.` : silence();
};
const midRun = async (dsh) => {
  await dsh.command("/ultra audit");
  await until(
    () =>
      dsh.states()["parent/early"] === "done" &&
      dsh.model.inFlight.size === 2 &&
      dsh.states()["parent/busy"] === "running",
  );
};
const fanOut = [spawn("early"), spawn("parent"), spawn("busy"), wait()];
const STOPPED = {
  early: "done",
  parent: "stopped",
  busy: "stopped",
  "parent/early": "done",
  "parent/busy": "stopped",
};
const config = { maxConcurrentSubagents: 2 };

onEveryHost((boot) => {
  test.each(["DSH's Stop", "/ultra stop"])(
    "%s closes every request, starts none, and keeps what was finished",
    async (how) => {
      await using dsh = await boot(play([fanOut, [followup("parent"), wait()]], members), { config });
      await midRun(dsh);
      const before = dsh.model.requests.length;
      if (how === "/ultra stop")
        expect((await dsh.command("/ultra  STOP\n")).text).toMatch(/^Stopped 3 agents/);
      else dsh.stop();
      expect(dsh.model.inFlight.size).toBe(0);
      await dsh.rest();
      expect(dsh.model.requests).toHaveLength(before);
      expect(dsh.states()).toEqual(STOPPED);
      expect(dsh.root.session.events.filter(({ type }) => type === "turn/start")).toHaveLength(1);

      await dsh.say("go on");
      const [, next, last, ...more] = dsh.model.of("root");
      expect(more).toEqual([]);
      expect([count(next.text, "result of early."), count(next.text, "result of parent/early.")]).toEqual([
        1, 1,
      ]);
      expect(next.last).toContain("- stopped (stopped by the user): parent, busy, parent/busy");
      expect(next.last).not.toContain("combined answer");
      expect(count(dsh.model.of("parent")[1].text, "result of parent/early.")).toBe(1);
      expect(last.last).toContain("continued parent.");
    },
  );

  test("queued children never start after a stop, and keep their task", async () => {
    const many = Array.from({ length: 10 }, (_, index) => spawn(`c${index}`));
    await using dsh = await boot(
      play(
        [
          [...many, wait()],
          [followup("c4"), wait()],
        ],
        ({ who }) => (who === "c4" ? "ok" : silence()),
      ),
    );
    await dsh.command("/ultra audit");
    await until(() => dsh.model.inFlight.size === 3 && dsh.states().c9 === "queued");
    dsh.stop();
    await dsh.rest();
    expect(dsh.model.members).toHaveLength(3);
    expect(Object.values(dsh.states())).toEqual(Array(10).fill("stopped"));

    await dsh.say("only c4");
    expect(count(dsh.model.of("c4")[0].text, "look at c4")).toBe(1);
  });

  test("a message queued before the Stop restarts nothing, and is not lost", async () => {
    await using dsh = await boot(play([[spawn("a")], silence], silence));
    await dsh.command("/ultra audit");
    await until(() => dsh.model.inFlight.size === 2);
    dsh.queue("queued before");
    dsh.stop();
    await dsh.rest();
    expect(dsh.model.requests).toHaveLength(3);
    expect(dsh.root.inbox.nextTurn.map(({ content }) => content[0].text)).toEqual(["queued before"]);

    await dsh.say("written after");
    const [, , first, second, ...more] = dsh.model.of("root");
    expect([first.news.includes("queued before"), second.news, more]).toEqual([true, ["written after"], []]);
  });

  test("unloading the plugin ends every member, removes the tools, and costs no request", async () => {
    await using dsh = await boot(play([fanOut], members), { config });
    await midRun(dsh);
    const before = dsh.model.requests.length;
    await dsh.unload();
    await dsh.rest();
    expect(dsh.model.requests).toHaveLength(before);

    await dsh.say("hello");
    expect(dsh.model.of("root")[1].tools).not.toContain("spawn_agent");
    expect(dsh.model.of("root")[1].text).toContain("result of early.");
    await dsh.reload();
    await until(() => dsh.ctx.commands.find(dsh.root, "ultra"));
    expect(dsh.states()).toEqual(STOPPED);
    await dsh.say("again");
    expect(dsh.model.of("root")[2].tools).toContain("spawn_agent");
  });
});

test("a message written right after the Stop is answered, once", async () => {
  await using dsh = await bootRc8(play([fanOut], members), { config });
  await midRun(dsh);
  dsh.stop();
  await dsh.say("never mind");
  expect(
    dsh.model
      .of("root")
      .slice(1)
      .map(({ news }) => news.includes("never mind")),
  ).toEqual([true]);
});

test("a root turn that ends in error stops the run", async () => {
  await using dsh = await bootRc8(
    play([[spawn("a")], () => until(() => dsh.model.of("a").length).then(() => failure(500))], silence),
  );
  await dsh.ultra();
  expect(dsh.model.requests).toHaveLength(3);
  expect(await dsh.status()).toContain("- stopped (the main agent's turn ended in an error): a");
});

test("/ultra off stops the run and removes the tools", async () => {
  await using dsh = await bootRc8(play([fanOut], members), { config });
  await midRun(dsh);
  expect((await dsh.command("/ultra Off")).text).toMatch(/^Ultra is off\. Stopped 3 agents/);
  await dsh.rest();
  await dsh.say("hello");

  const [, after, ...more] = dsh.model.of("root");
  expect([after.tools.includes("spawn_agent"), after.tools.includes("workflow"), more]).toEqual([
    false,
    true,
    [],
  ]);
  expect(after.options.system).not.toContain("Ultra mode");
  expect(dsh.view("ultracodeRun").ultra).toBe(false);
});

test("a stop holds against the rounds of a /goal", async () => {
  await using dsh = await bootRc8(play(["ready", [spawn("a"), wait()]], silence));
  await dsh.ultra();
  await dsh.command("/goal keep auditing");
  await until(() => dsh.model.of("a").length);
  await dsh.command("/ultra stop");
  await dsh.rest();
  expect(dsh.model.requests).toHaveLength(3);
  await dsh.say("hello");
  expect(
    dsh.model
      .of("root")
      .slice(2)
      .map(({ news }) => news.includes("hello")),
  ).toEqual([true]);
});

test("stopping one member leaves the rest at work, its own children too, and wakes nobody", async () => {
  const finish = gate();
  await using dsh = await bootRc8(
    play([[spawn("a"), spawn("b"), wait()]], ({ who }) =>
      who === "a" ? [spawn("x"), wait()] : finish.after(`result of ${who}.`),
    ),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "waiting" && dsh.model.inFlight.size === 2);
  expect(await dsh.command("/ultracode-run stop nobody")).toMatchObject({ kind: "error" });
  expect(await dsh.command("/ultracode-run dismiss")).toEqual({
    kind: "error",
    text: "The run is still at work.",
  });
  expect((await dsh.command("/ultracode-run stop A")).text).toBe("Stopped a.");
  finish.open();
  await dsh.rest();

  expect(dsh.states()).toEqual({ a: "stopped", b: "done", "a/x": "done" });
  expect([dsh.model.of("root").length, dsh.model.of("a").length]).toEqual([2, 1]);
  expect(count(dsh.model.of("root")[1].text, "result of a/x.")).toBe(1);
  await dsh.command("/ultracode-run dismiss");
  expect(dsh.view("ultracodeRun").run.dismissed).toBe(true);
});

const twoAgents = workflow(
  "return parallel(['quick', 'slow'].map((label) => () => agent(label, { label })))",
);
const quickOnly = ({ text }) => (text.includes("quick") ? "result of quick." : silence());

test("Stop in a workflow keeps the results that stock DSH drops", async () => {
  await using dsh = await bootRc8(play([[twoAgents]], quickOnly));
  await dsh.command("/ultracode high");
  dsh.queue("audit");
  await until(() => dsh.states().quick === "done" && dsh.states().slow === "running");
  dsh.stop();
  await dsh.rest();
  expect([dsh.model.requests.length, dsh.states()]).toEqual([3, { quick: "done", slow: "stopped" }]);

  await dsh.say("what did you get?");
  expect(count(dsh.model.of("root")[1].text, "result of quick.")).toBe(1);
});

test("one workflow agent can be stopped, and the script goes on without it", async () => {
  await using dsh = await bootRc8(play([[twoAgents]], quickOnly));
  await dsh.command("/ultracode high");
  dsh.queue("audit");
  await until(() => dsh.states().quick === "done" && dsh.states().slow === "running");
  await dsh.command(`/ultracode-run stop ${dsh.row("slow").id}`);
  await dsh.rest();
  expect(dsh.model.of("root")[1].last).toMatch(
    /^INCOMPLETE[^]*stopped by the user\): slow[^]*"result of quick\.",null/,
  );
});

test("closing the session ends its members", async () => {
  await using dsh = await bootRc8(play([fanOut], members), { config });
  await midRun(dsh);
  const before = dsh.model.requests.length;
  await dsh.close();
  await until(() => dsh.ctx.agents.list().length === 0);
  expect([dsh.model.requests.length, dsh.model.inFlight.size]).toEqual([before, 0]);
});

test("after a Stop, neither /goal clear nor a word to one child lets the root go on", async () => {
  const letGo = gate();
  await using dsh = await bootRc8(
    play([[spawn("a"), wait()]], ({ step }) => (step ? "I had got to X" : [["grep", {}]])),
    { before: stubbornGrep(letGo) },
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.row("a")?.tool);
  dsh.stop();
  await dsh.command("/goal clear");
  letGo.open();
  await dsh.rest();
  await dsh.tell("a", "where were you?");
  await dsh.rest();
  expect(dsh.model.requests.map(({ who }) => who)).toEqual(["root", "a", "a"]);

  await dsh.say("go on");
  expect(dsh.model.of("root")[1].last).toMatch(
    /Agent \/root\/a: stopped[^]*Agent \/root\/a: done[^]*I had got to X/,
  );
});

test("a command typed as chat after a Stop does not swallow the next /goal", async () => {
  await using dsh = await bootRc8(play([[spawn("a"), wait()], silence], silence));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  dsh.stop();
  await dsh.rest();
  await dsh.say("/Ultra status");
  await dsh.command("/goal finish it");
  await until(() => dsh.model.of("root").length === 2);
  expect(dsh.model.of("root")[1].last).toContain("finish it");
});

test.each(["command", "queue"])("/ultra stop with a child's name, as a %s, stops that child", async (way) => {
  await using dsh = await bootRc8(play([[spawn("auth"), spawn("billing"), wait()]], silence));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length === 2);
  await dsh[way]("/ultra stop auth");
  await until(() => dsh.states().auth === "stopped");
  expect([dsh.states().billing, dsh.model.roots.length]).toEqual(["running", 1]);
});
