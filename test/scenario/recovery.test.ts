import { expect, test } from "vitest";
import { stored } from "../support/fixtures.ts";
import { boot as bootRc8, onEveryHost, until } from "../support/scenario/dsh.ts";
import { count, followup, play, silence, spawn, wait, workflow } from "../../scripts/support/cast.ts";

const fanOut = [spawn("early"), spawn("busy"), spawn("queued"), wait()];
const earlyOnly = ({ who }) => (who === "early" ? "result of early." : silence());
const config = { maxConcurrentSubagents: 1 };
const midRun = async (dsh) => {
  await dsh.command("/ultra audit");
  await until(() => dsh.states().early === "done" && dsh.model.of("busy").length === 1);
};

onEveryHost((boot) => {
  test("after a crash nothing is spent unasked, results are kept, and children continue by name, read-only", async () => {
    await using before = await boot(play([fanOut], earlyOnly), { config });
    await midRun(before);
    await using dsh = await before.crash(
      play([[followup("busy"), followup("queued"), wait()]], ({ who, step }) =>
        step ? `result of ${who}.` : [["write", { path: who }]],
      ),
    );
    expect(dsh.states()).toEqual({ early: "done", busy: "interrupted", queued: "interrupted" });
    expect((await dsh.command("/ultra status")).text).toMatch(
      /^Ultra is on\.\nLast run: 1 done, 2 interrupted\.\n- interrupted \(DSH was restarted\): busy, queued/,
    );
    expect(dsh.model.requests).toEqual([]);

    await dsh.say("go on");
    const [first, second, ...more] = dsh.model.of("root");
    expect(first.last).toMatch(
      /\/root\/queued: interrupted\n- \/root\/busy: interrupted\n- \/root\/early: done/,
    );
    expect([count(second.text, "result of early."), count(second.text, "result of queued."), more]).toEqual([
      1,
      1,
      [],
    ]);
    expect(count(dsh.model.of("queued")[0].text, "look at queued")).toBe(1);
    expect([dsh.model.of("early"), dsh.written]).toEqual([[], []]);
  });

  test("a person's fork keeps the mode, and has no children and no run", async () => {
    await using dsh = await boot(play([[spawn("a"), wait()]]));
    await dsh.ultra();
    const fork = await dsh.fork();
    expect((await fork.command("/ultra status")).text).toMatch(/^Ultra is on\.\nNo run yet\./);
    await fork.say("again");

    expect(fork.view("ultracodeRun")).toMatchObject({ root: fork.root.id, run: { number: 1 } });
    expect(fork.row("a").id).not.toBe(dsh.row("a").id);
  });
});

test("results kept by a Stop outlive an orderly restart, in which DSH empties the inbox", async () => {
  await using before = await bootRc8(play([fanOut], earlyOnly), { config });
  await midRun(before);
  before.stop();
  await before.rest();
  await using dsh = await before.restart(() => "ok");
  await dsh.say("what did you get?");
  await dsh.say("thanks");
  expect(count(dsh.model.of("root")[1].text, "result of early.")).toBe(1);
});

test("a workflow's finished results outlive a crash, and are handed over once", async () => {
  const script = "return parallel(['quick', 'slow'].map((label) => () => agent(label, { label })))";
  await using before = await bootRc8(
    play([[workflow(script)]], ({ text }) => (text.includes("quick") ? "result of quick." : silence())),
  );
  await before.command("/ultracode high");
  before.queue("audit");
  await until(() => before.states().quick === "done" && before.states().slow === "running");
  await using after = await before.crash(() => "ok");
  await after.say("go on");
  expect(after.model.of("root")[0].last).toMatch(
    /interrupted \(DSH was restarted\): slow[^]*quick: "result of quick\."/,
  );

  await using again = await after.crash(() => "ok");
  await again.say("and?");
  expect(count(again.model.of("root")[0].text, "result of quick.")).toBe(1);
});

test("the first turn after a compaction carries the roster and the root's limits", async () => {
  await using dsh = await bootRc8(play([[spawn("a"), wait()], "long ".repeat(500), "more"]));
  await dsh.ultra();
  await dsh.say("go on");
  expect(await dsh.command("/compact")).toMatchObject({ kind: "success" });
  await dsh.say("who was there?");
  await dsh.say("thanks");

  const told = dsh.model
    .of("root")
    .map(({ last }) => [/Your agents.*\n- \/root\/a: done/.test(last), last.includes("You are the root")]);
  expect(told.slice(2)).toEqual([
    [false, false],
    [true, true],
    [false, false],
  ]);
});

test.for([
  { steps: "off", reply: "done" },
  { steps: "off restart", reply: "done" },
  { steps: "restart off", reply: "done" },
  { steps: "off restart", reply: [spawn("a"), wait()] },
])("the model is told once that Ultra is off: $steps, after $reply", async ({ steps, reply }) => {
  await using hosts = new AsyncDisposableStack();
  let dsh = hosts.use(await bootRc8(play([reply])));
  const restart = async () => void (dsh = hosts.use(await dsh.restart(() => "ok")));
  const told = async () => {
    await dsh.say("hello");
    return count(dsh.model.of("root").at(-1).text, "Ultra mode is off");
  };
  await dsh.ultra();
  for (const step of steps.split(" ")) await (step === "off" ? dsh.command("/ultra off") : restart());

  expect([await told(), await told()]).toEqual([1, 1]);
  await restart();
  expect(await told()).toBe(1);
});

test("with slashCommand off the mode is not restored, the gesture is chat, and old children stay read-only", async () => {
  await using before = await bootRc8(play([[spawn("a"), wait()]]));
  await before.ultra();
  const { id } = before.row("a");
  await using dsh = await before.crash(
    play([[before.native("send_message", id, { message: "write" })]], ({ step }) =>
      step ? "tried" : [["write", { path: "a" }]],
    ),
    { config: { slashCommand: false } },
  );
  expect(await dsh.command("/ultra status")).toBeUndefined();
  await dsh.say("/ultra audit");

  const [first] = dsh.model.of("root");
  expect([
    first.tools.includes("spawn_agent"),
    first.news.includes("/ultra audit"),
    dsh.view("ultracodeRun").ultra,
  ]).toEqual([false, true, false]);
  expect([dsh.model.of("a").length, dsh.written]).toEqual([2, []]);
});

test("with the plugin removed, the root and a child still open and run", async () => {
  await using before = await bootRc8(play([fanOut], earlyOnly), { config });
  await midRun(before);
  const wake = before.native("send_message", before.row("busy").id, { message: "go on" });
  await using dsh = await before.crash(play([[wake]]), { plugin: false });
  await dsh.say("hello");
  expect(dsh.model.of("root").at(-1).text).toMatch(/result of early\.[^]*result of busy\./);
  expect(dsh.model.of("root")[0].text).not.toContain("Run records");
});

test.each([
  ["format-1/ultra", /\/root\/parent\/busy: interrupted[^]*\/root\/first: done/],
  ["format-1/ultracode", /Effort: ULTRA[^]*result of quick\./],
])("the stored session %s opens and runs, with the plugin and without", async (name, told) => {
  const seed = stored(name);
  const [sessionId] = /root-[\w-]{36}/.exec(JSON.stringify(seed));
  for (const plugin of [true, false]) {
    await using dsh = await bootRc8(() => "ok", { plugin });
    await (await dsh.open({ sessionId, seed })).say("go on");
    expect(dsh.model.requests.map(({ last }) => told.test(last))).toEqual([plugin]);
  }
});
