/** Where DSH's own prompts, tools and limits meet Ultra's. Most of these went wrong on DSH 0.2.1 first. */
import { expect, test } from "vitest";
import {
  count,
  followup,
  gate,
  HANG,
  names,
  play,
  resultsIn,
  spawn,
  spawnAndWait,
  wait,
} from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { factsOf } from "../support/e2e/facts.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage({ config: { maxConcurrentSubagents: 2 } });

test("a child is told one way to hand in its result, and the root reads one copy", async () => {
  const scene = await start(play([spawnAndWait(["a"])]));
  await scene.ultra();
  expect(scene.of("a")[0].text).not.toContain("send_message");
  expect([scene.of("a").length, scene.roots.length, resultsIn(scene.last)]).toEqual([1, 2, ["a"]]);
});

test.for(["standard", "code"])(
  "a new Ultra session in the %s preset neither offers nor recommends subagent",
  async (preset) => {
    const offered = /^ {2}subagent\w*: |"name":"subagent|(Use|Start|Call|call) `?subagent/m;
    const stock = await (await start(play(), { preset })).say();
    const { system, schemas, text } = await (await start(play(), { preset })).ultra();
    expect(`${stock.system}${JSON.stringify(stock.schemas)}`).toMatch(offered);
    expect(`${system}${JSON.stringify(schemas)}${text}`).not.toMatch(offered);
  },
);

test("in mid-session /ultra keeps the cache wherever DSH can, and the other ways to delegate are refused", async () => {
  const scene = await start();
  const { dsh } = scene;
  await scene.command("/ultracode high");
  const before = await scene.say(`${scene.goal} ${"A long history. ".repeat(3000)}`);
  scene.next([["subagent", { description: "Look", prompt: "Look." }]], spawnAndWait(["a"]));
  await scene.ultra();
  const [, first, refused] = scene.roots;

  expect(refused.results[0]).toMatch(/not available in Ultra mode|unknown tool/);
  expect(resultsIn(scene.last)).toEqual(["a"]);
  // The level must not go on recommending a tool that is refused.
  expect(first.last).toMatch(/suspended/i);
  // DSH 0.1.0 rewrites its list of tools for any new one, so there the cache is lost and the tools are hidden.
  expect([first.wire.startsWith(before.wire), first.tools.includes("workflow")]).toEqual([
    !dsh.isOld,
    !dsh.isOld,
  ]);

  await dsh.restart();
  const last = scene.last;
  expect((await scene.say("Go on.")).tools).toEqual(last.tools);
});

test("children start in the order of their calls", async () => {
  for (let round = 0; round < 6; round += 1) {
    const scene = await start(play([spawnAndWait(names(4))], () => HANG));
    await scene.begin();
    await scene.reaches({ c1: "running", c2: "running", c3: "queued", c4: "queued" });
    await scene.asked("c1", "c2");
    expect(scene.members).toHaveLength(2);
    await scene.command("/ultra stop");
  }
});

test("DSH's own tools take our names, and a message names its sender", async () => {
  const sent = gate();
  const scene = await start(
    play(
      [
        [spawn("a"), spawn("b")],
        async () => {
          await scene.asked("a", "b");
          return [
            ["interrupt_agent", { agent_id: "/root/nobody" }],
            ["interrupt_agent", { agent_id: "/root/a" }],
            ["send_message", { [factsOf(scene.dsh).messageTarget]: "b", message: "Also the cookies." }],
          ];
        },
        () => (sent.open(), [wait()]),
      ],
      ({ who, step }) => {
        if (who === "a") return HANG;
        const report = scene.dsh.isOld
          ? ["report", { output: "An early finding." }]
          : ["send_message", { agent_id: "/root", message: "An early finding." }];
        return step === 0 ? sent.after([report]) : undefined;
      },
    ),
  );
  await scene.ultra();

  expect(scene.roots[2].results[0]).toContain(
    'You have no agent "/root/nobody". Yours are /root/b, /root/a.',
  );
  expect(await scene.states()).toEqual({ a: "interrupted", b: "done" });
  expect(scene.of("b").at(-1).text).toContain("Also the cookies.");
  expect(scene.last.text).toMatch(/\/root\/b (sent a message|reported):\s*An early finding/);
  expect(scene.of("b").at(-1).text).not.toContain(scene.session);
});

test("DSH's list of children has each one's task as its title", async () => {
  const scene = await start(play([[spawn("a", { message: "Check the\nlogin flow" }), wait()]]));
  await scene.ultra();
  const { members } = await scene.dsh.view(scene.session, RUN_KEY);
  expect(await scene.dsh.view(members[0].id, "title")).toBe("Check the login flow");
});

test("no request is made for the clock alone", async () => {
  await using stage = await openStage();
  const { dsh } = stage;
  // DSH 0.2.1 adds the time every ten minutes. This clock adds it to every step.
  const clock = { id: "clock", name: "@deepseek-ai/dsh-time-context", config: { refreshIntervalMs: 0 } };
  await dsh.configure({ language: "en" }, [{ insert: [clock] }]);
  await dsh.restart();
  const child = gate();
  const scene = await stage.scene(
    play([[spawn("a"), spawn("b")], "Waiting."], ({ who }) => child.after(who === "a" ? undefined : HANG)),
  );

  await dsh.prompt(scene.session, "/Ultra status");
  await until("its answer", async () =>
    (await dsh.events(scene.session)).some(({ type }) => type === "command/done"),
  );
  await scene.idle();
  expect(scene.requests).toEqual([]);

  await scene.begin();
  await until("the root to wait at the barrier", () => scene.roots[1]?.status);
  child.open();
  await scene.reaches({ a: "done" });
  await dsh.prompt(scene.session, "A queued question.");
  await until("the question to be asked", () => scene.last.text.includes("A queued question."));
  expect(scene.roots).toHaveLength(3);
  expect(count(scene.last.text, "Time sampled")).toBeGreaterThanOrEqual(3);
});

test("status gives the real width, and DSH's setting where that is what narrows it", async () => {
  await using stage = await openStage({ config: { maxConcurrentSubagents: 12 } });
  const scene = await stage.scene(play([spawnAndWait(names(12))], () => HANG));
  const width = stage.dsh.isOld ? 12 : 6;
  await scene.begin();
  await scene.asked(...names(width));
  await until("every child to be listed", async () => Object.keys(await scene.states()).length === 12);

  const status = await scene.command("/ultra status");
  expect(scene.members).toHaveLength(width);
  expect(scene.roots[0].text).toContain(`${width} at once`);
  expect(/Children at once: 6, not the 12 .* at most 8 .*maxActiveSubagents/.test(status)).toBe(
    !stage.dsh.isOld,
  );
});

test("beside DSH's Agent Teams, /ultra names that bundle", async () => {
  await using stage = await openStage();
  const { dsh } = stage;
  // DSH 0.1.0 does not ship the bundle, so there a plugin stands in that has its tools in each agent's own scope.
  const team = dsh.isOld
    ? [{ id: "team", name: new URL("../support/e2e/agent-team.ts", import.meta.url).href }]
    : ["agent-team", "tool-agent-team"].map((id) => ({ id, name: `@deepseek-ai/dsh-experimental-${id}` }));
  await dsh.configure({ language: "en" }, [{ insert: team }]);
  await dsh.restart();
  const scene = await stage.scene();

  expect((await scene.say()).tools).toContain("spawn_teammate");
  expect(await dsh.command(scene.session, "/ultra audit the shop")).toEqual({
    kind: "error",
    text: expect.stringMatching(/Agent Teams.*Turn it off under Plugins/),
  });
});

test("a person's message that waits for a child stays in view after a Stop, until the child reads it", async () => {
  const scene = await start(play([spawnAndWait(["a"])], ({ step }) => (step === 0 ? HANG : undefined)));
  const rowOfChild = async () => (await scene.dsh.view(scene.session, RUN_KEY)).members[0];
  await scene.begin();
  await scene.asked("a");
  await scene.dsh.promptChild(scene.session, (await rowOfChild()).id, "Also the cookies.");
  await scene.command("/ultra stop");
  await scene.reaches({ a: "stopped" });
  expect((await rowOfChild()).unread).toBe("Also the cookies.");

  await scene.idle();
  scene.next([followup("a"), wait()]);
  await scene.say("Go on.");
  expect([count(scene.of("a")[1].text, "Also the cookies."), (await rowOfChild()).unread]).toEqual([
    1,
    undefined,
  ]);
});
