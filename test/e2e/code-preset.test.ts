import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { play, program, resultOf, resultsIn, spawn, spawnAndWait } from "../../scripts/support/cast.ts";
import { asProgram, fanOut } from "../support/e2e/requests.ts";
import { sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage();

test.concurrent("/ultra: one program starts children and gets their results from the wait", async () => {
  const scene = await start(play([asProgram(spawnAndWait(["a", "b"]))]), { preset: "code" });

  const last = await scene.ultra();

  expect(last.tools).toEqual(["run_code"]);
  expect(last.results[0]).toContain("all_done");
  expect(last.results[0]).toContain(resultOf("a"));
  expect(last.results[0]).toContain(resultOf("b"));
  expect(scene.roots).toHaveLength(2);
});

test.concurrent("/ultra: a child's program can read, and is refused tools.write and node:fs", async () => {
  const programs = () => [
    `return await tools.glob({ pattern: "*" });`,
    `return await tools.write({ file_path: "by-tool.txt", content: "text" });`,
    `const fs = await import("node:fs"); fs.writeFileSync(${JSON.stringify(join(scene.dsh.workspace, "by-fs.txt"))}, "text");`,
  ];
  const scene = await start(
    play(
      [
        [program(`await tools.write({ file_path: "root.txt", content: "text" });`)],
        asProgram([spawn("child")]),
      ],
      ({ step }) => (step < 3 ? [program(programs()[step])] : undefined),
    ),
    { preset: "code" },
  );
  await scene.command("/permission danger-full-access");

  const last = await scene.ultra();

  const [read, byTool, byFs] = scene
    .of("child")
    .slice(1)
    .flatMap(({ results }) => results);
  expect(read).toContain("root.txt");
  expect(byTool).toContain("read-only");
  expect(byFs).toContain("read-only");
  expect(readdirSync(scene.dsh.workspace)).toEqual(["root.txt"]);
  expect(resultsIn(last)).toEqual(["child"]);
});

test.concurrent("/ultracode: a program's workflow is accounted for, whether or not the preset has the tool", async () => {
  const scene = await start(
    play([() => asProgram([fanOut(scene.goal, ["good", "bad"])])], ({ who }) =>
      who === "bad" ? { status: 400, text: "no such widget" } : undefined,
    ),
    { preset: "code" },
  );
  await scene.command("/ultracode high");

  const last = await scene.say();

  expect(scene.roots[0].text).toContain('workflow("review"');
  expect(resultsIn(last)).toEqual(["good"]);
  expect(last.last).toContain("no such widget");
  expect(await scene.command("/ultracode status")).toMatch(/1 done, 1 failed/);
});
