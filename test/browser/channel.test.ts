/** What the page and the host tell each other outside a command. */
import { expect, test } from "vitest";
import { eventually, seen, useStage } from "../support/browser/stage.ts";

// With no language set, the host follows the page.
const open = useStage({ config: { language: undefined } });

const pathOf = (dsh, method) => `${dsh.isOld ? "" : "/api"}/dsh-ultracode/${method}`;
const post = (method, payload) => ({
  method: "POST",
  body: JSON.stringify({ type: "client-request", rpcId: "1", method, payload }),
});
const CHINESE = post("language", { language: "zh", inUse: true });

test("a request that DSH would not admit changes no language", async () => {
  const { dsh, scene, chip } = await open();
  await chip.waitFor();
  const status = () => scene.command("/ultra status");
  await eventually(status).toContain("Ultra is off");

  // DSH 0.1.0 has no cookie, and turns away only other origins.
  const headers = {
    "content-type": "application/json",
    "accept-language": "zh-CN",
    ...(dsh.isOld && { origin: "http://other.invalid" }),
  };
  const refused = await fetch(dsh.url + pathOf(dsh, "language"), { ...CHINESE, headers });
  expect(refused.status).toBe(dsh.isOld ? 403 : 401);
  await fetch(`${dsh.url}/`, { headers });
  await fetch(`${dsh.url}/api/commands/execute`, { ...CHINESE, headers });
  expect(await status()).toContain("Ultra is off");

  await dsh.fetch(pathOf(dsh, "language"), CHINESE);
  expect(await status()).toContain("Ultra 未开启");
});

test("bad input to the channel changes nothing", async () => {
  const { dsh, scene } = await open();
  await eventually(() => scene.command("/ultra status")).toContain("Ultra is off");
  const call = async (method, payload) =>
    (await (await dsh.fetch(pathOf(dsh, method), post(method, payload))).json()).result;

  expect((await dsh.fetch(pathOf(dsh, "language"), { method: "POST", body: "{" })).status).toBe(400);
  expect(await call("language", { language: "zh-Hant-x", inUse: true })).toEqual({ ok: true, value: null });
  expect(await call("offer", { sessionId: "nobody" })).toEqual({ ok: true, value: null });
  expect(await call("offer", null)).toEqual({ ok: true, value: null });
  expect(await scene.command("/ultra status")).toContain("Ultra is off");
});

test("of two pages, the one that was used last sets the language", async () => {
  const { page, scene, openTab } = await open(undefined, { language: "zh" });
  const status = () => scene.command("/ultra status");
  await eventually(status).toContain("Ultra 未开启");
  await openTab();
  await eventually(status).toContain("Ultra is off");

  // Headless Chromium gives every page the focus at once.
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await eventually(status).toContain("Ultra 未开启");
});

test("on a host that serves no method of ours, the chip works and offers the built-in review", async () => {
  const { page, chip, menuButton, draft } = await open();
  await page.route(/\/dsh-ultracode\/(offer|language)$/, (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await seen(chip).toBe("Ultracode Off");
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  await menuButton.click();
  await page.getByRole("menuitem", { name: "review", exact: true }).click();
  await eventually(draft).toMatch(/^\/ultracode-run review\s?$/);
});

test("a bad setting reaches an open page's chip, and so does its mending", async () => {
  const { dsh, chip } = await open();
  await seen(chip).toBe("Ultracode Off");
  await dsh.configure({ maxDepth: "deep" });
  await eventually(() => chip.getAttribute("aria-label")).toMatch(/Unavailable.*maxDepth/);
  await dsh.configure({});
  await seen(chip).toBe("Ultracode Off");
});

test("after a restart, the chip of a stored session says why no level can be set", async () => {
  const { page, dsh, scene, openTab } = await open();
  await scene.say("Hello.");
  await dsh.rpc("settings.mutate", {
    ns: "ultracode",
    ops: [{ op: "set", path: ["workflowToolName"], value: "flow" }],
  });
  await page.close();
  await dsh.restart();
  await seen((await openTab()).chip).toContain("Unavailable");
});
