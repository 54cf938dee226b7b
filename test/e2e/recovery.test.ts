import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  followup,
  HANG,
  play,
  resultsIn,
  spawnAndWait,
  taskFor,
  wait,
  write,
} from "../../scripts/support/cast.ts";
import { textsOf } from "../../scripts/support/transcript.ts";
import { until } from "../../scripts/support/until.ts";
import { flushed } from "../support/e2e/disk.ts";
import { fanOut } from "../support/e2e/requests.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";

describe.concurrent("a new process", () => {
  test("after kill -9 nothing is redone, and an interrupted child goes on by name, still read-only", async () => {
    await using stage = await openStage();
    const scene = await stage.scene(
      play([spawnAndWait(["quick", "slow"])], ({ who, step }) => {
        if (who === "slow") return HANG;
        if (who === "resumed" && step === 1) return [write("child.txt")];
      }),
    );
    await scene.command("/permission danger-full-access");
    await scene.begin();
    await scene.reaches({ quick: "done", slow: "running" });
    await scene.asked("slow");
    await flushed(stage.dsh, scene.session);

    await stage.dsh.restart("SIGKILL");

    const status = await scene.command("/ultra status");
    expect(status).toContain("Ultra is on.");
    expect(status).toContain("1 done, 1 interrupted");
    expect(stage.model.requests).toHaveLength(3);

    scene.next([followup("slow", taskFor("resumed")), wait()]);
    const last = await scene.say("Go on.");

    expect(scene.roots[1].last).toMatch(/\/root\/slow.*interrupted/);
    expect(resultsIn(last)).toEqual(["quick", "resumed"]);
    expect(scene.of("quick")).toHaveLength(1);
    const [resumed, afterWrite] = scene.of("resumed");
    expect(resumed.sessionId).toBe(scene.of("slow")[0].sessionId);
    expect(resumed.wire).toContain("look at slow");
    expect(afterWrite.results[0]).toContain("read-only");
    expect(readdirSync(stage.dsh.workspace)).toEqual([]);
  });

  test("results that were finished before a Stop are there after an orderly restart", async () => {
    await using stage = await openStage();
    const scene = await stage.scene(
      play([spawnAndWait(["quick", "slow"])], ({ who }) => (who === "slow" ? HANG : undefined)),
    );
    await scene.begin();
    await scene.reaches({ quick: "done", slow: "running" });
    await scene.asked("slow");
    await stage.dsh.cancel(scene.session);
    await scene.reaches({ slow: "stopped" });

    await stage.dsh.restart();

    expect(resultsIn(await scene.say("What do you have so far?"))).toEqual(["quick"]);
    expect(await scene.states()).toEqual({ quick: "done", slow: "stopped" });
    expect(stage.model.requests).toHaveLength(4);
  });

  test("with the plugin removed, sessions of both modes and a child's still open and run", async () => {
    await using stage = await openStage();
    const { dsh } = stage;
    const ultra = await stage.scene(play([spawnAndWait(["a"])]));
    const level = await stage.scene(play([() => [fanOut(level.goal, ["w"])]]));
    await level.command("/ultracode high");
    await Promise.all([ultra.ultra(), level.say()]);

    await dsh.stop();
    await dsh.plugin("remove", "dsh-ultracode");
    await dsh.configure();
    await dsh.start();

    await expect(ultra.command("/ultra status")).rejects.toThrow("DSH knows no command");
    expect(resultsIn(await level.say("Again."))).toEqual(["w"]);
    const again = await ultra.say("Again.");
    expect(resultsIn(again)).toEqual(["a"]);
    expect(again.tools).not.toContain("spawn_agent");

    await dsh.promptChild(ultra.session, ultra.of("a")[0].sessionId, taskFor("later"));
    await until("the child's result to reach the root", () => resultsIn(ultra.last).includes("later"));
    expect(ultra.of("later")[0].wire).toContain("look at a");
  });
});

describe.concurrent("the same process", () => {
  const start = sharedStage();
  const long = { text: "A long answer. ".repeat(200) };

  test("after /compact the level's block is stated again", async () => {
    const scene = await start(play([long, long]));
    await scene.command("/ultracode high");
    await scene.say();
    const reminded = await scene.say("More.");

    await scene.command("/compact");
    const next = await scene.say("And more.");

    expect(reminded.last).not.toContain("Effort: HIGH");
    expect(textsOf(next, "user")).not.toContain(scene.goal);
    expect(next.last).toContain("Effort: HIGH");
  });

  test("after /compact the roster is stated, and a child is still reached by name", async () => {
    const scene = await start(play([spawnAndWait(["a", "b"]), long]));
    await scene.ultra();

    await scene.command("/compact");
    scene.next([followup("b", taskFor("again")), wait()]);
    const last = await scene.say("Ask b again.");

    expect(resultsIn(scene.roots[2])).toEqual([]);
    expect(scene.roots[2].last).toMatch(/- \/root\/b: done, result in .+\n- \/root\/a: done, result in /);
    expect(resultsIn(last)).toEqual(["again"]);
  });

  test("a person's fork keeps the level and the mode, and has no children", async () => {
    const scene = await start(play([spawnAndWait(["a"])]));
    await scene.command("/ultracode ultra");
    await scene.ultra();

    const { sessionId: fork } = await scene.dsh.rpc("session.fork", { sessionId: scene.session });

    expect(await scene.command("/ultra status", fork)).toMatch(
      /Ultra is on\. .*level is still ultra.*\s+No run yet\./,
    );
    scene.next([followup("a", taskFor("stolen"))], spawnAndWait(["a"]));
    await scene.say("Go on here.", fork);
    expect(scene.roots[3].results[0]).toMatch(/^Error/);
    expect(scene.of("stolen")).toEqual([]);
    expect(new Set(scene.of("a").map(({ sessionId }) => sessionId)).size).toBe(2);

    await scene.command("/ultra off", fork);
    expect((await scene.say("And now?", fork)).last).toContain("Effort: ULTRA");
    expect(await scene.command("/ultra status")).toMatch(/Ultra is on\.[^]*1 done/);
  });
});
