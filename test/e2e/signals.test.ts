import { expect, test } from "vitest";
import { HANG, play, spawnAndWait } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { until } from "../../scripts/support/until.ts";
import { needsSignals } from "../support/windows.ts";

test("a headless run that a signal ends never exits with 0, and prints its receipt", async (context) => {
  needsSignals(context);
  let hangsAt = "";
  let hangs = false;
  const script = play([spawnAndWait(["a"])]);
  await using model = await startModel((request) => {
    if (`${request.who} ${request.step}` !== hangsAt) return script(request);
    hangs = true;
    return HANG;
  });
  await using dsh = await Dsh.create({ model, profile: "headless", config: { language: "en" } });
  async function endedBy(signal, at) {
    [hangsAt, hangs] = [at, false];
    const exit = dsh.headless("/ultra look into it");
    await until(`the request ${at}`, () => hangs || undefined);
    await dsh.stop(signal);
    const { code, stderr } = await exit;
    return [code, stderr];
  }

  expect.soft(await endedBy("SIGTERM", "a 0")).toEqual([2, expect.stringMatching(/1 stopped[^]*report\.md/)]);
  expect
    .soft(await endedBy("SIGTERM", "root 1"))
    .toEqual([2, expect.stringMatching(/1 done\.\nNo answer from the main/)]);
  expect.soft(await endedBy("SIGTERM", "root 0")).toEqual([2, expect.any(String)]);
  expect
    .soft(await endedBy("SIGINT", "a 0"))
    .toEqual([130, expect.stringMatching(/1 stopped[^]*report\.md/)]);
  expect
    .soft(await endedBy("SIGHUP", "a 0"))
    .toEqual([129, expect.stringMatching(/1 stopped[^]*report\.md/)]);
});
