import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { failure, resultOf, resultsIn, spawn, taskFor } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, commitFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewScript } from "../../scripts/support/reviewer.ts";

test('dsh --profile headless "/ultra ..." waits for the children and prints the combined answer', async () => {
  const names = ["a", "b", "c", "d"];
  await using model = await startModel((request) => {
    if (request.who !== "root") return { text: resultOf(request.who), delayMs: 300 };
    // This root never calls wait_agent.
    if (request.step === 0) return { calls: names.map((child) => spawn(child)) };
    return { text: `Heard from: ${resultsIn(request).join(" ")}` };
  });
  await using dsh = await Dsh.create({ model, profile: "headless" });

  const exit = await dsh.headless("/ultra look into it");

  expect(exit).toEqual({
    code: 0,
    stdout: "Heard from: a b c d\n",
    stderr: expect.stringContaining("4 done"),
  });
});

test.for([
  ["zh_CN.UTF-8", "Ultra 未开启。"],
  ["de_DE.UTF-8", "Ultra is off."],
])("with no language set, a command's answer follows the system locale %s", async ([LC_ALL, answer]) => {
  await using model = await startModel(() => ({ text: "Unused." }));
  await using dsh = await Dsh.create({ model, profile: "headless", env: { LC_ALL } });

  expect((await dsh.headless("/ultra status")).stderr).toContain(answer);
  expect(model.requests).toEqual([]);
});

test('"/ultracode high review this branch" does the review, and tells a program whether it was complete', async () => {
  let checkersFail = false;
  const script = reviewScript({ find: findLines(/bug/, { severity: "critical" }) }, (request) =>
    checkersFail && jobIn(request).role === "checker" ? failure(400) : undefined,
  );
  await using model = await startModel(script);
  await using dsh = await Dsh.create({ model, profile: "headless", config: { language: "en" } });
  commitBranch(dsh.workspace, {}, { "a.js": "fine();\nbug(1);\n", "b.js": "bug(2);\n" });
  const review = async (line) => {
    const { code, stdout, stderr } = await dsh.headless(line);
    const [, report] = /(\S+)report\.md/.exec(stderr) ?? [];
    const { complete, workflows } = JSON.parse(readFileSync(`${report}report.json`, "utf8"));
    return { code, stdout, complete, confirmed: workflows[0].value.confirmed.length, stderr };
  };

  expect(await review("/ultracode high review this branch")).toEqual({
    code: 0,
    stdout: "final answer\n",
    complete: true,
    confirmed: 2,
    stderr: expect.stringContaining("3 done"),
  });
  expect(model.roots[0].news[0]).toBe("review this branch");
  expect(model.roots[0].text).toContain('workflow("review"');

  const rootRequests = model.roots.length;
  const typed = await review("/ultracode-run review --fresh this branch");
  expect(typed).toMatchObject({ code: 0, complete: true, confirmed: 2 });
  expect(typed.stdout.trim().split("\n")).toEqual([
    expect.stringContaining("Read 2 of 2 files against main"),
    "a.js:2 critical Wrong: bug(1); (by reading)",
    "b.js:1 critical Wrong: bug(2); (by reading)",
  ]);

  checkersFail = true;
  expect(await review("/ultracode-run review --fresh this branch")).toEqual({
    code: 2,
    stdout: expect.stringMatching(/^a\.js:2 critical Wrong: .*\(unchecked\)$/m),
    complete: false,
    confirmed: 0,
    stderr: expect.stringContaining("1 failed"),
  });
  expect(model.roots).toHaveLength(rootRequests);
});

test("a typed script runs with a root that calls no tool, and the root explains its result", async () => {
  await using model = await startModel((request) =>
    request.who === "root" ? `Heard from: ${resultsIn(request).join(" ")}` : resultOf(request.who),
  );
  await using dsh = await Dsh.create({ model, profile: "headless" });
  commitFiles(dsh.workspace, { ".dsh/workflows/typed.js": "return agent(args);" });

  const exit = await dsh.headless(`/ultracode-run typed ${taskFor("a")}`);

  expect(exit).toMatchObject({ code: 0, stdout: "Heard from: a\n" });
  expect(model.requests.map(({ who }) => who)).toEqual(["a", "root"]);
});

test("a command that asks for no work makes no request, and exits with 1 if it is refused", async () => {
  await using model = await startModel(() => ({ text: "Unused." }));
  await using dsh = await Dsh.create({ model, profile: "headless", config: { language: "en" } });

  expect(await dsh.headless("/ultracode-run list")).toEqual({
    code: 0,
    stdout: expect.stringContaining("- review (built in)"),
    stderr: "",
  });
  expect(await dsh.headless("/ultracode Audit the login flow")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Audit the login flow"),
  });
  expect(model.requests).toEqual([]);
});
