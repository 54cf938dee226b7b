import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  followup,
  gate,
  HANG,
  LOOK,
  names,
  play,
  read,
  resultsIn,
  spawnAndWait,
  wait,
} from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { flushed } from "../support/e2e/disk.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";
import { folderOf, pathsIn } from "../support/run-folder.ts";

const config = { maxConcurrentSubagents: 12 };
const start = sharedStage({ config });
const folder = async ({ dsh, session }) => folderOf(await dsh.view(session, RUN_KEY));
/** One line of about `size` characters, in which no part repeats. */
const longResult = (who, size) =>
  `${names(size / 10, `${who}-`)
    .join(" ")
    .slice(0, size)} END-OF-${who}`;

test("12 results of 50 kB do not overfill a window of 128k, and the root can read each to its end", async () => {
  const window = 128_000;
  const patch = [
    {
      id: "llm-deepseek",
      config: {
        defaultContextWindow: window,
        maxTokens: 8000,
        models: [{ id: "deepseek-v4-flash" }, { id: "deepseek-flash" }],
      },
    },
  ];
  await using stage = await openStage({ config, patch, model: { window } });
  const result = (who) => longResult(who, 50_000).padStart(50_000, "x");
  const readFirst = ({ last }) => [["read", { file_path: pathsIn(last)[0], offset: 30 }]];
  const scene = await stage.scene(play([spawnAndWait(names(12)), readFirst], ({ who }) => result(who)));
  const last = await scene.ultra();

  expect(scene.roots.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(last.results[0]).toMatch(/END-OF-c\d+/);
  const whole = pathsIn(scene.roots[1].last).map((path) => readFileSync(path, "utf8"));
  expect(Math.max(...whole.flatMap((text) => text.split("\n")).map(({ length }) => length))).toBeLessThan(
    2000,
  );
  expect(whole.map((text) => text.replaceAll("\n", "")).toSorted()).toEqual(names(12).map(result).toSorted());
  expect((await folder(scene)).resultOf("c7")).toBe(result("c7"));
});

test("results that wait are not sent to an open page again, and arrive whole", async () => {
  const waiting = gate();
  const member = ({ who, step }) => {
    if (who !== "slow") return longResult(who, 100_000);
    return step === 0 ? waiting.after(LOOK) : step < 10 ? { ...LOOK, delayMs: 100 } : undefined;
  };
  const scene = await start(play([spawnAndWait(["slow", ...names(4)])], member));
  await scene.begin();
  await scene.reaches(Object.fromEntries(names(4).map((name) => [name, "done"])));
  using page = await scene.dsh.listen(scene.session);
  await until("the page to have the session", () => page.frames.length > 0);
  waiting.open();
  await until("the last step", () => scene.of("slow").length === 3);
  const from = page.frames.length;
  await until("the last step", () => scene.of("slow").length === 10);
  const meanwhile = page.frames.slice(from).join("");
  await until("the answer", () => scene.roots.length === 2);

  expect([meanwhile.includes("run-records-2"), meanwhile.includes("END-OF-")]).toEqual([true, false]);
  for (const name of names(4)) expect(scene.last.last.includes(longResult(name, 100_000))).toBe(true);
});

test("after a Stop, each of 12 children goes on with its task, whether or not it had started", async () => {
  const member = ({ last }) => (last.includes("go on") ? undefined : HANG);
  const scene = await start(play([spawnAndWait(names(12))], member));
  await scene.begin();
  await until("all to be listed", async () => Object.keys(await scene.states()).length === 12);
  await scene.asked("c1");
  await scene.command("/ultra stop");
  await scene.idle();
  scene.next([...names(12).map((name) => followup(name)), wait()]);

  expect(resultsIn(await scene.say("Continue."))).toEqual(names(12).toSorted());
  for (const name of names(12)) expect(scene.of(name).at(-1).text).toContain(`look at ${name}`);
});

test("a person's question to an ended child is answered, and updates the run's receipt", async () => {
  const scene = await start(play([spawnAndWait(["a", "b"])], ({ step }) => (step ? "Because." : undefined)));
  await scene.ultra();
  await scene.dsh.promptChild(scene.session, scene.of("a")[0].sessionId, "Why?");
  const report = await folder(scene);
  await until("the answer", () => report.resultOf("a") === "Because.");
  await scene.idle();

  expect(await scene.command("/ultra status")).toContain("Last run: 2 done.");
  expect(report.read("report.md")).toMatch(/results\/1-a\.md[^]*results\/1-a\.2\.md/);
});

test("a blank answer is asked for once more, and then counts as failed", async () => {
  const scene = await start(play([spawnAndWait(["a"])], () => "\n\n"));
  await scene.ultra();
  expect([scene.of("a").length, await scene.states()]).toEqual([2, { a: "failed" }]);
});

test("after kill -9 the report is whole, and the root can read a grandchild's result", async () => {
  await using stage = await openStage();
  const member = ({ who, step }) => (who !== "mid" ? undefined : step === 0 ? spawnAndWait(["leaf"]) : HANG);
  const scene = await stage.scene(play([spawnAndWait(["mid"])], member));
  await scene.begin();
  await until("mid to read its result", () => scene.of("mid").length === 2);
  const report = await folder(scene);
  await flushed(stage.dsh, scene.session);
  await stage.dsh.restart("SIGKILL");

  expect([report.json().complete, report.agent("mid").outcome, report.resultOf("mid/leaf")]).toEqual([
    false,
    "interrupted",
    "result of mid/leaf.",
  ]);
  scene.next(({ last }) => [read(/leaf: done, result in (.*)/.exec(last)[1])]);
  expect((await scene.say("What do you have?")).results[0]).toContain("result of mid/leaf.");
  expect(report.agent("mid").cause).toBe("DSH was restarted");
});
