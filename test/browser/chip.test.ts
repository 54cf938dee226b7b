import { expect, test } from "vitest";
import { gate } from "../support/browser/scripts.ts";
import { eventually, roles, seen, useStage } from "../support/browser/stage.ts";

const play = useStage();
const EXECUTE = "**/api/commands/execute";

test("on the new-session screen, presses go round the levels, and the model gets the one shown", async () => {
  const { chip, panel, type, requestsOf, openTab, sessionId, page } = await play();
  const other = await openTab(sessionId);
  await seen(chip).toBe("Ultracode Off");
  expect(await panel.count()).toBe(0);

  for (const level of ["High", "Ultra", "Off", "High"]) {
    await chip.click();
    await seen(chip).toBe(`Ultracode ${level}`);
  }
  await seen(other.chip).toBe("Ultracode High");
  await page.reload();
  await seen(chip).toBe("Ultracode High");
  expect(await chip.getAttribute("aria-label")).toBe("Ultracode: High. Press for Ultra.");

  await type("Look around.");
  await eventually(() => requestsOf("root")[0]?.wire).toContain("Effort: HIGH");
});

test("the menu says what each level costs, and works by keyboard alone", async () => {
  const { page, chip, menuButton, composer } = await play();
  const focused = page.locator(":focus");
  await menuButton.press("Enter");
  await seen(page.getByRole("menuitemradio")).toMatch(/^Off .*cost\.\nHigh .*tokens\.\nUltra .*allowance\.$/);
  await seen(focused).toMatch(/^Off/);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await seen(chip).toBe("Ultracode Ultra");
  expect(await focused.getAttribute("aria-haspopup")).toBe("menu");

  await page.keyboard.press("ArrowDown");
  await seen(page.getByRole("menuitemradio", { checked: true })).toMatch(/^Ultra/);
  await page.keyboard.press("Escape");
  expect(await page.getByRole("menu").count()).toBe(0);
  expect(await focused.getAttribute("aria-label")).toMatch(/^Choose the Ultracode level/);

  await menuButton.click();
  await composer.click({ position: { x: 5, y: 5 } });
  expect(await page.getByRole("menu").count()).toBe(0);
});

test("a press in flight takes no second one, and a lost connection shows at the chip", async () => {
  const { page, chip } = await play();
  const held = gate();
  let sent = 0;
  await page.route(EXECUTE, async (route) => {
    sent += 1;
    await held.after;
    await route.abort();
  });
  await seen(chip).toBe("Ultracode Off");
  await chip.press("Enter");
  await eventually(() => chip.getAttribute("aria-busy")).toBe("true");
  await page.keyboard.press("Enter");
  held.open();

  await seen(page.getByRole("alert")).toMatch(/Failed to fetch/);
  expect(sent).toBe(1);
  await seen(chip).toBe("Ultracode Off");

  await page.unroute(EXECUTE);
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a refusal shows at the chip on the new-session screen", async () => {
  const { page, chip } = await play(roles({}), { agentPreset: "minimal" });
  await chip.click();
  await seen(page.getByRole("alert")).toContain("needs the workflow tool");
  await seen(chip).toBe("Ultracode Off");
  await page.getByRole("button", { name: "Close this message" }).click();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("Ultra mode shows, suspends the level, and can be turned off from the pill or the menu", async () => {
  const { page, chip, pill, menuButton, command, type } = await play();
  await command("/ultracode high");
  await type("/ultra Look around.");
  await seen(pill).toBe("Ultra");
  await seen(chip).toContain("Suspended");
  expect(await chip.getAttribute("aria-label")).toContain("High, suspended while Ultra mode is on");
  await chip.click();
  await seen(page.getByRole("menu")).toContain("Turn Ultra mode off");
  await page.keyboard.press("Escape");

  await pill.click();
  await seen(chip).toBe("Ultracode High");
  expect(await pill.count()).toBe(0);

  await type("/ultra Look again.");
  await seen(chip).toContain("Suspended");
  await menuButton.click();
  await seen(page.getByRole("menuitemradio", { disabled: false })).toMatch(/^Off [^\n]*$/);
  await page.getByRole("menuitem", { name: /^Turn Ultra mode off/ }).click();
  await seen(chip).toBe("Ultracode High");
});

test("an error stays above the composer's controls, and can be read over what is behind it", async () => {
  const { page, pill, type } = await play(roles({}), { width: 390 });
  await type("/ultra Look around.");
  await seen(pill).toBe("Ultra");
  await page.route(EXECUTE, (route) => route.abort());
  await pill.click();
  const bubble = page.locator(".uc-popover");
  await eventually(async () => {
    const { y, height } = await bubble.boundingBox();
    return (await pill.boundingBox()).y - y - height;
  }).toBeGreaterThan(0);
  expect(await bubble.evaluate((it) => getComputedStyle(it).backgroundColor)).toMatch(/^rgb\(/);
});

test("the chip speaks Chinese, and takes its colours from the theme", async () => {
  const { page, chip, menuButton } = await play(roles({}), { language: "zh" });
  await seen(chip).toBe("Ultracode 关闭");
  await menuButton.click();
  await page.getByRole("menuitemradio", { name: /^极致/ }).click();
  await seen(chip).toBe("Ultracode 极致");

  const model = page.locator('[data-slot="conversation.input.model"] button');
  const colours = () =>
    Promise.all([chip, model].map((part) => part.evaluate((it) => getComputedStyle(it).color)));
  const [light, native] = await colours();
  expect(light).toBe(native);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator("body[data-ds-dark-theme]").waitFor();
  const [dark, nativeDark] = await colours();
  expect(dark).toBe(nativeDark);
  expect(dark).not.toBe(light);
});
