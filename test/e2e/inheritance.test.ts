import { expect, test } from "vitest";
import { bash, followup, play, spawn, taskFor, wait } from "../../scripts/support/cast.ts";
import { dshBin, versionOf } from "../../scripts/support/hosts.ts";
import { until } from "../../scripts/support/until.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const fork = (name: string) => spawn(name, { fork_turns: "all" });
const PIXEL = {
  mediaType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
};
const imagesIn = ({ messages }) => messages.reduce((sum, { images = 0 }) => sum + images, 0);

test("a fork has the finished steps and the results of the present turn, after a restart and without the plugin too", async (context) => {
  needsBash(context);
  await using stage = await openStage();
  const { dsh } = stage;
  const scene = await stage.scene(
    play([[bash("echo found $((6 * 7))")], [spawn("a"), wait()], [fork("b"), wait()]]),
  );
  await scene.ultra();

  const [first] = scene.of("b");
  expect(first.text).toMatch(/found 42[^]*result of a\.[^]*You are \/root\/b/);
  expect(first.wire.startsWith(scene.roots[2].wire)).toBe(true);

  await dsh.restart();
  scene.next([followup("b"), wait()]);
  await scene.say();
  expect(scene.of("b")[1].text).toContain("found 42");

  await dsh.stop();
  await dsh.plugin("remove", "dsh-ultracode");
  await dsh.configure();
  await dsh.start();
  await scene.say();
  await dsh.promptChild(scene.session, first.sessionId, taskFor("later"));
  await until("the fork's request", () => scene.of("later").length > 0);
  expect(scene.of("later")[0].text).toContain("found 42");
});

/** Each child's first request, after `/ultra` with an image. */
async function childrenOn(childModel: string) {
  // The old host has no model that takes images until its catalogue says so.
  const models = [{ id: "deepseek-v4-flash", inputModalities: ["text", "image"] }, { id: "deepseek-v4-pro" }];
  const isOld = (await versionOf(await dshBin())).startsWith("0.1.0");
  await using stage = await openStage({
    config: { childModel },
    patch: isOld ? [{ id: "llm-deepseek", config: { models } }] : [],
  });
  const scene = await stage.scene(
    play([[spawn("a"), fork("b"), wait()]], ({ who, step }) =>
      who === "a" && step === 0 ? [spawn("x"), wait()] : undefined,
    ),
  );
  await stage.dsh.command(scene.session, `/ultra ${scene.goal}`, [PIXEL]);
  await scene.reaches({ a: "done", "a/x": "done", b: "done" });
  return ["a", "a/x", "b"].map((who) => scene.of(who)[0]);
}

test("each child, grandchild and fork gets the goal's images once", async () => {
  expect((await childrenOn("")).map(imagesIn)).toEqual([1, 1, 1]);
});

test("a child whose model takes no images gets none, and is told", async () => {
  const requests = await childrenOn("deepseek-v4-pro");
  expect(requests.map(imagesIn)).toEqual([0, 0, 0]);
  expect(requests[0].text).toContain("images here, which your model cannot read");
});
