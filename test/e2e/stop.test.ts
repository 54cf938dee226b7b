import { expect, test } from "vitest";
import { HANG, play, resultsIn, spawn, spawnAndWait } from "../../scripts/support/cast.ts";
import { textsOf } from "../../scripts/support/transcript.ts";
import { until } from "../../scripts/support/until.ts";
import { type Scene, sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage();

/** One child is done, one waits for a grandchild, three requests hang and one child is queued. */
async function inMidRun(hang = HANG) {
  const scene = await start(
    play([spawnAndWait(["quick", "parent", "slow"])], ({ who }) => {
      if (who === "parent") return spawnAndWait(["n1", "n2", "n3"]);
      return who === "quick" ? undefined : hang;
    }),
  );
  await scene.begin();
  await scene.reaches({ quick: "done", parent: "waiting", slow: "running", "parent/n3": "queued" });
  await scene.asked("slow", "parent/n1", "parent/n2");
  return scene;
}

/** Waits out all that could wake the root again: DSH sends it a notice for each child that ends. */
async function settled(scene: Scene, children: number) {
  await until("the open requests to close", () => scene.members.every(({ closedAt }) => closedAt));
  await until(`notices from ${children} children`, async () => {
    const sources = (await scene.dsh.events(scene.session))
      .flatMap(({ data }) => data.inserted ?? [])
      .map(({ source }) => source);
    const notices = sources.filter(({ kind }) => kind === "subagent-settled");
    return new Set(notices.map(({ senderSessionId }) => senderSessionId)).size === children;
  });
  await scene.idle();
}

async function expectStopped(scene: Scene) {
  await settled(scene, 3);
  expect(await scene.states()).toEqual({
    quick: "done",
    parent: "stopped",
    slow: "stopped",
    "parent/n1": "stopped",
    "parent/n2": "stopped",
    "parent/n3": "stopped",
  });
  expect(scene.roots).toHaveLength(1);

  const next = await scene.say("What do you have so far?");

  expect(resultsIn(next)).toEqual(["quick"]);
  expect(scene.members).toHaveLength(5);
  expect(scene.members.filter(({ signal }) => signal.aborted)).toHaveLength(3);
}

test.concurrent("DSH's Stop ends running, nested and queued children, and keeps what was finished", async () => {
  const scene = await inMidRun();

  await scene.dsh.cancel(scene.session);

  await expectStopped(scene);
  expect(scene.roots).toHaveLength(2);
});

test.concurrent("a child stopped before its response headers counts as stopped, not as finished", async () => {
  const scene = await inMidRun({ ...HANG, holdHeaders: true });

  await scene.dsh.cancel(scene.session);

  await expectStopped(scene);
  expect(await scene.command("/ultra status")).toContain("1 done, 5 stopped");
});

test.concurrent("a root stopped before its own response headers takes its children with it", async () => {
  const scene = await start(play([[spawn("slow")], { ...HANG, holdHeaders: true }], () => HANG));
  await scene.begin();
  await until("both requests", () => scene.roots.length === 2 && scene.members.length === 1);

  await scene.dsh.cancel(scene.session);

  await settled(scene, 1);
  expect(await scene.states()).toEqual({ slow: "stopped" });
  const next = await scene.say("Are you there?");
  expect(scene.roots).toHaveLength(3);
  expect(textsOf(next, "user")).toContain("Are you there?");
});

test.concurrent("a message queued before the Stop restarts nothing, and is not lost", async () => {
  const scene = await start(play([[spawn("slow")], HANG], () => HANG));
  await scene.begin();
  await until("both requests", () => scene.roots.length === 2 && scene.members.length === 1);
  await scene.dsh.prompt(scene.session, "Queued before the stop.");

  await scene.dsh.cancel(scene.session);

  await settled(scene, 1);
  expect(await scene.states()).toEqual({ slow: "stopped" });
  expect(scene.roots).toHaveLength(2);
  const next = await scene.say("Written after the stop.");
  expect(textsOf(next, "user").filter((text) => text.endsWith("the stop."))).toEqual([
    "Queued before the stop.",
    "Written after the stop.",
  ]);
  expect(scene.members).toHaveLength(1);
});
