import { expect, test } from "vitest";
import { resultOf, resultsIn, spawn } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";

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

  expect(exit).toEqual({ code: 0, stdout: "Heard from: a b c d\n", stderr: "" });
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
