/** The chip, its menu and the Ultra pill. */
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { gate, taskFor } from "../../scripts/support/cast.ts";
import { faintTextsIn } from "../support/browser/contrast.ts";
import { eventually, hasFocus, seen, useStage } from "../support/browser/stage.ts";

const open = useStage();
const EXECUTE = "**/api/commands/execute";

test("on the New Session screen, presses go round the levels, and the model gets the one shown", async () => {
  const { chip, answer, type, scene, page } = await open();
  await seen(chip).toBe("Ultracode Off");

  // A double click is one press, however quickly the first half is answered.
  await chip.dblclick({ delay: 300 });
  await seen(chip).toBe("Ultracode High");
  for (const level of ["Ultra", "Off", "High"]) {
    await chip.click();
    await seen(chip).toBe(`Ultracode ${level}`);
  }
  expect(await answer.count()).toBe(0);
  await page.reload();
  await seen(chip).toBe("Ultracode High");
  expect(await chip.getAttribute("aria-label")).toBe("Ultracode: High. Press for Ultra.");

  await type("Look around.");
  await eventually(() => scene.roots[0]?.text).toContain("Effort: HIGH");
});

test("the menu says what each level costs, can be read, and works by keyboard alone", async () => {
  const { page, chip, menuButton, composer } = await open();
  const focused = page.locator(":focus");
  await menuButton.press("Enter");
  await seen(page.getByRole("menuitemradio")).toMatch(/^Off .*cost\.\nHigh .*tokens\.\nUltra .*allowance\.$/);
  await seen(focused).toMatch(/^Off/);
  const backing = await page.locator(".uc-popover").evaluate((it) => getComputedStyle(it).backgroundColor);
  expect(backing, "an opaque colour").toMatch(/^rgb\(/);
  expect(await faintTextsIn(page.getByRole("menu"))).toEqual([]);

  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await seen(chip).toBe("Ultracode Ultra");
  expect(await hasFocus(menuButton)).toBe(true);

  await page.keyboard.press("ArrowDown");
  await seen(page.getByRole("menuitemradio", { checked: true })).toMatch(/^Ultra/);
  await page.keyboard.press("Escape");
  expect([await page.getByRole("menu").count(), await hasFocus(menuButton)]).toEqual([0, true]);

  await menuButton.click();
  await page.mouse.click(1270, 790);
  expect(await page.getByRole("menu").count()).toBe(0);
  expect(await composer.isVisible()).toBe(true);
});

test("the menu lists a workflow that was saved a moment ago, and begins it with the words in the composer", async () => {
  const { page, menuButton, composer, draft, answer, dsh, scene, sessionId } = await open();
  await composer.fill("/ultra the login");
  const folder = join(dsh.workspace, ".dsh", "workflows");
  await mkdir(folder, { recursive: true });
  await writeFile(
    join(folder, "audit.js"),
    'export const meta = { name: "audit", description: "Audits." };\nreturn 1;',
  );
  const logged = (await dsh.events(sessionId)).length;

  await menuButton.click();
  await seen(page.getByRole("menuitem")).toBe("review\nfix\naudit\nList workflows and earlier runs");
  expect(await dsh.events(sessionId), "a look at the menu leaves no trace").toHaveLength(logged);
  await page.getByRole("menuitem", { name: /^List/ }).click();
  await seen(answer).toContain("Audits.");

  await menuButton.click();
  await page.getByRole("menuitem", { name: "audit", exact: true }).click();
  await eventually(() => hasFocus(composer)).toBe(true);
  await page.keyboard.type(" flow");
  await eventually(draft).toBe("/ultracode-run audit the login flow");
  await page.keyboard.press("Enter");
  await eventually(() => scene.roots[0]?.text).toMatch(/audit.*the login flow/s);
});

test("a press in flight takes no second one, and a lost request shows at the chip", async () => {
  const { page, chip } = await open();
  const held = gate();
  let sent = 0;
  await page.route(EXECUTE, async (route) => {
    sent += 1;
    await held.after();
    await route.abort();
  });
  await seen(chip).toBe("Ultracode Off");
  await chip.press("Enter");
  await eventually(() => chip.getAttribute("aria-busy")).toBe("true");
  await page.keyboard.press("Enter");
  held.open();

  await seen(page.getByRole("alert")).toMatch(/Failed to fetch/);
  expect(sent).toBe(1);
  expect(await faintTextsIn(page.locator(".uc-popover"))).toEqual([]);

  await page.unroute(EXECUTE);
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("in a preset with no workflow tool the chip sets a level, and a typed workflow runs", async () => {
  const { chip, dsh, type, title, chat, scene } = await open(undefined, { agentPreset: "minimal" });
  const folder = join(dsh.home, "workflows");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "typed.js"), `return agent(${JSON.stringify(taskFor("one"))});`);
  onTestFinished(() => rm(folder, { recursive: true }));
  await chip.click();
  await seen(chip).toBe("Ultracode High");

  await type("/ultracode-run typed now");

  await seen(title).toBe("Run finished");
  await seen(chat).toContain("final answer");
  expect(scene.requests.map(({ who }) => who)).toEqual(["one", "root"]);
});

test("a level follows the person to another workspace, and to a preset with no workflow tool", async () => {
  const { page, chip, dsh } = await open();
  const other = join(dsh.workspace, "..", "elsewhere");
  await mkdir(other, { recursive: true });
  await dsh.openWorkspace(other);
  await chip.click();
  await seen(chip).toBe("Ultracode High");

  await page
    .locator('[data-slot="conversation.hero.workspace"]')
    .locator("..")
    .getByRole("button")
    .first()
    .click();
  await page.getByRole("menuitem", { name: /elsewhere/ }).click();
  await page.getByRole("menu").waitFor({ state: "detached" });
  await page
    .getByRole("button", { name: /workspace/i })
    .filter({ hasText: "elsewhere" })
    .first()
    .waitFor();
  await seen(chip).toBe("Ultracode High");

  // While DSH is still switching to the other workspace, a press may leave no menu open.
  const preset = page.locator('[data-slot="conversation.hero.agentPreset"]');
  const minimal = page.getByRole("menuitem", { name: /^Minimal/ });
  const pickMinimal = async () => {
    if (!(await minimal.isVisible())) await preset.getByRole("button").first().click();
    await minimal.click({ timeout: 3_000 });
  };
  await vi.waitFor(pickMinimal, { timeout: 60_000 });
  await seen(preset).toContain("Minimal");
  await seen(chip).toBe("Ultracode High");
});

test("where workflowToolName names no tool, the chip offers only Off, and says why", async () => {
  const { page, chip, dsh } = await open();
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  onTestFinished(() => dsh.configure({ language: "en" }));
  await dsh.configure({ language: "en", workflowToolName: "flow" });
  await eventually(() => chip.getAttribute("aria-label")).toMatch(/Unavailable.*Press for Off\.$/);
  await chip.click();
  await eventually(() => chip.getAttribute("aria-label")).toMatch(/Press for the menu\.$/);
  await chip.click();
  await seen(page.getByRole("menu")).toMatch(/needs the flow tool.*workflowToolName/);
  await seen(page.getByRole("menuitemradio", { disabled: false })).toMatch(/^Off [^\n]*$/);
});

test("Ultra mode suspends the level without losing it, and is turned off from the pill or the menu", async () => {
  const { page, chip, pill, composer, command, type } = await open();
  await command("/ultracode ultra");
  await type("/ultra Look around.");
  await seen(pill).toBe("Ultra");
  await seen(chip).toContain("Suspended");
  expect(await chip.getAttribute("aria-label")).toContain("Ultra, suspended while Ultra mode is on");
  const modelName = page
    .locator('[data-slot="conversation.input.model"]')
    .getByText(/DeepSeek/)
    .first();
  expect(await modelName.isVisible(), "the model's name keeps its room").toBe(true);

  await pill.press("Enter");
  await seen(chip).toBe("Ultracode Ultra");
  expect([await pill.count(), await hasFocus(composer)]).toEqual([0, true]);

  await type("/ultra Look again.");
  await seen(chip).toContain("Suspended");
  await chip.click();
  await seen(page.getByRole("menuitemradio", { disabled: false })).toMatch(/^Off [^\n]*$/);
  await page.getByRole("menuitem", { name: /^Turn Ultra mode off/ }).click();
  await seen(chip).toBe("Ultracode Ultra");
});

test("on a phone the chip is one target that names its level, in Chinese too", async () => {
  const { page, chip, menuButton, command } = await open(undefined, { language: "zh", width: 390 });
  for (const level of ["高阶", "极致"]) {
    await menuButton.click();
    const { x, width } = await page.getByRole("menu").boundingBox();
    expect([x >= 0, x + width <= 390]).toEqual([true, true]);
    await page.getByRole("menuitemradio", { name: new RegExp(`^${level}`) }).click();
    await seen(menuButton).toBe(level);
  }
  expect(await chip.count()).toBe(0);
  const { width, height } = await menuButton.boundingBox();
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(32);

  await command("/ultra Look around.");
  await seen(menuButton).toBe("已暂停");
});

test("the chip and the pill are drawn like DSH's own controls, in both themes", async () => {
  const { page, chip, pill, command } = await open();
  await command("/plan");
  await command("/ultra Look around.");
  const model = page.locator('[data-slot="conversation.input.model"] button').first();
  const plan = page.locator('[data-slot="conversation.input.plan"] button').first();
  const looks = (part) =>
    part.evaluate((it) => {
      const { color, fontSize, fontWeight, borderRadius } = getComputedStyle(it);
      const radius = Math.min(Number.parseFloat(borderRadius), it.offsetHeight / 2);
      return { color, fontSize, fontWeight, radius, height: it.offsetHeight };
    });

  const light = await looks(chip);
  expect(light).toEqual(await looks(model));
  expect(await looks(pill)).toEqual({ ...(await looks(plan)), color: expect.any(String) });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator("body[data-ds-dark-theme]").waitFor();
  expect(await looks(chip)).toEqual(await looks(model));
  expect(await looks(chip)).not.toEqual(light);
});
