import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HANG, LOOK, play as script, spawnAndWait } from "../../scripts/support/cast.ts";
import { openCard } from "../support/browser/card.ts";
import { eventually, seen, useStage } from "../support/browser/stage.ts";

const start = useStage();

/** Each test leaves the settings as it found them. */
async function play(...args) {
  const scene = await start(...args);
  onTestFinished(async () => {
    await mutate(scene.dsh, "locale", "unset", "preference");
    await scene.dsh.rpc("settings.replace", { ns: "ultracode", section: { language: "en" } });
  });
  return scene;
}

const stored = (dsh) =>
  readFile(dsh.isOld ? join(dsh.home, "settings.yaml") : join(dsh.profileDir, "cordis.patch.yml"), "utf8");
const mutate = (dsh, ns, op, key, value) =>
  dsh.rpc("settings.mutate", { ns, ops: [{ op, path: [key], value }] });

test("an invalid value is explained, blocks the save, and loses no other edit", async () => {
  const { page, dsh } = await play(script());
  const { form, field, save, note } = await openCard(page, dsh);
  await field("Children per run").fill("40");
  await field("Depth of delegation").fill("17");
  await seen(form.getByRole("alert")).toBe("This must be a whole number from 1 to 16.");
  expect(await field("Depth of delegation").getAttribute("aria-invalid")).toBe("true");
  expect(await save.isDisabled()).toBe(true);
  await field("Depth of delegation").press("Enter");
  await seen(note).toBe("Correct the marked values to save them.");

  await field("Depth of delegation").fill("２");
  await field("Depth of delegation").press("Enter");
  await seen(note).toMatch(/^Saved/);
  expect(await stored(dsh)).toMatch(/maxTotalSubagents: 40,?\s+maxDepth: 2/);

  await form.getByRole("button", { name: "Reset to default: Depth of delegation" }).click();
  expect(await field("Depth of delegation").inputValue()).toBe("3");
  await save.click();
  await seen(note).toMatch(/^Saved/);
  expect(await stored(dsh)).not.toContain("maxDepth");
});

test("a folder for runs that is a file is refused, and nothing is saved", async () => {
  const { page, dsh } = await play(script());
  const { form, field, save, note } = await openCard(page, dsh);
  await field("Folder for runs").fill(import.meta.filename);
  await save.click();
  await seen(form.getByRole("alert")).toContain("This path is a file");
  await seen(note).toBe("Correct the marked values to save them.");
  expect(await stored(dsh).catch(() => "")).not.toContain("runsDir");

  await field("Folder for runs").fill("elsewhere");
  await save.click();
  await seen(note).toMatch(/^Saved/);
});

test("money is saved with a sign, and a bare amount is in the currency that the field had", async () => {
  const { page, dsh } = await play(script());
  const { form, field, save, note } = await openCard(page, dsh);
  for (const [typed, saved] of [
    ["2.5", "$2.5"],
    ["35元", "¥35"],
    ["40", "¥40"],
  ]) {
    await field("Cost limit per run").fill(typed);
    await save.click();
    await seen(note).toMatch(/^Saved/);
    expect(await stored(dsh)).toContain(`maxRunCost: ${saved}`);
  }

  await form.getByRole("button", { name: "Add a price" }).click();
  await field("Model").fill("my-model");
  await seen(form.getByRole("alert")).toMatch(/^Name each model once/);
  await field("Cached input").fill("0.1");
  await field("Fresh input").fill("$1");
  await field("Output").fill("4");
  await save.click();
  await seen(note).toMatch(/^Saved/);
  expect(await stored(dsh)).toMatch(
    /my-model:[\s{]+cached: 0.1,?\s+fresh: 1,?\s+output: 4,?\s+currency: USD/,
  );
});

test("edits outlive a visit to another page, Save stays in view, and the tab asks before it closes", async () => {
  const { page, dsh } = await play(script());
  const first = await openCard(page, dsh);
  await first.field("Token allowance per run").fill("123,456");
  await first.close();
  await first.form.waitFor({ state: "hidden" });

  const { field, save, note } = await openCard(page, dsh);
  expect(await field("Token allowance per run").inputValue()).toBe("123,456");
  await seen(note).toMatch(/^Not saved yet/);
  await field("Token allowance per run").focus();
  const { y, height } = await save.boundingBox();
  expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("a network failure is named as one, and the value is kept for another try", async () => {
  const { page, dsh } = await play(script(), { language: "zh" });
  const { form, field, save, note } = await openCard(page, dsh);
  const mutations = /\/api\/settings.mutate$/;
  await page.route(mutations, (route) => route.abort());
  await field("允许的停滞次数").fill("4");
  await save.click();
  await seen(note).toMatch(/^DSH 没能保存。请确认它仍在运行/);
  await seen(form.getByRole("alert")).toBe("DSH 没有保存这个值，原来的值仍然有效。");

  await page.unroute(mutations);
  await save.click();
  await seen(note).toMatch(/^已保存/);
  expect(await field("允许的停滞次数").inputValue()).toBe("4");
});

test("a bad value and an unknown key from a file are shown, and can be mended in the card", async () => {
  const { page, dsh, command, chip } = await play(script());
  await mutate(dsh, "ultracode", "set", "maxAgentSteps", "many");
  await eventually(() => chip.getAttribute("aria-label")).toMatch(/Unavailable.*maxAgentSteps must be/);
  await mutate(dsh, "ultracode", "set", "maxdepth", 2);
  const { form, field, save, note } = await openCard(page, dsh);
  await seen(form.getByRole("alert")).toMatch(
    /"maxdepth" is not a setting.*\nmaxAgentSteps must be .*"many"/,
  );
  expect((await command("/ultracode high")).kind).toBe("error");

  await field("Steps per task").fill("100");
  await form.getByRole("button", { name: "Remove maxdepth" }).click();
  await save.click();
  await seen(note).toMatch(/^Saved/);
  expect(await form.getByRole("alert").count()).toBe(0);
  expect((await command("/ultracode high")).kind).toBe("success");
});

test("saved settings show in another tab, and govern the next run with no restart", async () => {
  const { page, dsh, summary, rows, command, requestsOf, openTab, sessionId } = await play(
    script([spawnAndWait(["loop", "slow", "late"]), HANG], ({ who }) => (who === "loop" ? LOOK : HANG)),
  );
  const other = await openCard((await openTab(sessionId)).page, dsh);
  const { field, save, note, close } = await openCard(page, dsh);
  await field("Children at once").fill("1");
  await field("Steps per task").fill("2");
  await field("Token allowance per run").fill("750000");
  await field("Model for agents").locator('option[value="deepseek-v4-pro"]').waitFor({ state: "attached" });
  await field("Model for agents").selectOption("deepseek-v4-pro");
  await field("Language of notices").selectOption("zh");
  await save.click();
  await seen(note).toMatch(/^Saved/);
  await eventually(() => other.field("Token allowance per run").inputValue()).toBe("750,000");
  await other.form.page().close();
  await close();

  expect((await command("/ultra Audit the shop.")).text).toContain("已开启");
  await seen(summary).toMatch(/1 running 1 queued 1 cut/);
  await seen(rows.filter({ hasText: "loop" })).toContain("raise “Steps per task”");
  expect(requestsOf("loop")[0].model).toBe("deepseek-v4-pro");
  expect(requestsOf("root")[0].model).not.toBe("deepseek-v4-pro");
});

test("a change of DSH's language reaches the chip and a receipt at once", async () => {
  const { dsh, chip, summary, command } = await play(script([spawnAndWait(["a"])]));
  await command("/ultra Audit the shop.");
  await seen(summary).toBe("Agents 1 done");
  await mutate(dsh, "locale", "set", "preference", "zh");
  await seen(summary).toBe("Agent 已完成 1");
  await seen(chip).toMatch(/关闭$/);
  await mutate(dsh, "locale", "unset", "preference");
  await seen(summary).toBe("Agents 1 done");
});

test("the panel, the tool rows and the card take their colours from the theme", async () => {
  const { page, dsh, summary, panel, toolRows, command } = await play(script([spawnAndWait(["a"]), HANG]));
  await command("/ultra Audit the shop.");
  await seen(summary).toContain("1 done");
  const styleOf = (part, property) => part.evaluate((it, name) => getComputedStyle(it)[name], property);
  const changeWithTheTheme = async (...parts) => {
    const colours = () => Promise.all(parts.map(([part, property]) => styleOf(part, property)));
    const light = await colours();
    await page.emulateMedia({ colorScheme: "dark" });
    await eventually(async () => (await colours()).filter((colour, at) => colour === light[at])).toEqual([]);
    await page.emulateMedia({ colorScheme: "light" });
    await eventually(colours).toEqual(light);
  };

  await changeWithTheTheme(
    [panel, "backgroundColor"],
    [panel.locator(".uc-run-title"), "color"],
    [toolRows.first().locator(".uc-row-title"), "color"],
  );
  const { field } = await openCard(page, dsh);
  await changeWithTheTheme(
    [field("Children at once"), "backgroundColor"],
    [field("Children at once"), "color"],
  );
});

test("on a phone the card opens at the cost limit", async () => {
  const { page, dsh } = await play(script());
  const phone = { width: 390, height: 664 };
  // On a phone DSH 0.1.0's button for its settings has no name.
  if (!dsh.isOld) await page.setViewportSize(phone);
  const { field } = await openCard(page, dsh);
  await page.setViewportSize(phone);
  await eventually(async () => (await field("Cost limit per run").boundingBox()).y).toBeGreaterThan(0);
});
