import { expect, test } from "vitest";
import { boot as bootRc8, onEveryHost, until } from "../support/scenario/dsh.ts";
import { gate, play, read, workflow } from "../../scripts/support/cast.ts";

function kindOf(text) {
  if (text.includes("Effort: HIGH")) return "high block";
  if (text.includes("Effort: ULTRA")) return "ultra block";
  if (text.startsWith("[ultracode: ")) return "reminder";
  return /^Ultracode mode (?:has|is) (ended|suspended)/.exec(text)?.[1];
}
/** What each request was newly told. */
const banners = ({ model }) =>
  model.of("root").map(({ news }) => news.flatMap((text) => kindOf(text) ?? []).join("+"));

onEveryHost((boot, host) => {
  test("the model is briefed once, reminded, briefed again on a change, and told once that the mode ended", async () => {
    await using dsh = await boot(() => "ok");
    await dsh.say("before");
    await dsh.command("/ultracode high");
    await dsh.say("audit");
    await dsh.say("?");
    await dsh.command("/ultracode ultra");
    await dsh.say("deeper");
    await dsh.command("/ultracode off");
    await dsh.say("thanks");
    await dsh.say("bye");

    expect(banners(dsh)).toEqual(["", "high block", "reminder", "ultra block", "ended", ""]);
    const { news } = dsh.model.of("root")[1];
    expect(news[news.indexOf("audit") + 1]).toMatch(
      /the user has explicitly asked you to use the workflow tool/,
    );
  });

  test("the level outlives a restart, which brings back the block and keeps an owed notice", async () => {
    await using first = await boot(() => "ok");
    await first.command("/ultracode high");
    await first.say("audit");
    await using second = await first.crash(() => "ok");
    expect(second.view("ultracode")).toEqual({ level: "high" });
    await second.say("go on");
    await second.command("/ultracode off");
    await using third = await second.crash(() => "ok");
    await third.say("thanks");

    expect([...banners(second), ...banners(third)]).toEqual(["high block", "ended"]);
  });

  test("Ultra suspends the level, refuses arming, and gives the level back when it is off", async () => {
    await using dsh = await boot(() => "ok");
    await dsh.command("/ultracode high");
    await dsh.say("audit");
    await dsh.ultra();
    await dsh.say("more");
    expect(await dsh.command("/ultracode ultra")).toEqual({
      kind: "error",
      text: expect.stringContaining("/ultra off"),
    });
    expect(await dsh.status()).toMatch(/level: high, suspended while Ultra hides/);
    expect(dsh.view("ultracodeRun")).toMatchObject({ ultra: true, hidesWorkflow: true });
    await dsh.command("/ultra off");
    await dsh.say("again");

    expect(banners(dsh)).toEqual(["high block", "suspended", "", "high block"]);
    const underUltra = dsh.model.of("root")[1];
    // Where hiding the tool would lose the cache, the model is told that it is refused.
    const isOffered = /workflow/i.test([underUltra.options.system, underUltra.tools.join()].join());
    expect([isOffered, /workflow.* now refused/.test(underUltra.last)]).toEqual([!!host, !!host]);
  });
});

test("aliases, rotation and untidy input give the levels that they name", async () => {
  await using dsh = await bootRc8(() => "ok");
  const after = async (args) => (await dsh.command(`/ultracode${args}`), dsh.view("ultracode").level);
  const cases = [
    ["", "high"],
    ["  ", "ultra"],
    ["", "off"],
    [" HIGH", "high"],
    [" none", "off"],
    [" 极致", "ultra"],
    [" Close", "off"],
    [" \u3000高阶\u3000", "high"],
    ["\n关闭\n", "off"],
    [" ｕｌｔｒａ", "ultra"],
    [" status", "ultra"],
    [" constructor", "ultra"],
  ];
  for (const [args, level] of cases) expect([args, await after(args)]).toEqual([args, level]);
  expect(dsh.model.requests).toEqual([]);
});

test("answers name an unknown level, the level in effect, and a task that was sent", async () => {
  await using dsh = await bootRc8(() => "ok");
  expect(await dsh.command("/ultracode max")).toEqual({
    kind: "error",
    text: expect.stringMatching(/^Unknown level "max"\. Usage: /),
  });
  expect((await dsh.command("/ultracode high audit the login")).text).toMatch(
    /^Ultracode is at high.*The task has been sent\.$/,
  );
  expect((await dsh.command("/ultracode high")).text).toBe(
    "Ultracode level: high. The workflow tool is visible in this session.",
  );
  expect(await dsh.status()).toBe(
    "Ultracode level: high. The workflow tool is visible in this session.\nNo run yet.",
  );
});

test("arming is refused without the workflow tool, under the configured name", async () => {
  await using dsh = await bootRc8(() => "ok", { config: { workflowToolName: "flow" } });
  expect(await dsh.command("/ultracode high")).toEqual({
    kind: "error",
    text: expect.stringContaining("needs the flow tool"),
  });
  await dsh.say("audit");
  expect([dsh.view("ultracode").level, ...banners(dsh)]).toEqual(["off", ""]);
});

test("a miscased command that the composer sent as chat is run, and costs no request", async () => {
  await using dsh = await bootRc8(() => "ok");
  await dsh.say("/UltraCode\u3000High");
  await until(() => dsh.view("ultracode").level === "high");
  expect(dsh.model.requests).toEqual([]);
});

test("arming again drops an owed notice, and a level that the model never saw owes none", async () => {
  await using dsh = await bootRc8(() => "ok");
  for (const level of ["high", "off"]) await dsh.command(`/ultracode ${level}`);
  await dsh.say("one");
  await dsh.command("/ultracode high");
  await dsh.say("two");
  for (const level of ["off", "high"]) await dsh.command(`/ultracode ${level}`);
  await dsh.say("three");
  expect(banners(dsh)).toEqual(["", "high block", "high block"]);
});

test("a steer and a /goal round get a banner, and a tool result does not", async () => {
  const steered = gate();
  const roundsSeen = () => dsh.model.requests.length > 3;
  await using dsh = await bootRc8(
    play([[read()], () => steered.after([read()]), "done", () => gate().after()]),
  );
  await dsh.command("/ultracode high");
  dsh.queue("audit");
  await until(() => dsh.model.requests.length === 2);
  dsh.steer("and the cookies");
  steered.open();
  await dsh.rest();
  await dsh.command("/goal keep auditing");
  await until(roundsSeen);
  dsh.stop();

  expect(banners(dsh)).toEqual(["high block", "", "reminder", "reminder"]);
});

test("a step that another plugin refuses does not use up the block", async () => {
  await using dsh = await bootRc8(() => "ok");
  await dsh.command("/ultracode high");
  const allow = dsh.ctx.on("agent/pre-step", async () => ({ kind: "reject" }));
  await dsh.say("refused");
  allow();
  await dsh.say("audit");
  expect(banners(dsh)).toEqual(["high block"]);
});

test("the block comes back after a compaction", async () => {
  await using dsh = await bootRc8(() => "ok ".repeat(500));
  await dsh.command("/ultracode high");
  await dsh.say("audit");
  await dsh.say("go on");
  expect(await dsh.command("/compact")).toMatchObject({ kind: "success" });
  await dsh.say("and now?");
  expect(banners(dsh)).toEqual(["high block", "reminder", "high block"]);
});

test("workflow agents get no banner, and a person's fork keeps the level", async () => {
  await using dsh = await bootRc8(play([[workflow("return agent('look')")]]));
  await dsh.command("/ultracode ultra");
  await dsh.say("audit");
  expect(dsh.model.of("workflow")[0].text).not.toMatch(/ultracode/i);
  expect((await dsh.fork()).view("ultracode")).toEqual({ level: "ultra" });
});

test("the command and the banner work with no projection registry", async () => {
  await using dsh = await bootRc8(() => "ok", { projections: false });
  await dsh.command("/ultracode ultra");
  await dsh.say("audit");
  expect(banners(dsh)).toEqual(["ultra block"]);
  expect(await dsh.status()).toMatch(
    /level: ultra[^]*The live view is off: this DSH lacks sessionProjections\./,
  );
});

test("notices follow the language setting, else the language stored in DSH", async () => {
  const { default: z } = await import("@deepseek-ai/schemastery");
  const before = (ctx) =>
    ctx.settings.register("locale", z.object({ preference: z.string() }), { base: { preference: "zh" } });
  await using dsh = await bootRc8(() => "ok", { config: { language: "" }, before });
  expect((await dsh.command("/ultracode high")).text).toMatch(/^Ultracode 已设为高阶/);
  await dsh.ctx.settings.update("ultracode", { language: "en-GB" });
  expect((await dsh.command("/ultracode off")).text).toBe("Ultracode is off.");
});

test("with neither mode used, requests and the log are those of a DSH without the plugin", async () => {
  const run = async (plugin) => {
    await using dsh = await bootRc8(play([[read()], [workflow("return agent('look')")]]), { plugin });
    await dsh.say("ultra /ultra audit");
    const requests = dsh.model.requests.map(({ text, options }) => [options.system, options.tools, text]);
    return { requests, log: dsh.root.session.events.map(({ type }) => type) };
  };
  expect(await run(true)).toEqual(await run(false));
});

test("with allowWorkflow, Ultra leaves the level in force", async () => {
  await using dsh = await bootRc8(() => "ok", { config: { allowWorkflow: true } });
  await dsh.ultra();
  expect(await dsh.command("/ultracode high")).toMatchObject({ kind: "success" });
  await dsh.say("audit");
  expect(banners(dsh)).toEqual(["", "high block"]);
  expect(dsh.model.of("root")[1].tools).toEqual(expect.arrayContaining(["workflow", "spawn_agent"]));
});
