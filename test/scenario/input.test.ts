import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { expect, test } from "vitest";
import { boot, textTool, until } from "../support/scenario/dsh.ts";
import { followup, play, silence, spawn, wait } from "../../scripts/support/cast.ts";

const sawTools = ({ model }) => model.of("root").map(({ tools }) => tools.includes("spawn_agent"));

test("control words count only as the whole argument, and cost no request", async () => {
  await using dsh = await boot(() => "ok");
  expect((await dsh.command("/ultra")).text).toBe(
    "Ultra is off. Usage: /ultra <goal>, or /ultra status | stop | off.\nNo run yet.",
  );
  expect((await dsh.command("/ultra \u3000ＳＴＡＴＵＳ ")).text).toBe("Ultra is off.\nNo run yet.");
  expect((await dsh.command("/ultra stop")).text).toBe("No run is at work.");
  expect((await dsh.command("/ultra off")).text).toBe("Ultra is off.");
  expect(dsh.model.requests).toEqual([]);

  await dsh.ultra("stop the memory leak\n  in two lines ");
  expect(dsh.model.requests[0].news[0]).toBe("stop the memory leak\n  in two lines");
});

test.each(["/ultra audit it", "  /Ultra\u3000audit it", "/ULTRA\naudit it", "／ultra audit it"])(
  "the plain message %j does what the command does",
  async (line) => {
    await using before = await boot(() => "ok");
    await before.say(line);
    expect([before.model.requests[0].news[0], ...sawTools(before)]).toEqual(["audit it", true]);

    await using dsh = await before.crash(() => "ok");
    await dsh.say("go on");
    await dsh.say("/Ultra OFF");
    await until(() => !dsh.view("ultracodeRun").ultra);
    await dsh.say("thanks");
    expect(sawTools(dsh)).toEqual([true, false]);
  },
);

test("only a person's message to the root that starts with /ultra is the gesture", async () => {
  await using dsh = await boot(
    play(
      [
        "/ultra audit",
        [["subagent", { description: "x", prompt: "/ultra audit", run_in_background: false }]],
      ],
      () => "/ultra audit",
    ),
  );
  for (const text of ["see /ultra audit", "/ultrasound please", "/ultra/path"]) await dsh.say(text);
  dsh.root.followup(
    createUserMessage({
      content: [{ type: "text", text: "/ultra audit" }],
      source: { kind: "plugin", plugin: "other" },
    }),
  );
  await dsh.rest();
  expect(dsh.model.members).toHaveLength(1);
  expect(dsh.model.requests.filter(({ tools }) => tools.includes("spawn_agent"))).toEqual([]);

  await dsh.say("/ultra审计登录");
  expect(dsh.model.requests.at(-1).news[0]).toBe("审计登录");
});

test("attachments go with the goal, by command and by plain message", async () => {
  const image = {
    type: "image",
    attachment: { id: "one", mediaType: "image/png", width: 1, height: 1, bytes: 1 },
  };
  await using dsh = await boot(() => "ok");
  const { handler, input } = dsh.ctx.commands.find(dsh.root, "ultra");
  expect(input.images).toBe(true);
  expect(handler({ agent: dsh.root, rawInput: " status", attachments: [image] })).toMatchObject({
    kind: "error",
  });
  handler({ agent: dsh.root, rawInput: " first", attachments: [image] });
  await dsh.rest();
  dsh.root.followup(
    createUserMessage({
      content: [image, { type: "text", text: "/ultra second" }],
      source: { kind: "user" },
    }),
  );
  await dsh.rest();

  const sent = dsh.model.requests[1].options.messages.filter(({ source }) => source.kind === "user");
  expect(sent.map(({ content }) => content)).toEqual(
    ["first", "second"].map((text) => [image, { type: "text", text }]),
  );
});

test("a goal beyond the limit is refused by name, and turns nothing on", async () => {
  await using dsh = await boot(() => "ok");
  expect(await dsh.command(`/ultra ${"x".repeat(100_001)}`)).toEqual({
    kind: "error",
    text: expect.stringContaining("100000 characters"),
  });
  expect([dsh.view("ultracodeRun").ultra, dsh.model.requests]).toEqual([false, []]);
});

test("bad tool arguments say what to do next, and use up no slot and no child", async () => {
  const bad = [
    [["spawn_agent", "text"], /Pass a JSON object/],
    [["spawn_agent", { task_name: "b" }], /message must be text.*Call again/],
    [spawn("b", { message: "x".repeat(100_001) }), /longer than 100000.*Name the files/],
    [spawn("../b"), /task_name must be up to 64.*Call again/],
    [spawn("b", { fork_turns: 3 }), /fork_turns must be "none" or "all", not 3/],
    [spawn("b", { model: "x" }), /no parameter "model"\. Call again with task_name, message, fork_turns/],
    [spawn(" A "), /\/root\/a exists\. Continue it with followup_task/],
    [spawn("b", { fork_turns: "all" }), /lacks subagent provider "absent"/],
    [followup("nobody"), /no agent "nobody"\. Yours are \/root\/a\/x, \/root\/a\./],
    [followup("a/x"), /Only its parent can continue.*Ask \/root\/a/],
    [wait({ agent_ids: "a" }), /agent_ids must be a list/],
    [wait({ until: "some" }), /until must be "all" or "any"/],
    [wait({ timeout_ms: -1 }), /timeout_ms must be a whole number/],
    [wait({ after_revision: 99 }), /^{"reason":"nothing_to_wait_for","revision":4,"truncated":true}/],
    [["report", { output: "x" }], /You are the root/],
  ];
  await using dsh = await boot(
    play(
      [
        [spawn("a"), wait()],
        bad.map(([call]) => call),
        [spawn("代码 审计", { fork_turns: null }), wait({ agent_ids: ["代码 审计"] })],
      ],
      ({ who, step }) => (who === "a" && !step ? [spawn("x"), wait()] : "ok"),
    ),
    { config: { maxConcurrentSubagents: 1, maxTotalSubagents: 3, forkProvider: "absent" } },
  );
  await dsh.ultra();

  expect(dsh.model.of("root")[2].news).toEqual(bad.map(([, error]) => expect.stringMatching(error)));
  expect(dsh.states()).toEqual({ a: "done", "a/x": "done", "代码-审计": "done" });
});

test.each(["before", "after"])(
  "a start that DSH fails %s creating the child frees its name and its slot",
  async (when) => {
    await using dsh = await boot(play([[spawn("a")], () => (mend(), [spawn("a"), wait()])]), {
      config: { maxConcurrentSubagents: 1 },
    });
    const mend = dsh.ctx.on(when === "before" ? "session/created" : "agent/created", () => {
      throw new Error("out of disk");
    });
    await dsh.ultra();

    expect(dsh.model.of("root")[1].last).toMatch(/\/root\/a could not be started: out of disk/);
    expect([dsh.model.of("root").length, dsh.states()]).toEqual([3, { a: "done" }]);
  },
);

test("where another plugin has /ultra, it keeps it, and /ultracode works", async () => {
  const before = (ctx) =>
    ctx.commands.register({
      name: "ultra",
      description: "other",
      handler: () => ({ kind: "success", text: "other" }),
    });
  await using dsh = await boot(() => "ok", { before });
  expect((await dsh.command("/ultra audit")).text).toBe("other");
  await dsh.command("/ultracode high");
  await dsh.say("/ultra audit");

  expect([dsh.model.requests[0].last.includes("Effort: HIGH"), ...sawTools(dsh)]).toEqual([true, false]);
  expect(await dsh.status()).toContain("/ultra is off: another plugin has the command /ultra.");
  expect(dsh.warnings.filter((line) => line.includes("/ultra is off"))).toHaveLength(1);
});

test.each(["everywhere", "on the agent"])(
  "where another plugin has one of our tool names %s, /ultra says so",
  async (scope) => {
    await using dsh = await boot(() => "ok");
    (scope === "everywhere" ? dsh.ctx : dsh.root.ctx).tools.register(textTool("wait_agent", () => "other"));
    expect(await dsh.command("/ultra audit")).toEqual({
      kind: "error",
      text: "/ultra is off: another plugin has the tool name wait_agent.",
    });
    expect(await dsh.command("/ultracode high")).toMatchObject({ kind: "success" });
  },
);

test("in a child's session every command is refused, and changes nothing", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]], silence));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  const child = dsh.ctx.agents.get(dsh.row("a").id);

  for (const line of ["/ultra more", "/ultracode high", "/ultracode-run stop"]) {
    const { result } = await dsh.ctx.commands.execute(child, line, [], new AbortController().signal);
    expect(result).toEqual({ kind: "error", text: expect.stringContaining("not in a subagent's") });
  }
  expect([dsh.states(), dsh.model.requests.length]).toEqual([{ a: "running" }, 2]);
});
