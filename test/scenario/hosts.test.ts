import { describe, expect, test } from "vitest";
import { boot as bootOn, onEveryHost, until } from "../support/scenario/dsh.ts";
import { followup, gate, names, play, silence, spawn, wait, workflow } from "../../scripts/support/cast.ts";
import { LATER } from "../support/scenario/shims.ts";

const ownLines = ({ warnings }) => warnings.filter((line) => line.includes("dsh-ultracode"));

onEveryHost((boot) => {
  test("both modes run, both projections reach the browser, and the tree sees our wait_agent", async () => {
    await using dsh = await boot(
      play([[workflow("return agent('x', { label: 'x' })")], "done", [spawn("a"), wait()]]),
    );
    await dsh.command("/ultracode high");
    await dsh.say("audit");
    expect([dsh.view("ultracode"), dsh.states()]).toEqual([{ level: "high" }, { x: "done" }]);
    await dsh.ultra();
    expect(dsh.model.of("root").at(-1).last).toContain('"reason":"all_done"');
    expect(dsh.ctx.commands.list(dsh.root).find(({ name }) => name === "ultra").input.images).toBe(true);
  });
});

describe("a host with a pool", () => {
  const boot = (script, options) => bootOn(script, { host: LATER, ...options });

  test("parents that would fill the pool leave room for their children, three levels deep", async () => {
    const member = ({ who, step }) => (step || who.split("/").length === 3 ? "ok" : [spawn("x"), wait()]);
    await using dsh = await boot(play([[...names(9).map((name) => spawn(name)), wait()]], member), {
      config: { maxConcurrentSubagents: 12, maxTotalSubagents: 27 },
    });
    await dsh.ultra();
    expect(Object.values(dsh.states())).toEqual(Array(27).fill("done"));
    expect(dsh.model.of("root")).toHaveLength(2);
  });

  test("a pool that others have filled means still queued, for a spawn and for a follow-up", async () => {
    const free = gate();
    const stranger = ["subagent", { description: "x", prompt: "stranger" }];
    await using dsh = await boot(
      play(
        [
          [stranger],
          "ok",
          [spawn("a"), spawn("b")],
          () => (free.open(), [wait()]),
          [followup("a"), followup("b"), wait()],
        ],
        ({ text }) => (text.includes("Your task") ? "ok" : free.after("ok")),
      ),
      { pool: 1 },
    );
    dsh.queue("start one");
    await until(() => dsh.model.of("root").length === 2 && dsh.root.status === "idle");
    await dsh.ultra();

    expect(dsh.model.of("root")[3].news.map((text) => JSON.parse(text).status)).toEqual(["queued", "queued"]);
    expect([dsh.model.of("a").length, dsh.model.of("b").length, dsh.states()]).toEqual([
      2,
      2,
      { a: "done", b: "done" },
    ]);
  });

  test("a child that was stopped before the pool had room goes on with its brief", async () => {
    await using dsh = await boot(
      play(
        [
          [spawn("a"), spawn("b"), wait()],
          [followup("b", "and be quick"), wait()],
        ],
        ({ who }) => (who === "a" ? silence() : "ok"),
      ),
      { pool: 1 },
    );
    await dsh.command("/ultra audit");
    await until(() => dsh.row("b")?.absent && dsh.model.of("a").length);
    dsh.stop();
    await dsh.rest();
    await dsh.say("only b");
    expect(dsh.model.of("b")[0].text).toMatch(/look at b[^]*and be quick/);
    expect(dsh.states()).toEqual({ b: "done" });
  });
});

test("a background workflow, which nothing could stop, runs in the foreground while a level is on", async () => {
  const [name, args] = workflow("return agent('x')");
  await using dsh = await bootOn(play([[[name, { ...args, run_in_background: true }]]]), { host: LATER });
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  expect(dsh.model.of("root")[1].last).toContain(`Return value:\n"result of workflow."`);
});

test("a log that a migration has rewritten to the new source shape folds to the same state", async () => {
  await using old = await bootOn(play([[spawn("a"), wait()]]));
  await old.command("/ultracode high");
  await old.say("hello");
  await old.ultra();
  const migrated = JSON.stringify(old.root.session.events).replaceAll(
    '"kind":"plugin","plugin":"dsh-ultracode"',
    '"kind":"plugin:dsh-ultracode"',
  );
  await using dsh = await bootOn(() => "ok", { host: LATER });
  const seed = JSON.parse(migrated);
  const reopened = await dsh.open({ sessionId: old.root.id, seed });
  expect(migrated).toContain("plugin:dsh-ultracode");
  expect([reopened.view("ultracode"), reopened.view("ultracodeRun")]).toEqual([
    old.view("ultracode"),
    old.view("ultracodeRun"),
  ]);
});

test.each([
  ["subagents", "subagents", true],
  ["subagents.startActivation", "subagents.startActivation", true],
  ["subagents.sendMessage", "subagents.sendMessage", true],
  ["systemPrompt.section", "systemPrompt.section", true],
  ["tools.guard", "tools.guard", true],
  ["agents.list", "agents.list", true],
  ["tools", "tools", false],
])(
  "on a host without %s, /ultra refuses and says why, and turns go on",
  async (without, seam, levelWorks) => {
    await using dsh = await bootOn(() => "ok", { host: { ...LATER, without: [without] } });
    const why = `/ultra is off: this DSH lacks ${seam}.`;
    expect(await dsh.command("/ultra audit")).toEqual({ kind: "error", text: why });
    expect(await dsh.status()).toContain(why);
    expect(ownLines(dsh).filter((line) => line.includes("/ultra is off"))).toEqual([`dsh-ultracode: ${why}`]);

    await dsh.command("/ultracode high");
    await dsh.say("audit");
    expect(dsh.model.requests.map(({ last }) => last.includes("Effort: HIGH"))).toEqual([levelWorks]);
  },
);

test("on a host without commands, the plain message still starts Ultra", async () => {
  await using dsh = await bootOn(play([[spawn("a"), wait()]]), {
    host: { ...LATER, without: ["commands"] },
  });
  await dsh.say("/ultra audit");
  expect(dsh.states()).toEqual({ a: "done" });
  expect(ownLines(dsh)).toContain("dsh-ultracode: Every command is off: this DSH lacks commands.");
});

test("nothing is written to a log whose format is unknown", async () => {
  await using dsh = await bootOn(() => "ok", { host: { ...LATER, format: 9 } });
  for (const line of ["/ultra audit", "/ultracode high"]) {
    expect(await dsh.command(line)).toEqual({
      kind: "error",
      text: expect.stringContaining("a known log format (it has 9)"),
    });
  }
  await dsh.say("hello");
  expect(JSON.stringify(dsh.root.session.events)).not.toContain("dsh-ultracode");
});

test("a host whose requests bypass the gate is found out at the first reply, and the run is stopped", async () => {
  await using dsh = await bootOn(
    play([[spawn("a"), wait()]], () => [["read", {}]]),
    { host: { ...LATER, silent: ["llm/stream"] } },
  );
  await dsh.ultra();
  expect([dsh.model.members.length, dsh.states()]).toEqual([1, { a: "stopped" }]);
  expect(await dsh.command("/ultra again")).toEqual({
    kind: "error",
    text: "/ultra is off: this DSH lacks llm/stream.",
  });
});

test("a child that the host does not announce is not left to run unguarded", async () => {
  await using dsh = await bootOn(
    play([[spawn("a"), wait()]], () => [["write", { path: "a" }]]),
    { host: { ...LATER, silent: ["agent/created"] } },
  );
  await dsh.ultra();
  expect(dsh.model.of("root")[1].last).toContain("cannot be guarded");
  expect([dsh.model.members, dsh.written]).toEqual([[], []]);
});
