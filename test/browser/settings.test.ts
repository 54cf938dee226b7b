import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { HANG, LOOK, spawnAndWait } from "../../scripts/support/cast.ts";
import { eventually, roles, seen, useStage } from "../support/browser/stage.ts";

const play = useStage({ config: { maxDepth: 5 } });

async function openCard(page: Page) {
  await page.getByRole("button", { name: /^(Settings|设置)$/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: /^(Plugins|插件)$/ }).click();
  await dialog.getByRole("button", { name: /^Ultracode/ }).click();
  const form = dialog.getByRole("form", { name: "Ultracode" });
  return {
    form,
    field: (label: string) => form.getByLabel(label, { exact: true }),
    save: form.getByRole("button", { name: /^(Save|保存)$/ }),
    note: form.getByRole("status"),
  };
}

test("an invalid value is explained, blocks the save, and loses no other edit", async () => {
  const { page, dsh } = await play();
  const { form, field, save, note } = await openCard(page);
  await field("Children per run").fill("40");
  await field("Depth of delegation").fill("17");
  await seen(form.getByRole("alert")).toMatch(/^Enter a whole number from 1 to 16/);
  expect(await field("Depth of delegation").getAttribute("aria-invalid")).toBe("true");
  expect(await save.isDisabled()).toBe(true);
  await field("Depth of delegation").press("Enter");
  await seen(note).toBe("Correct the marked values to save them.");

  await field("Depth of delegation").fill("2");
  await field("Depth of delegation").press("Enter");
  await seen(note).toMatch(/^Saved/);
  const stored = () => readFile(join(dsh.home, "settings.yaml"), "utf8");
  expect(await stored()).toMatch(/maxTotalSubagents: 40\s+maxDepth: 2/);

  await form.getByRole("button", { name: "Reset to default: Depth of delegation" }).click();
  expect(await field("Depth of delegation").inputValue()).toBe("5");
  await save.click();
  await seen(note).toMatch(/^Saved/);
  expect(await stored()).not.toContain("maxDepth");
});

test("a value that DSH does not store is marked and kept for another try", async () => {
  const { page } = await play(roles({}), { language: "zh" });
  const { form, field, save, note } = await openCard(page);
  await page.route("**/api/settings.mutate", (route) => route.abort());
  await field("允许的停滞次数").fill("4");
  await save.click();
  await seen(form.getByRole("alert")).toBe("DSH 没有保存这个值，原来的值仍然有效。");

  await page.unroute("**/api/settings.mutate");
  await save.click();
  await seen(note).toMatch(/^已保存/);
  expect(await field("允许的停滞次数").inputValue()).toBe("4");
});

test("saved settings show in another tab, and govern the next run with no restart", async () => {
  const { page, panel, summary, rows, command, requestsOf, openTab, sessionId } = await play(
    roles({ root: [spawnAndWait(["loop", "slow", "late"]), HANG], loop: [LOOK], others: [HANG] }),
  );
  const other = await openCard((await openTab(sessionId)).page);
  const { field, save, note } = await openCard(page);
  await field("Children at once").fill("1");
  await field("Steps per task").fill("2");
  await field("Token allowance per run").fill("750,000");
  await field("Model for children").fill("deepseek-v4-pro");
  await field("Language of notices").selectOption("zh");
  await save.click();
  await seen(note).toMatch(/^Saved/);
  await eventually(() => other.field("Token allowance per run").inputValue()).toBe("750000");
  await page.keyboard.press("Escape");

  expect((await command("/ultra Audit the shop.")).text).toContain("已开启");
  await seen(summary).toBe("Agents 1 running 1 queued 1 cut");
  await seen(panel).toContain("/ 750K tokens");
  await seen(rows.first()).toMatch(/^loop Cut .*raise maxAgentSteps/);
  expect(requestsOf("loop")[0].model).toBe("deepseek-v4-pro");
  expect(requestsOf("root")[0].model).not.toBe("deepseek-v4-pro");
});

test("a change of DSH's language reaches the chip and a receipt at once", async () => {
  const { dsh, chip, summary, command } = await play(
    roles({ root: [spawnAndWait(["a"]), { text: "Over." }] }),
  );
  const prefer = (op: object) =>
    dsh.rpc("settings.mutate", { ns: "locale", ops: [{ path: ["preference"], ...op }] });
  await command("/ultra Audit the shop.");
  await seen(summary).toBe("Run ended 1 done");
  await prefer({ op: "set", value: "zh" });
  await seen(summary).toBe("运行结束 已完成 1");
  await seen(chip).toBe("Ultracode 关闭");
  await prefer({ op: "unset" });
  await seen(summary).toBe("Run ended 1 done");
});

test("the panel, the tool rows and the card take their colours from the theme", async () => {
  const { page, summary, panel, toolRows, command } = await play(
    roles({ root: [spawnAndWait(["a"]), { text: "Over." }] }),
  );
  await command("/ultra Audit the shop.");
  await seen(summary).toBe("Run ended 1 done");
  const { field } = await openCard(page);
  const styleOf = (part, property) => part.evaluate((it, name) => getComputedStyle(it)[name], property);
  const colours = () =>
    Promise.all([
      styleOf(panel, "backgroundColor"),
      styleOf(panel.locator(".uc-run-title"), "color"),
      styleOf(toolRows.first().locator(".uc-tool-title"), "color"),
      styleOf(field("Children at once"), "backgroundColor"),
      styleOf(field("Children at once"), "color"),
    ]);

  const light = await colours();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => (await colours()).filter((colour, at) => colour === light[at])).toEqual([]);
});
