/** What becomes of a typed command and its answer. */
import { expect, test } from "vitest";
import { faintTextsIn } from "../support/browser/contrast.ts";
import { partsOf } from "../support/browser/parts.ts";
import { switchPlugin } from "../support/browser/plugin-switch.ts";
import { eventually, hasFocus, seen, useStage } from "../support/browser/stage.ts";

// With no language set, the host follows the page.
const open = useStage({ config: { language: undefined } });

test("on the New Session screen an answer is shown, and a refused line comes back to the composer", async () => {
  const { page, answer, composer, draft, type, scene, openTab } = await open();
  const other = await openTab();
  await type("/ultracode Audit the login flow");
  await seen(answer.getByRole("alert")).toMatch(/level/);
  await eventually(draft).toBe("/ultracode Audit the login flow");
  expect(await faintTextsIn(answer)).toEqual([]);
  await other.answer.waitFor();
  expect(await other.draft()).toBe("");

  await type("/ultra status");
  await seen(answer.getByRole("status")).toMatch(/^Ultra is off\..*No run yet/);
  await answer.getByRole("button", { name: "Close the answer" }).press("Enter");
  expect([await answer.count(), await hasFocus(composer)]).toEqual([0, true]);
  await page.reload();
  await composer.waitFor();
  await page.getByRole("button", { name: /^Ultracode: Off/ }).waitFor();
  expect([await answer.count(), scene.requests.length]).toEqual([0, 0]);
});

test("a task typed with its level is sent, and the answer stays until the next message", async () => {
  const { answer, chat, chip, draft, type, scene } = await open();
  await type("/ultracode high, audit the login");
  await seen(chat).toMatch(/audit the login.*final answer/);
  await seen(chip).toBe("Ultracode High");
  await seen(answer).toContain("Ultracode is at high");
  expect([await draft(), scene.roots.length]).toEqual(["", 1]);

  await type("Thanks.");
  await answer.waitFor({ state: "detached" });
});

test("a command that DSH took for a message is answered too, at no request", async () => {
  const { answer, draft, type, scene } = await open();
  await type("/Ultracode hgih");
  await seen(answer.getByRole("alert")).toContain("hgih");
  await eventually(draft).toBe("/ultracode hgih");
  expect(scene.requests).toEqual([]);
});

test("a refused line that ends in a tab is answered like any other", async () => {
  const { answer, command } = await open();
  await command("/ultracode hgih\t");
  await seen(answer.getByRole("alert")).toContain("hgih");
});

test("a refusal goes once its cause may have been mended, by a command or a setting", async () => {
  const { answer, chip, command, dsh } = await open();
  await command("/ultracode hgih");
  await answer.waitFor();
  await command("/plan");
  await answer.waitFor({ state: "detached" });

  const edit = (op: object) => dsh.rpc("settings.mutate", { ns: "ultracode", ops: [op] });
  await edit({ op: "set", path: ["workflowToolName"], value: "flow" });
  await seen(chip).toContain("Unavailable");
  await command("/ultracode high");
  await seen(answer.getByRole("alert")).toContain("workflowToolName");
  await edit({ op: "unset", path: ["workflowToolName"] });
  await answer.waitFor({ state: "detached" });
});

test("a button's answer gets no card, in another tab or after a reload, and the next typed one does", async () => {
  const { page, chip, answer, type, dsh } = await open();
  const tab = await page.context().newPage();
  await tab.goto(dsh.link);
  const other = partsOf(tab, dsh.isOld);
  await type("/ultra status");
  await other.answer.waitFor();

  await chip.click();
  await seen(other.chip).toBe("Ultracode High");
  await other.answer.waitFor({ state: "detached" });
  await page.reload();
  await seen(chip).toBe("Ultracode High");
  expect(await answer.count()).toBe(0);

  await type("/ultracode status");
  await seen(answer).toContain("Ultracode level: high");
});

test("on a phone a command's row in the chat opens to its whole answer", async () => {
  const { page, chat, scene, command } = await open(undefined, { width: 390 });
  await scene.say("Hello.");
  const { text } = await command("/ultracode ultra");
  const row = chat.getByRole("button", { name: /^ultracode / });
  await row.click();
  const body = page.locator(".uc-row-body");
  await seen(body).toBe(`/ultracode ultra ${text.replace(/\s+/g, " ")}`);
  expect(await body.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("a Chinese page gets Chinese answers and slash entries, with no language picked", async () => {
  const { page, answer, composer, type, openTab } = await open(undefined, { language: "zh" });
  await composer.pressSequentially("/ultrac");
  await seen(page.getByRole("option").first()).toMatch(/^\/?ultracode .*\p{Script=Han}/u);
  await type("/ultra status");
  await seen(answer).toContain("Ultra 未开启");

  const english = await openTab();
  await english.type("/ultra status");
  await seen(english.answer).toContain("Ultra is off");
});

test("a page that was loaded while the plugin was off shows the true state once it is on again", async () => {
  const { page, chip, pill, composer, scene } = await open();
  await scene.command("/ultracode high");
  await scene.ultra();
  await switchPlugin(scene, page, false);
  await page.reload();
  await composer.waitFor();
  await page.getByText("final answer").waitFor();
  expect(await chip.count()).toBe(0);

  await switchPlugin(scene, page, true);
  await seen(pill).toBe("Ultra");
  await seen(chip).toContain("Suspended");
});
