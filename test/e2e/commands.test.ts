import { expect, test } from "vitest";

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

test("where a mode has no workflow tool, the refusal names one that has, and gives the task back", async () => {
  const scene = await start(undefined, { preset: "minimal" });
  expect(await scene.dsh.command(scene.session, "/ultracode high audit the login")).toEqual({
    kind: "error",
    text: expect.stringMatching(/Standard mode[^]*audit the login$/),
  });
});
