import { expect, test } from "vitest";
import { agentsFor, play, resultsIn, taskFor } from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage();

test("a plain-message command as a session's first message is answered with no turn and no request", async () => {
  const scene = await start();
  const types = async () => (await scene.dsh.events(scene.session)).map(({ type }) => type);
  await scene.dsh.prompt(scene.session, "/Ultra status");
  await until("the command's answer", async () => (await types()).includes("command/done"));
  expect(await types()).not.toContain("turn/start");

  await scene.say("hello");
  expect(scene.requests.map(({ text }) => [text.includes("hello"), text.includes("/Ultra")])).toEqual([
    [true, false],
  ]);
});

test("/Ultracode high <task> as a plain message sets the level for that very task", async () => {
  const scene = await start();
  const { news } = await scene.say("/Ultracode high, audit the login");
  expect(news.slice(0, 2)).toEqual(["audit the login", expect.stringContaining("Effort: HIGH")]);
  expect(scene.requests).toHaveLength(1);
});

test("a preset with no workflow tool has ours while a level is set", async () => {
  const scene = await start(play(["Hello.", [agentsFor([taskFor("a")])]]), { preset: "minimal" });
  expect((await scene.say("Hello.")).tools).not.toContain("workflow");

  await scene.command("/ultracode high");
  expect(resultsIn(await scene.say())).toEqual(["a"]);
  expect(scene.roots[1].text).toContain('workflow("review"');

  await scene.command("/ultracode off");
  expect((await scene.say("Thanks.")).tools).not.toContain("workflow");
});

test.for(["standard", "code", "minimal"])(
  "in the %s preset a typed workflow runs on the picked model and effort, before the root's only request",
  async (preset) => {
    const scene = await start(undefined, { preset });
    writeFiles(scene.dsh.home, { "workflows/typed.js": "return agent(args);" });
    const picked = { provider: "deepseek-official", model: "deepseek-v4-pro", reasoningEffort: "max" };
    await scene.dsh.rpc("session.selectModel", { sessionId: scene.session, ...picked });

    await scene.command(`/ultracode-run typed ${taskFor("a")}`);
    await until("the root's request", () => scene.roots.length > 0);
    await scene.idle();

    expect(scene.requests.map(({ who, model, effort }) => [who, model, effort])).toEqual(
      ["a", "root"].map((who) => [who, "deepseek-v4-pro", "max"]),
    );
    expect(resultsIn(scene.last)).toEqual(["a"]);
  },
);
